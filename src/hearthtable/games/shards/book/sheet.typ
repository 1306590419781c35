// A playbook's blank sheet, for the book. volume.py gives what is on it.
#import "/table/printing/look.typ": *

#let part(name, body, aside: "") = block(below: 5mm, width: 100%, {
  block(width: 100%, below: 2.4mm, sticky: true, stroke: (bottom: 0.7pt + ink), inset: (bottom: 1.4mm))[
    #eyebrow(name, fill: ink, size: 8pt) #h(1fr) #text(size: 7.5pt, fill: faint, aside)
  ]
  body
})

#let slot(wide, tall, stroke: 0.6pt + ink) = box(width: wide, height: tall, radius: 1.4mm, stroke: stroke)

#let line-height = 7mm

// Lines to write on, with so many small boxes at their start and their end.
#let ruled(count, before: 0, after: 0) = {
  let tall = line-height - 1.4mm
  let line = box(width: 100%, height: tall, stroke: (bottom: 0.5pt + rule.darken(12%)))
  let row = (slot(7.5mm, tall),) * before + (line,) + (slot(7.5mm, tall),) * after
  grid(columns: (auto,) * before + (1fr,) + (auto,) * after, gutter: 1.4mm, ..row * count)
}

// Each row is a count of boxes, and the words beside them.
#let ticked(rows, wide) = grid(
  columns: (wide, 1fr), column-gutter: 2mm, row-gutter: 1.7mm,
  ..rows.map(((count, words)) => (par(leading: 0.8mm, boxes(count)), pad(top: 0.6mm, words))).flatten(),
)

#let head(it, crest) = {
  let colour = rgb(crest.colour)
  block(width: 100%, stroke: (bottom: 1.2pt + colour), inset: (bottom: 2.5mm), below: 5mm, grid(
    columns: (1fr, 90mm, auto), gutter: 4mm, align: (bottom, horizon + right, horizon),
    eyebrow("Name", fill: faint),
    display(size: 19pt, fill: colour, it.book) + tag(it.label),
    picture(crest.picture, width: 16mm),
  ))
  grid(columns: (1fr,) * 4, gutter: 2mm, ..it.stat_moves.pairs().map(((stat, moves)) => grid(
    columns: (auto, 1fr), gutter: 2.2mm, align: horizon,
    slot(13mm, 13mm, stroke: 1.3pt + colour),
    display(size: 10pt, it.stat_names.at(stat)) + block(above: 1.6mm, text(size: 8pt, fill: faint, moves.join(", "))),
  )))
  let counts = ("Plot Points", "XP", "Shards", "Armor", "Barrier")
  block(above: 4mm, below: 5.5mm, grid(
    columns: (auto, auto) * 5 + (auto, 1fr), column-gutter: (1.5mm, 4mm) * 5 + (1.5mm,), align: horizon,
    ..counts.map(name => (slot(9mm, 7.5mm), name)).flatten(),
    [Healing Surges, #it.surge], par(leading: 0.8mm, boxes(it.surges)),
  ))
}

#let halves = grid.with(columns: (1fr, 1fr), gutter: 7mm)

#let sheet(it, crest) = {
  set text(size: 8.8pt)
  set par(leading: 0.46em)
  let listed(advances) = {
    let most = calc.min(5, calc.max(1, ..advances.map(each => each.times)))
    ticked(advances.map(each => (each.times, each.text)), most * 4mm - 0.5mm)
  }
  let foot = halves(part("Advances", aside: str(it.numbers.xp_per_advance) + " XP each", listed(it.advances)), part("After " + str(it.numbers.advances_before_late) + " advances", listed(it.late_advances)))
  let gifts(lines) = {
    part("Aspects", ruled(it.numbers.written_aspects + 2))
    part("Powers", aside: "die, tag, name and what it does", ruled(7, before: 1))
    if it.own_moves != () {
      part("Moves of your own", for move in it.own_moves { block(spacing: 2mm)[*#move.term.* #move.text] })
    }
    part("Abilities and Stunts", ruled(lines))
  }
  let hurts(lines) = {
    part("Damage", {
      ticked(it.track.map(band => (band.boxes, [*#band.span* #band.benefit])), 24mm)
      block(above: 2mm, ticked(((1, [*Death box.* #it.death_box]),), 3.2mm))
    })
    part("Conditions", ticked(it.conditions.map(each => (1, [*#each.name.* #each.effect. #each.clear])), 3.2mm))
    part("Relationships", aside: "Strings: yours, theirs", ruled(lines, after: 2))
  }
  // The last part of each column has as many lines as the page has room for.
  layout(page => {
    let tall(body, width) = measure(body, width: width).height
    let room = page.height - tall(head(it, crest) + foot, page.width) - 6mm
    let filling(column) = column(3 + calc.max(0, calc.floor((room - tall(column(3), (page.width - 7mm) / 2)) / line-height)))
    head(it, crest) + block(below: 5mm, halves(filling(gifts), filling(hurts))) + foot
  })
}
