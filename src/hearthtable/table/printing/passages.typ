// The blocks of a chapter: passages, headings, lists and tables.
#import "look.typ": *

#let ours(it) = tag(if it.ours { "our addition" } else { "" })

#let paragraphs(words) = words.split(regex("\n\s*\n")).join(parbreak())

#let shown-dice(dice, colour) = stack(dir: ltr, spacing: 1pt, ..dice.map(each => {
  let dropped = each.mark == "discarded"
  let drawn = die(each.sides, str(each.face), if dropped { luma(170) } else { colour })
  let label = text(size: 6.5pt, fill: faint, each.label)
  box(width: 30pt, align(center, stack(spacing: 2pt, drawn, if dropped { strike(label) } else { label })))
}))

#let example(it, colour) = block(
  width: 100%, fill: tint, radius: 3pt, inset: (x: 9pt, y: 8pt), above: 1.1em, below: 1.2em,
  breakable: it.text.len() > 800,
  {
    let words = [#eyebrow(it.term)#h(0.6em)#story(size: 0.92em, paragraphs(it.text))]
    if it.dice == () { words } else {
      grid(columns: (1fr, auto), gutter: 8pt, align: horizon, words, shown-dice(it.dice, colour))
    }
  },
)

#let outcome(it) = {
  let tone = tones.at(it.look)
  let band = box(
    width: 100%, fill: tone, radius: 2pt, outset: (y: 2.4pt),
    align(center, text(weight: 700, fill: white, size: 0.92em, it.term)),
  )
  // A roll's outcomes stay on one page, down to the best.
  block(above: 0.9em, sticky: it.look != "good", grid(columns: (3.9em, 1fr), gutter: 0.7em, band, paragraphs(it.text)))
}

#let passage(it, colour, named) = if it.look == "example" {
  example(it, colour)
} else if it.look in tones {
  outcome(it)
} else if it.look == "story" {
  block(sticky: true, story(size: 1.02em, paragraphs(it.text)))
} else if it.term == "" {
  block(sticky: it.text.ends-with(":"), [#paragraphs(it.text)#ours(it)#tag(it.tag)])
} else {
  let term = display(size: 0.94em, fill: colour, it.term) + named(it.term)
  block(sticky: it.text.ends-with(":"), [#term#h(0.3em) #paragraphs(it.text)#ours(it)#tag(it.tag)])
}

#let cells(it) = {
  let wordy = it.rows.any(row => row.last().len() > 16)
  block(above: 1em, below: 1.2em, breakable: it.rows.len() > 8, table(
    columns: (if wordy { auto } else { 1fr },) * (it.head.len() - 1) + (1fr,),
    align: if wordy { left } else { center },
    inset: (x: 0.6em, y: 0.4em),
    stroke: (_, row) => (bottom: if row == 0 { 0.7pt + accent } else { 0.4pt + rule }),
    fill: (_, row) => if calc.odd(row) { tint },
    table.header(..it.head.map(words => eyebrow(words, size: 6.8pt))),
    ..it.rows.flatten(),
  ))
}

#let items(it, colour) = {
  let listed = list.with(marker: box(baseline: -0.13em, lozenge(colour)), spacing: 0.62em)
  if it.lines.len() in range(5, 15) and it.lines.all(line => line.len() < 100) {
    let halves = it.lines.chunks(calc.ceil(it.lines.len() / 2))
    layout(room => if room.width < 90mm { listed(..it.lines) } else {
      block(breakable: false, grid(columns: (1fr, 1fr), gutter: 1em, ..halves.map(half => listed(..half))))
    })
  } else {
    listed(..it.lines)
  }
}

// A heading is left to whoever calls, since only the book's own go into its bookmarks.
// `named` is told each term.
#let drawn(it, colour, named: _ => none) = if it.kind == "passage" {
  passage(it, colour, named)
} else if it.kind == "items" {
  items(it, colour)
} else {
  cells(it)
}
