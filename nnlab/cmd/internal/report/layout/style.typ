// The look of a PDF. The body follows this file, and calls the functions with capitals.
#let about = json("document.json")
#let (accent, own, muted) = (rgb("1f4e79"), rgb("2f7fc1"), rgb("59636e"))

#set document(title: about.Title, author: about.Author)
#set text(font: ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono"), size: 10.5pt, lang: "en", region: "GB")
#set smartquote(enabled: false)
#set par(leading: 0.6em, spacing: 0.95em)
#set page(paper: "a4", margin: (x: 2cm, top: 2cm, bottom: 2.3cm), footer: context {
  set text(8.5pt, fill: muted)
  grid(columns: (1fr, auto), gutter: 1em, (about.Author, about.Title).filter(s => s != "").join(" · "), counter(page).display("1 / 1", both: true))
})

#show heading: set text(fill: accent)
#show heading: set block(above: 1.5em, below: 0.8em)
#show heading.where(level: 1): set text(14.5pt)
#show heading.where(level: 2): set text(12pt)
#show link: set text(fill: own)
#show raw.where(block: true): set par(leading: 0.5em)
// A word that is longer than a line may be broken anywhere.
#show regex("\\S{45,}"): word => word.text.clusters().map(box).join()
// A formula that is wider than the page shrinks.
#show math.equation.where(block: true): formula => layout(room => {
  let width = measure(formula).width
  if width > room.width { scale(room.width / width * 100%, reflow: true, box(width: width, formula)) } else { align(center, formula) }
})

#let divider() = line(length: 100%, stroke: 0.5pt + muted)
#let horizontalrule = divider()

// What is short stays on one page.
#let whole(body, ..style) = layout(room => block(
  width: 100%, breakable: measure(body, width: room.width).height > 5cm, ..style, body,
))
#let boxed(ink, body) = whole(text(9.5pt, body), fill: ink.lighten(90%), stroke: (left: 2.5pt + ink), inset: (x: 8pt, y: 6pt))

#let Passed = boxed.with(rgb("009e73"))
#let Failed = boxed.with(rgb("d97a00"))
#let Open = boxed.with(rgb("6e7781"))
#let Note = boxed.with(rgb("b97700"))
#let Answer(body) = block(width: 100%, stroke: (left: 1.5pt + own), inset: (left: 9pt, y: 2pt), body)
#let Label(body) = block(sticky: true, body)
#let Legend(body) = block(sticky: true, below: 0.6em, text(9.5pt, weight: "bold", body))
#let Aside(body) = block(above: 0.7em, text(9pt, fill: muted, body))
#let Lead(body) = block(sticky: true, above: 0.7em, Aside(body))
#let Said(body) = block(text(9.5pt, body))
#let Picture(body) = block(breakable: false, body)

#let Printed(size, body) = {
  show raw: set text(size)
  whole(body, inset: (x: 6pt, y: 2pt))
}
#let Failure(size, body) = boxed(rgb("c8461e"), Printed(size, body))

// The rest of a line that is too long hangs under its start.
#let Code(mine, body) = {
  show raw: set text(7.5pt)
  show raw.where(block: true): code => {
    set par(spacing: 0.5em)
    for line in code.lines {
      let indent = line.text.len() - line.text.trim(" ", at: start).len()
      par(hanging-indent: calc.min(indent + 4, 40) * 0.602em, if line.text == "" { sym.space.nobreak } else { line.body })
    }
  }
  whole(body, fill: rgb("f5f7f9"), inset: 6pt, stroke: (left: if mine { 1.5pt + own }))
}

#let Table(size, headed, body) = {
  set text(size, number-width: "tabular")
  set table(
    inset: (x: 5pt, y: 3pt), align: horizon,
    stroke: (_, y) => if y == 0 and headed { (bottom: 0.4pt) },
    fill: (_, y) => if y > 0 and calc.even(y) { rgb("f5f7f9") },
  )
  show table.cell: set align(horizon)
  show table.cell.where(y: 0): set text(weight: if headed { "bold" } else { "regular" })
  whole(block(stroke: (y: 0.7pt), body))
}

#block(width: 100%, stroke: (bottom: 1pt + accent), inset: (bottom: 10pt), below: 1.4em, {
  set par(spacing: 0.8em)
  par(text(22pt, weight: "bold", fill: accent, about.Title))
  if about.Author != "" { par(text(13pt, about.Author)) }
  if about.Subtitle != "" { par(text(fill: muted, about.Subtitle)) }
})

