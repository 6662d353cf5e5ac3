-- Reads the document of document.go, and dresses its parts for the format.
local cells = dofile("cells.lua")
local dress = dofile("dress.lua")

function Reader(input)
  local document = pandoc.json.decode(tostring(input), false)
  local style, read, notes = dress[document.Format], cells(document), pandoc.List(document.Notes or {})

  local function note(text)
    if notes:includes(text) then return end
    notes:insert(text)
    io.stderr:write("note: ", text:gsub("%s+", " "), "\n")
  end

  local function formula(number)
    local f, name = (document.Formulas or {})[tonumber(number)], "formula-" .. number
    if not f then return nil end
    local set = f.TeX ~= "" and not document.Refused[name] and style.formula(f, name)
    if not set then note(f.Note) end
    return set or pandoc.Code((f.Typed:gsub("%s+", " ")))
  end

  local function picture(image)
    if not document.Refused[image.src] then return style.picture(image) end
    note(image.attributes.note)
    return pandoc.Emph("[missing picture]")
  end

  local function span(s)
    if s.attributes.formula then return formula(s.attributes.formula) end
    if s.attributes.paint then return style.paint(s.content, s.attributes) end
  end

  -- An output that pandoc does not read.
  local function raw(block)
    block.text = block.text:gsub('<span data%-formula="(%d+)">.-</span>', function(number)
      return pandoc.write(pandoc.Pandoc({ pandoc.Plain({ formula(number) }) }), "html")
    end)
    return block
  end

  local body, top = pandoc.Blocks({}), pandoc.Blocks({})
  for _, part in ipairs(document.Parts or {}) do
    body:extend(style.part(part, read))
  end
  body = body:walk({ Span = span, Image = picture, RawBlock = document.Format == ".html" and raw or nil })
  for _, text in ipairs(style.notes and notes or {}) do
    top:extend(style.role("Note", { pandoc.Para(text) }))
  end
  return pandoc.Pandoc((top .. body):walk({ Str = style.str }), style.meta(document))
end
