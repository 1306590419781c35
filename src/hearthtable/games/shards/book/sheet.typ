// A playbook's blank sheet, for the book. `paper.blank_page` gives what is on it.
#import "/table/printing/look.typ": *

#let part(name, body, aside: "") = block(below: 5mm, width: 100%, {
  block(width: 100%, below: 2.4mm, sticky: true, stroke: (bottom: 0.7pt + ink), inset: (bottom: 1.4mm))[
    #eyebrow(name, fill: ink, size: 8pt) #h(1fr) #text(size: 7.5pt, fill: faint, aside)
  ]
  body
})

#let slot(wide, tall, stroke: 0.6pt + ink) = box(width: wide, height: tall, radius: 1.4mm, stroke: stroke)

// Lines to write on, with so many small boxes at their start and their end.
#let ruled(count, before: 0, after: 0) = grid(
  columns: (auto,) * before + (1fr,) + (auto,) * after, column-gutter: 1.4mm, row-gutter: 1.4mm, align: bottom,
  ..((slot(7.5mm, 5.6mm),) * before + (box(width: 100%, height: 5.6mm, stroke: (bottom: 0.5pt + rule.darken(12%))),) + (slot(7.5mm, 5.6mm),) * after) * count,
)

#let ticked(rows, wide) = grid(
  columns: (wide, 1fr), column-gutter: 2mm, row-gutter: 2.1mm,
  ..rows.map(((count, words)) => (par(leading: 1.2mm, boxes(count)), words)).flatten(),
)

#let sheet(it, crest) = {
  let colour = rgb(crest.colour)
  set text(size: 8.8pt)
  set par(leading: 0.46em)
  block(width: 100%, stroke: (bottom: 1.2pt + colour), inset: (bottom: 2.5mm), below: 5mm, grid(
    columns: (1fr, 80mm, auto), gutter: 4mm, align: (bottom, horizon + right, horizon),
    eyebrow("Name", fill: faint),
    display(size: 19pt, fill: colour, it.name) + tag(it.label),
    picture(crest.picture, width: 16mm),
  ))
  grid(columns: (1fr,) * it.stats.len(), gutter: 2mm, ..it.stats.map(stat => grid(
    columns: (auto, 1fr), gutter: 2.2mm, align: horizon,
    slot(13mm, 13mm, stroke: 1.3pt + colour),
    display(size: 10.5pt, stat.name) + block(above: 1.6mm, text(size: 8pt, fill: faint, stat.moves.join(", "))),
  )))
  block(above: 4mm, below: 5.5mm, grid(
    columns: (auto, auto) * 5 + (1fr,), column-gutter: (1.5mm, 4.5mm) * 5, align: horizon,
    ..("Plot Points", "XP", "Shards", "Armor", "Barrier").map(name => (slot(9mm, 7.5mm), name)).flatten(),
    align(right)[Healing Surges, #it.surge#h(1.5mm) #boxes(it.surges)],
  ))
  grid(
    columns: (1fr, 1fr), gutter: 7mm,
    {
      part("Aspects", ruled(it.aspects + 2))
      part("Powers", aside: "die, tag, name and what it does", ruled(7, before: 1))
      part("Abilities and Stunts", ruled(8))
    },
    {
      part("Damage", {
        ticked(it.track.map(band => (band.boxes, [*#band.span* #band.benefit])), 24mm)
        ticked(((1, [*Death box.* #it.death_box]),), 3.2mm)
      })
      part("Conditions", ticked(it.conditions.map(each => (1, [*#each.name.* #each.text])), 3.2mm))
      part("Relationships", aside: "Strings: yours, theirs", ruled(8, after: 2))
    },
  )
  let listed(advances) = ticked(advances.map(each => (each.times, each.text)), 11.5mm)
  grid(
    columns: (1fr, 1fr), gutter: 7mm,
    part("Advances", aside: it.cost, listed(it.advances)),
    part(it.later, listed(it.late_advances)),
  )
}
