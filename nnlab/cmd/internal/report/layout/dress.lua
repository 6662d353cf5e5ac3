-- Gives each part its role: a class in HTML, a function of style.typ, or a style of docx/styles.xml.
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

local html = { meta = function() return {} end }

function html.part(part, read)
  local content = pandoc.CodeBlock(part.Text, { class = part.Kind == "code" and "go" or nil })
  if part.Kind == "prose" then
    content = read.prose(part)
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
      local blocks = read.prose(part):walk({
        Table = function(t) return style.table(t, 9) end,
        -- A line such as "Your answer" stays on the page of what follows it.
        Para = function(p) return part.Own and #p.content == 1 and p.content[1].t == "Strong" and style.role("Label", { p }) or nil end,
      })
      return part.Own and style.role("Answer", blocks) or blocks
    elseif part.Kind == "code" then
      return style.code(withoutTabs(part.Text, 4), part.Own)
    elseif part.Kind == "shown" then
      return output(read.shown(part))
    elseif part.Kind == "aside" then
      return style.role("Aside", { pandoc.Para(part.Text) })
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

-- Typst would make one sign of three dots, which may be part of a pattern.
function typst.str(str)
  return str.text:find("...", 1, true) and pandoc.RawInline("typst", '#"' .. str.text:gsub('[\\"]', "\\%0") .. '";') or nil
end

local word = {}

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
