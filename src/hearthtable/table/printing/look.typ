// The book's colours, type and small parts, which a game's sheets use too.

#let ink = rgb("#1c1d30")
#let faint = rgb("#57556a")
#let accent = rgb("#7a4e00")
#let rule = rgb("#d8cbb0")
#let tint = rgb("#f8f2e3")
#let night = rgb("#0d1122")
#let bone = rgb("#f7efdf")
#let gilt = rgb("#f3cd7c")
#let indigo = rgb("#33509e")
#let tones = (good: rgb("#1d6338"), mixed: rgb("#8a5a00"), bad: rgb("#a5201d"))

#let sans = ("Alegreya Sans", "Vollkorn")
#let display = text.with(font: sans.rev(), weight: 700)
#let story = text.with(font: sans.rev(), weight: 500, style: "italic")
#let eyebrow(body, fill: accent, size: 7.5pt) = text(
  font: sans, size: size, weight: 700, tracking: 0.09em, fill: fill, upper(body),
)

// The first of these sizes of type at which `body` takes no more than `room`. If none helps, the largest.
#let set-to-fit(body, sizes, width, room) = context {
  let fits(size) = measure(text(size: size, body), width: width).height <= room
  text(size: if fits(sizes.last()) { sizes.find(fits) } else { sizes.first() }, body)
}

#let picture(drawing, ..size) = pdf.artifact(image(bytes(drawing), format: "svg", ..size))

#let lozenge(fill, size: 4pt) = box(polygon(
  fill: fill, (size / 2, 0pt), (size, size / 2), (size / 2, size), (0pt, size / 2),
))

#let tag(words, fill: faint) = if words != "" {
  sym.space.nobreak + sym.wj
  box(
    stroke: 0.4pt + fill.transparentize(50%), radius: 2pt, inset: (x: 2.5pt), outset: (y: 1.6pt),
    text(font: sans, size: 7pt, weight: 400, style: "normal", fill: fill, words),
  )
}

// Each outline, and then the face that is turned up, within 24 of the centre.
#let shapes = (
  "4": (((0, -22), (23, 19), (-23, 19)), ((0, -15), (17, 15.5), (-17, 15.5))),
  "6": (((-19, -19), (19, -19), (19, 19), (-19, 19)), ((-15, -15), (15, -15), (15, 15), (-15, 15))),
  "8": (
    ((0, -23), (20, -11.5), (20, 11.5), (0, 23), (-20, 11.5), (-20, -11.5)),
    ((0, -23), (20, 11.5), (-20, 11.5)),
  ),
  "10": (
    ((0, -23), (22, -4), (22, 7), (0, 23), (-22, 7), (-22, -4)),
    ((0, -23), (15, 7), (0, 15), (-15, 7)),
  ),
  "12": (
    range(10).map(n => (23 * calc.sin(n * 36deg), -23 * calc.cos(n * 36deg))),
    range(5).map(n => (16 * calc.sin(n * 72deg), -16 * calc.cos(n * 72deg))),
  ),
)

#let die(sides, face, colour, size: 24pt) = box(width: size, height: size, {
  let (outline, top) = shapes.at(str(sides))
  for (corners, fill) in ((outline, colour.darken(22%)), (top, colour)) {
    let points = corners.map(corner => corner.map(n => (n + 24) * size / 48))
    place(polygon(fill: fill, stroke: (paint: white.transparentize(65%), thickness: 0.4pt, join: "round"), ..points))
  }
  let drop = if sides == 4 { size / 8 } else { 0pt }
  place(center + horizon, dy: drop, display(size: size * 0.36, fill: white, face))
})

#let boxes(count) = range(count).map(_ => box(
  width: 3.2mm, height: 3.2mm, radius: 0.6mm, stroke: 0.6pt + ink,
)).join(h(0.8mm, weak: true))
