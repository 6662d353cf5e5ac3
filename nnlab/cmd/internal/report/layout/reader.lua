-- Reads the document of document.go, and dresses its parts for the format.
local cells = dofile("cells.lua")
local dress = dofile("dress.lua")

function Reader(input)
  local document = pandoc.json.decode(tostring(input), false)
  local style, read = dress[document.Format], cells(document)
  local blocks = pandoc.Blocks({})
  for _, note in ipairs(style.notes and document.Notes or {}) do
    blocks:extend(style.role("Note", { pandoc.Para(note) }))
  end
  for _, part in ipairs(document.Parts or {}) do
    blocks:extend(style.part(part, read))
  end
  return pandoc.Pandoc(style.str and blocks:walk({ Str = style.str }) or blocks, style.meta(document))
end
