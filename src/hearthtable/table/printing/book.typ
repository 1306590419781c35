// A `Volume` as pages. All that people wrote arrives as strings, which typst never reads as markup.
#import "look.typ": *
#import "passages.typ": drawn, ours

#let book = json(bytes(sys.inputs.book))
#let margin = (x: 15mm, top: 16mm, bottom: 18mm)
#let (width, height) = (148mm, 210mm)
#let band = 36mm
#let leaves = "To print"

#set document(title: book.title, author: book.author, description: book.pitch)
#set text(font: sans, size: 10pt, fill: ink, number-type: "lining", hyphenate: false)
#set par(leading: 0.56em, spacing: 0.95em)
#set block(spacing: 0.95em)
#show regex("\b'\b"): "’"
// The fonts would draw nothing at all for a character that they lack.
#show regex("[\u{fffd}" + book.lacking + "]"): box(inset: (x: 0.06em), rect(width: 0.55em, height: 0.65em, stroke: 0.05em + faint))
// A word too long for its line would run off the page.
#show regex("\S{32,}"): it => it.text.clusters().chunks(4).map(letters => box(letters.join())).join()

#let footer = context {
  let begun = query(heading.where(level: 1)).filter(it => it.location().page() <= here().page())
  let number = display(size: 8.5pt, fill: accent, str(here().page()))
  let words = text.with(size: 7.5pt, fill: faint)
  if calc.odd(here().page()) {
    h(1fr) + words(if begun != () { begun.last().body }) + h(0.9em) + number
  } else {
    number + h(0.9em) + words[#book.title · #book.version]
  }
}
#set page(width: width, height: height, margin: margin, footer: footer, footer-descent: 35%)

// Headings are drawn where they are made, so these only mark a place for contents and bookmarks.
#show heading: it => it.body
#let indexed(words) = {
  let letters = words.trim(regex("(A|An|The) "), at: start, repeat: false).clusters()
  [#metadata(upper(letters.first()) + letters.slice(1).join())<indexed>]
}

// Runs off the top and both sides of a page, and pushes the text down.
#let bleeding(tall, body) = {
  place(top + left, dx: -margin.x, dy: -margin.top, box(width: width, height: tall, clip: true, body))
  v(tall - margin.top + 8mm)
}

// Darkens the foot of a picture, for words to lie on.
#let shade(from, to, depth) = {
  let (clear, dark) = (night.transparentize(100%), night.transparentize(100% - depth))
  let stops = ((clear, 0%), (clear, from), (dark, to), (dark, 100%))
  place(rect(width: 100%, height: 100%, fill: gradient.linear(angle: 90deg, space: rgb, ..stops)))
}

// As large as fits on so many lines.
#let fitted(words, largest, room, lines: 1) = context {
  let wide = calc.max(1pt, measure(display(size: largest, words)).width)
  display(size: calc.max(largest * calc.min(1, 0.85 * lines * room / wide), largest / 3), words)
}

#let flourish(fill) = {
  let stroke = box(baseline: -2.2pt, line(length: 16mm, stroke: 0.5pt + fill))
  stroke + h(6pt) + lozenge(fill, size: 5pt) + h(6pt) + stroke
}

#let cover() = page(margin: 0pt, footer: none, fill: night, {
  set text(fill: bone)
  set align(center)
  place(picture(book.cover, width: 100%, height: 100%, fit: "cover"))
  shade(66%, 81%, 96%)
  place(center + horizon, rect(width: width - 12mm, height: height - 12mm, stroke: 0.6pt + gilt))
  place(top + center, dy: 10mm, box(width: 120mm, height: 38mm, align(horizon, {
    set par(leading: 0.3em)
    let lines = if book.title.len() > 18 { 2 } else { 1 }
    fitted(book.title, if lines == 1 { 48pt } else { 34pt }, 120mm, lines: lines)
  })))
  place(bottom + center, dy: -14mm, box(width: 104mm, {
    story(size: if book.pitch.clusters().len() > 100 { 10.5pt } else { 13pt }, book.pitch)
    if book.author != "" { block(above: 5mm, display(size: 13pt, book.author)) }
    block(above: 5mm, below: 4mm, flourish(gilt))
    eyebrow(book.version, fill: gilt, size: 9pt)
  }))
})

#let imprint() = page(footer: none, {
  set align(center)
  v(1fr)
  block(fitted(book.title, 24pt, 118mm, lines: 2))
  block(above: 5mm, below: 5mm, flourish(accent))
  block(display(size: 12pt, fill: accent, book.version))
  block(text(fill: faint, book.day))
  v(2fr)
  block(width: 85%, text(size: 8.5pt, fill: faint, book.credits.join(parbreak())))
})

#let title(words) = block(below: 6mm, display(size: 22pt, words))

#let contents() = page({
  title(heading(level: 1, outlined: false, bookmarked: true, "Contents"))
  context columns(2, gutter: 9mm, for it in query(heading.where(outlined: true)) {
    let number = str(it.location().page())
    if it.level == 1 {
      block(above: 1.7em, below: 0.8em, sticky: true, link(it.location(), eyebrow(it.body)))
    } else {
      let dots = box(width: 1fr, inset: (x: 3pt), text(fill: rule.darken(15%), repeat(gap: 2pt)[.]))
      block(spacing: 0.72em, link(it.location())[#it.body#dots#number])
    }
  })
})

#let banner(part, tall) = {
  pagebreak(weak: true)
  bleeding(tall, {
    place(picture(book.banners.at(part, default: book.cover), width: 100%, height: 100%, fit: "cover"))
    shade(50%, 99%, 85%)
    place(bottom + left, dx: margin.x, dy: -6mm, display(size: 26pt, fill: bone, heading(level: 1, part)))
  })
}

#let body(chapter, colour) = for it in chapter.blocks {
  if it.kind == "heading" {
    let mark = heading(level: 3, outlined: false, bookmarked: true, it.text)
    block(above: 1.55em, below: 0.8em, sticky: true, {
      display(size: 1.15em, fill: accent, box(mark)) + ours(it)
      if chapter.id not in book.crests { indexed(it.text) }
    })
  } else {
    // Advice is not looked up by its first words.
    drawn(it, colour, named: if chapter.id in book.crests or chapter.label == "" { indexed } else { _ => none })
  }
}

#let plain-chapter(chapter) = {
  block(above: 2.3em, below: 1.1em, sticky: true, width: 100%, stroke: (bottom: 0.6pt + rule), inset: (bottom: 6pt), {
    display(size: 17pt, box(heading(level: 2, chapter.title))) + tag(chapter.label)
    if chapter.summary != "" { block(above: 7pt, story(size: 9.5pt, fill: faint, chapter.summary)) }
  })
  body(chapter, indigo.darken(25%))
}

#let crested-chapter(chapter) = {
  let crest = book.crests.at(chapter.id)
  let colour = rgb(crest.colour)
  pagebreak(weak: true)
  bleeding(band, {
    place(rect(width: 100%, height: 100%, fill: colour))
    place(horizon + right, dx: 14mm, picture(crest.picture.replace("<svg ", "<svg opacity='.1' "), width: 78mm))
    set text(fill: bone)
    place(horizon, dx: margin.x, dy: 1mm, grid(
      columns: (21mm, 91mm), gutter: 6mm, align: horizon,
      picture(crest.picture, width: 100%),
      {
        if chapter.label != "" { block(below: 7pt, eyebrow(chapter.label, fill: bone)) }
        fitted(chapter.title, 25pt, 91mm, lines: 2)
        place(hide[#heading(level: 2, chapter.title)#label(chapter.id)#indexed(chapter.title)])
      },
    ))
  })
  // A little is lost wherever a page breaks.
  let two-pages = 2 * (height - margin.top - margin.bottom) - band + 3mm
  set-to-fit(body(chapter, colour.darken(10%)), (9.6pt, 9.3pt, 9pt, 8.75pt, 8.5pt), width - 2 * margin.x, two-pages)
}

// Those of a part's chapters that have crests, at a glance.
#let gallery(chapters) = grid(columns: (1fr, 1fr), column-gutter: 6mm, row-gutter: 9mm, ..chapters.map(chapter => {
  let crest = book.crests.at(chapter.id)
  link(label(chapter.id), grid(
    columns: (13mm, 1fr), gutter: 3mm,
    picture(crest.picture, width: 100%),
    {
      display(size: 11pt, fill: rgb(crest.colour), chapter.title)
      context text(size: 8.5pt, fill: faint, h(1fr) + str(locate(label(chapter.id)).page()))
      block(above: 6pt, text(size: 8.5pt, fill: faint, chapter.summary))
    },
  ))
}))

#let index() = page({
  title(heading(level: 1, outlined: false, bookmarked: true, "Index"))
  set text(size: 8.6pt)
  set par(leading: 0.4em, spacing: 0.5em, hanging-indent: 1em)
  context {
    let places = (:)
    for it in query(<indexed>) { places.insert(it.value, places.at(it.value, default: ()) + (it.location(),)) }
    columns(2, gutter: 9mm, for words in places.keys().sorted(key: lower) {
      let pages = places.at(words).dedup(key: place => place.page())
      par[#words#h(0.4em) #text(fill: accent, pages.map(place => link(place, str(place.page()))).join(", "))]
    })
  }
})

// These are A4, and leave room to be printed on Letter.
#let leaf(name, body, first: false) = page(paper: "a4", margin: (x: 13mm, top: 13mm, bottom: 18mm), {
  place(hide({
    if first { heading(level: 1, leaves) }
    heading(level: 2, name)
  }))
  body
})

#let reference() = leaf("The rules at a glance", first: true, {
  block(width: 100%, stroke: (bottom: 1.2pt + accent), inset: (bottom: 2.5mm), below: 4mm)[
    #fitted(book.title, 18pt, 150mm) #h(1fr) #story(size: 12pt, fill: accent)[The rules at a glance]
  ]
  set par(leading: 0.46em, spacing: 0.7em)
  set block(spacing: 0.7em)
  let rules = for chapter in book.reference {
    block(above: 1.3em, sticky: true, display(size: 1.25em, fill: accent, chapter.title))
    for it in chapter.blocks {
      if it.kind == "heading" { block(above: 1.1em, sticky: true, display(it.text)) } else { drawn(it, indigo.darken(25%)) }
    }
  }
  columns(3, gutter: 5mm, set-to-fit(rules, (9.2pt, 8.8pt, 8.4pt, 8pt, 7.6pt), 58mm, 3 * 243mm))
})

#cover()
#imprint()
#contents()
#for (place, chapter) in book.chapters.enumerate() {
  let crested = chapter.id in book.crests
  if place == 0 or book.chapters.at(place - 1).part != chapter.part {
    banner(chapter.part, 66mm)
    if crested { gallery(book.chapters.filter(it => it.part == chapter.part)) }
  }
  if crested { crested-chapter(chapter) } else { plain-chapter(chapter) }
}
#index()
#if book.reference != () { reference() }
#for each in book.sheets {
  import book.sheet_layout: sheet
  leaf(each.title, sheet(each, book.crests.at(each.chapter)))
}
