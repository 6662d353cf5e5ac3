-- Gives each part its role: a class in HTML, a function of style.typ, or a style of docx/styles.xml.
local formulas = dofile("formulas.lua")
local roles = { Passed = true, Failed = true, Open = true, Legend = true, Aside = true }

local function withoutTabs(text, stop)
  -- The tab is optional, or Lua would search a long line again from each of its letters.
  return (text:gsub("([^\t\n]*)(\t?)", function(before, tab)
    return tab ~= "" and before .. (" "):rep(stop - (utf8.len(before) or #before) % stop)
  end))
end

local function paragraphs(blocks)
  return pandoc.Blocks(blocks):walk({ Plain = function(plain) return pandoc.Para(plain.content) end })
end

local html = { meta = function() return {} end, picture = function() end }

function html.formula(f)
  local mathml = formulas.html(f)
  return mathml and pandoc.RawInline("html", mathml)
end

function html.paint(content, paint)
  local function rule(property, colour) return (colour or "") ~= "" and property .. ":#" .. colour .. ";" or "" end
  return pandoc.Span(content, { style = rule("color", paint.ink) .. rule("background-color", paint.ground) })
end

function html.part(part, read)
  local content = pandoc.CodeBlock(part.Text, { class = part.Kind == "code" and "go" or nil })
  if part.Kind == "prose" then
    content = read(part)
  elseif part.Kind == "shown" then
    content = pandoc.RawBlock("html", part.Text)
  elseif part.Kind == "aside" then
    content = pandoc.Para(part.Text)
  end
  -- Raw tags, since the table of contents does not look inside a Div.
  local opening = ('<div class="%s%s">'):format(part.Kind, part.Own and " own" or "")
  return pandoc.Blocks({ pandoc.RawBlock("html", opening) }) .. pandoc.Blocks(content) .. { pandoc.RawBlock("html", "</div>") }
end

-- onPaper completes a style that has role, fixed, code and table.
local function onPaper(style)
  local function output(blocks)
    return blocks:walk({
      traverse = "topdown",
      Table = function(t) return style.table(t, tonumber(t.attributes.points) or 9), false end,
      CodeBlock = function(c) return style.fixed("Printed", withoutTabs(c.text, 8), tonumber(c.attributes.points) or 8), false end,
      Plain = function(p) return style.role(#p.content == 1 and p.content[1].t == "Image" and "Picture" or "Said", { pandoc.Para(p.content) }), false end,
      Div = function(div)
        if roles[div.classes[1]] then return style.role(div.classes[1], paragraphs(div.content)), false end
      end,
    }):walk({ Div = function(div) return not div.attributes["custom-style"] and div.content or nil end })
  end

  function style.part(part, read)
    if part.Kind == "prose" then
      local blocks = read(part):walk({
        Table = function(t)
          t.attributes.widths = nil -- Word finds those of a typed table itself
          return style.table(t, tonumber(t.attributes.points) or 9)
        end,
        -- A line such as "Your answer" stays on the page of what follows it.
        Para = function(p) return part.Own and #p.content == 1 and p.content[1].t == "Strong" and style.role("Label", { p }) or nil end,
      })
      return part.Own and style.role("Answer", blocks) or blocks
    elseif part.Kind == "code" then
      return style.code(withoutTabs(part.Text, 4), part.Own)
    elseif part.Kind == "shown" then
      return output(read(part))
    elseif part.Kind == "aside" then
      -- One that ends in a colon stays on the page of what it announces.
      return style.role(part.Text:find(":$") and "Lead" or "Aside", { pandoc.Para(part.Text) })
    end
    return style.fixed(part.Kind == "failure" and "Failure" or "Printed", withoutTabs(part.Text, 8), part.Size)
  end
  style.notes = true
  return style
end

local typst = { meta = html.meta }

function typst.role(call, blocks)
  return pandoc.Blocks({ pandoc.RawBlock("typst", "#" .. call .. "[") }) .. pandoc.Blocks(blocks) .. { pandoc.RawBlock("typst", "]") }
end

function typst.fixed(role, text, points)
  return typst.role(("%s(%gpt)"):format(role, points), { pandoc.CodeBlock(text) })
end

function typst.code(text, own)
  return typst.role(("Code(%s)"):format(own), { pandoc.CodeBlock(text, { class = "go" }) })
end

function typst.table(t, points)
  t.attr = pandoc.Attr("", { "typst:no-figure" })
  t.colspecs = t.colspecs:map(function(spec) return { spec[1] == "AlignDefault" and "AlignLeft" or spec[1] } end)
  return typst.role(("Table(%gpt, %s)"):format(points, #t.head.rows > 0), { t })
end

local function quoted(text)
  return '"' .. text:gsub('[\\"]', "\\%0"):gsub("%c", " ") .. '"'
end

-- Whatever is more than letters goes into a string, where nothing is markup.
function typst.str(str)
  return str.text:find("[^A-Za-z0-9]") and pandoc.RawInline("typst", "#" .. quoted(str.text) .. ";") or nil
end

-- piece is code that typst may refuse. In a context it goes on to find every such error, and pdf.go reads the name from the line.
local function piece(name, code)
  return pandoc.RawInline("typst", ("#context {\n/*piece %s*/ %s };"):format(name, code))
end

function typst.formula(f, name)
  local markup = formulas.typst(f)
  return markup and piece(name, ('eval(%s, mode: "markup")'):format(quoted(markup:gsub("%s+$", ""))))
end

function typst.picture(image)
  local alt = quoted(pandoc.utils.stringify(image.caption))
  return piece(image.src, ("box(image(%s, width: %s, alt: %s))"):format(quoted(image.src), image.attributes.width, alt))
end

function typst.paint(content, paint)
  for call, colour in pairs({ text = paint.ink, highlight = paint.ground }) do
    if colour:match("^%x+$") then
      content = { pandoc.RawInline("typst", ('#%s(fill: rgb("%s"))['):format(call, colour)), pandoc.Span(content), pandoc.RawInline("typst", "];") }
    end
  end
  return content
end

local word = { formula = formulas.docx }

function word.paint(content, paint)
  return pandoc.Span(content, { ["custom-style"] = paint.paint })
end

-- Pandoc looks under this name for what to show where an SVG is not known as such. LibreOffice looks only there, and can draw it.
function word.picture(image)
  if image.src:match("%.svg$") then
    local file <close> = assert(io.open(image.src, "rb"))
    pandoc.mediabag.insert(image.src .. ".png", "image/svg+xml", file:read("a"))
  end
end

function word.meta(document)
  local function text(value) return value ~= "" and pandoc.Inlines(value) or nil end
  return { title = text(document.Title), subtitle = text(document.Subtitle), author = text(document.Author), lang = "en-GB" }
end

function word.role(role, blocks)
  return pandoc.Blocks({ pandoc.Div(blocks, { ["custom-style"] = role }) })
end

function word.fixed(role, text, points)
  local lines = pandoc.Inlines({})
  for line in (text .. "\n"):gmatch("(.-)\n") do
    lines:extend({ pandoc.Str(line), pandoc.LineBreak() })
  end
  lines:remove()
  return word.role(role == "Printed" and ("Printed %d"):format(points) or role, { pandoc.Para(lines) })
end

function word.code(text)
  return pandoc.Blocks({ pandoc.CodeBlock(text, { class = "go" }) })
end

function word.table(t, points)
  local column = 0
  for width in (t.attributes.widths or ""):gmatch("%S+") do
    column = column + 1
    if t.colspecs[column] then t.colspecs[column] = { t.colspecs[column][1], tonumber(width) } end
  end
  return t.attributes.widths and pandoc.Blocks({ t }):walk({
    Plain = function(p) return word.role(("Table %d"):format(points), { pandoc.Para(p.content) }) end,
  }) or t
end

return { [".html"] = html, [".pdf"] = onPaper(typst), [".docx"] = onPaper(word) }
