-- Reads Markdown and HTML as a notebook shows them, and loses no word or picture in silence.
local markdown = "gfm-yaml_metadata_block-emoji-gfm_auto_identifiers"
local textWidth, textHeight, pointsPerPixel = 482, 640, 0.48 -- as in paper.go
local largestPicture = 50e6
local pictureTypes = { png = "image/png", jpeg = "image/jpeg", gif = "image/gif", webp = "image/webp", svg = "image/svg+xml" }

local tags = {}
for tag in ([[a b big blockquote br center code dd del details div dl dt em figcaption figure font h1 h2 h3 h4 h5 h6 hr i img
  ins kbd li mark ol p pre s small span strong sub summary sup table tbody td th thead tr tt u ul]]):gmatch("%w+") do
  tags[tag] = true
end

-- LibreOffice garbles these forms of Office maths, so each is replaced by one that means the same.
local forLibreOffice = {
  { "\\qquad%f[%A]", "\\quad\\quad " },
  { "\\quad%f[%A]", "\\text{\u{A0}\u{A0}\u{A0}\u{A0}}" },
  { "\\tfrac", "\\frac" },
  { "\\underbrace(%b{})_(%b{})", "\\underset%2{\\underline%1}" },
  { "([%^_])([+*-])", "%1{\\text{%2}}" },
  { "([%^_]){([+*-])}", "%1{\\text{%2}}" },
  { "(\\?%a*)(%b())([%^_])", function(before, group, script)
    local inside = group:sub(2, -2)
    if not inside:match("\\%a+$") or not before:match("^\\") then return before .. "{\\left(" .. inside .. "\\right)}" .. script end
  end },
}

local function note(text)
  io.stderr:write("note: ", text:gsub("%s+", " "), "\n")
end

local function unescaped(address)
  return (address:gsub("%%(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end))
end

local function contentOf(path)
  local file <close> = io.open(path, "rb")
  return file and file:read(largestPicture)
end

-- withStrictFormulas rewrites two kinds of formula that Jupyter takes and pandoc does not: $ x $, and a bare \begin{…}.
local function withStrictFormulas(text)
  local function strict(prose)
    prose = prose:gsub("%$([^$\n]*)%$", function(inside) return "$" .. (inside:match("^ +(%S.-) +$") or inside) .. "$" end)
    return (prose:gsub("\n\n(\\begin(%b{}).-\\end%2)", "\n\n$$%1$$"))
  end
  local pieces, from = {}, 1
  text = "\n\n" .. text
  for start, code, _, after in text:gmatch("()((`+).-%3)()") do
    table.insert(pieces, strict(text:sub(from, start - 1)) .. code)
    from = after
  end
  return table.concat(pieces) .. strict(text:sub(from))
end

-- withoutRawHTML reads the HTML in Markdown, which paper would drop. What only looks like a tag stays text.
local function withoutRawHTML(doc)
  local found = false
  local function sift(raw, asText)
    if raw.text:gsub("<!%-%-.-%-%->", ""):match("^%s*$") then return {} end
    if not tags[(raw.text:match("^%s*</?(%w+)") or ""):lower()] then return asText end
    found = true
  end
  doc = doc:walk({
    RawInline = function(raw)
      -- In "a<b and b>c" there is no tag.
      return raw.text:match("^<%w+%s+[^=/]*%w[^=/]*>$") and pandoc.Str(raw.text) or sift(raw, pandoc.Str(raw.text))
    end,
    RawBlock = function(raw) return sift(raw, pandoc.Para(raw.text)) end,
  })
  if not found then return doc end
  local formulas = {}
  doc = doc:walk({ Math = function(formula)
    table.insert(formulas, formula)
    return pandoc.Span("formula", { formula = tostring(#formulas) })
  end })
  return pandoc.read(pandoc.write(doc, "html"), "html"):walk({
    Span = function(span) return formulas[tonumber(span.attributes.formula or "")] end,
  })
end

return function(document)
  local onPaper, ids, pictures = document.Format ~= ".html", {}, 0

  local function load(source, pasted)
    source = pasted[source] or pasted[unescaped(source)] or source
    if source:match("^data:") then return select(2, pandoc.mediabag.fetch(source)) end
    if source:match("^scratch:figure%-%d+$") then return contentOf(source:sub(9)) end
    return contentOf(pandoc.path.join({ document.Folder, unescaped(source) }))
  end

  local function picture(image, pasted)
    if image.src:match("^https?://") then
      note("The picture at " .. image.src .. " is on the web, so the report only links to it.")
      return pandoc.Link("[picture: " .. image.src .. "]", image.src)
    end
    local _, content = pcall(load, image.src, pasted)
    local readable, size = pcall(pandoc.image.size, content)
    local format = readable and pandoc.image.format(content)
    if not pictureTypes[format] then
      local name = image.src:match("^data:") and "a pasted picture" or pandoc.path.filename(unescaped(image.src))
      note("A picture is missing or cannot be read: " .. name .. ".")
      return pandoc.Emph("[missing picture: " .. name .. "]")
    end
    local pixels = tonumber((image.attributes.width or ""):match("^([%d.]+)p?x?$") or "")
    if not onPaper then
      return pandoc.Image(image.caption, pandoc.mediabag.make_data_uri(pictureTypes[format], content), "", { width = image.attributes.width })
    end
    pictures = pictures + 1
    local name = ("picture-%d.%s"):format(pictures, format)
    local file <close> = assert(io.open(name, "wb"))
    assert(file:write(content))
    local scale = image.src:match("^scratch:") and pointsPerPixel or 72 / 96
    local width = math.min((pixels or size.width) * scale, textWidth, textHeight * size.width / size.height)
    return pandoc.Image(image.caption, name, "", { width = ("%.3fin"):format(width / 72) })
  end

  -- A link stays only if it still leads somewhere.
  local function link(a)
    local file, anchor = a.target:match("^([^#]*)(.*)$")
    local page = (document.Pages or {})[unescaped(file):gsub("^%./", "")]
    if page then
      a.target = page .. anchor
    elseif not (file:match("^https?://") or file:match("^mailto:") or file == "" and not onPaper) then
      return a.content
    end
    return a
  end

  -- A heading has the id that Jupyter gives it. On paper the title takes the top level.
  local function header(h)
    if onPaper then return pandoc.Header(math.max(h.level - 1, 1), h.content) end
    local id = pandoc.utils.stringify(h):gsub(" ", "-")
    ids[id] = (ids[id] or 0) + 1
    return pandoc.Header(h.level, h.content, { id = ids[id] > 1 and id .. "-" .. ids[id] or id })
  end

  local function formula(f)
    if document.PlainFormulas then return pandoc.Code(f.text) end
    for _, rule in ipairs(document.Format == ".docx" and forLibreOffice or {}) do
      f.text = f.text:gsub(rule[1], rule[2])
    end
    return f
  end

  local function settled(doc, pasted)
    return doc.blocks:walk({
      Image = function(image) return picture(image, pasted or {}) end,
      Link = link,
      Header = header,
      Math = formula,
    })
  end

  return {
    prose = function(part)
      -- Only the lesson gets curly quotes and the like: a student's "##...##" may be a pattern.
      return settled(withoutRawHTML(pandoc.read(withStrictFormulas(part.Text), markdown .. (part.Lesson and "+smart" or ""))), part.Pictures)
    end,
    shown = function(part) return settled(pandoc.read(part.Text, "html", { tab_stop = 8 })) end,
  }
end
