-- Reads the HTML of prose and outputs, and settles its links and headings.
local function unescaped(address)
  return (address:gsub("%%(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end))
end

return function(document)
  local onPaper, ids = document.Format ~= ".html", {}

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
    local id = h.identifier ~= "" and h.identifier or pandoc.utils.stringify(h):gsub(" ", "-")
    ids[id] = (ids[id] or 0) + 1
    return pandoc.Header(h.level, h.content, { id = ids[id] > 1 and id .. "-" .. ids[id] or id })
  end

  return function(part)
    local blocks = pandoc.read(part.Text, "html-auto_identifiers", { tab_stop = 8 }).blocks
    if #blocks == 1 and blocks[1].t == "Div" and part.Kind == "prose" then blocks = blocks[1].content end -- which dom.go adds
    return blocks:walk({ Link = link, Header = header })
  end
end
