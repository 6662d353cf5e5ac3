-- Sets one formula of formulas.go in each format. A writer returns nothing if pandoc cannot read it.
local writers = {}

-- The marks round what is coloured; see package tex.
local shade = "\xEE[\x80-\x83][\x80-\xBF]"
local colorStart, colorEnd = "(" .. shade:rep(3) .. ")", "\u{E100}"

local function hex(shades)
  local red, green, blue = utf8.codepoint(shades, 1, -1)
  return ("%02x%02x%02x"):format(red % 256, green % 256, blue % 256)
end

local function formulaOf(tex, display)
  return pandoc.Math(display and "DisplayMath" or "InlineMath", tex)
end

local function written(formula, format)
  local text
  local complaints = pandoc.log.silence(function()
    text = pandoc.write(pandoc.Pandoc({ pandoc.Plain({ formula }) }), format, { html_math_method = "mathml", wrap_text = "none" })
  end)
  return #complaints == 0 and text or nil
end

function writers.html(f)
  local mathml = written(formulaOf(f.TeX, f.Display), "html")
  local typed = f.Inside:gsub("[&<]", { ["&"] = "&amp;", ["<"] = "&lt;" })
  return mathml and (mathml
    :gsub("&#(5%d%d%d%d);", function(code) return utf8.char(tonumber(code)) end)
    :gsub('<menclose notation="box"', '%0 style="border:1px solid;padding:2px"') -- which Chromium does not draw
    :gsub('<menclose notation="[%a ]*strike"', '%0 style="background:linear-gradient(to top left,#0000 47%%,currentColor,#0000 53%%)"')
    :gsub("(<annotation[^>]*>).*(</annotation>)", function(open, close) return open .. typed .. close end)
    :gsub("<mtext[^>]*>" .. colorStart .. "</mtext>", function(shades) return '<mrow mathcolor="#' .. hex(shades) .. '">' end)
    :gsub("<mtext[^>]*>" .. colorEnd .. "</mtext>", "</mrow>"))
end

-- Pandoc gives typst a matrix without brackets as lines of the whole formula. So it gets brackets, and a mark to take them off.
local function withMatricesMarked(tex)
  for _, name in ipairs({ "matrix", "smallmatrix", "array" }) do
    tex = tex:gsub("()(\\begin{" .. name .. "}.-\\end{" .. name .. "})", function(start, matrix)
      if tex:sub(1, start - 1):match("\\left%s*\\?[^.%s]%a*%s*$") then return end
      return "\\text{\u{E101}}\\left[" .. matrix .. "\\right]"
    end)
  end
  return tex
end

function writers.typst(f)
  local tex = f.TeX:gsub("\\begin{cases}.-\\end{cases}", function(cases) return (cases:gsub("([^\\])&", "%1&\\quad ")) end)
  local typst = written(formulaOf(withMatricesMarked(tex), f.Display), "typst")
  return typst and (typst
    :gsub('delim: "||"', 'delim: "‖"')
    :gsub("%f[%w.\"]parallel%f[^%w.\"]", not tex:find("parallel") and "bar.v.double" or "%0") -- the \| of a norm is no relation
    :gsub('upright%("\u{E101}"%) ?(%a+)%(delim: "%["', "%1(delim: #none")
    :gsub('upright%("\u{E101}"%)', "")
    :gsub('upright%("' .. colorStart .. '"%)', function(shades) return 'text(fill: #rgb("' .. hex(shades) .. '"),' end)
    :gsub('upright%("' .. colorEnd .. '"%)', ")"))
end

local function setOf(words)
  local set = {}
  for word in words:gmatch("%S+") do set[word] = true end
  return set
end

local takesBar = setOf([[\ \left \middle \right \big \Big \bigg \Bigg \bigl \Bigl \biggl \Biggl \bigr \Bigr \biggr \Biggr]])
local operators = setOf([[= < > * / \le \leq \ge \geq \ne \neq \approx \sim \times \cdot \to \rightarrow \in \pm]])
local nothing = "\\text{\u{200B}}" -- an operand where there is none

-- LibreOffice garbles these forms of Office maths, so each is replaced by one that means the same.
local forLibreOffice = {
  { "^.%a*", function(first) return operators[first:match("^[^\\]") or first] and nothing .. first end },
  { "\\?%a*%p?$", function(last) return (operators[last] or operators[last:sub(-1)]) and last .. nothing end },
  { "\\begin{array}%b{}", function(start) return (start:gsub("|", "")) end },
  { "(\\?%a*)%s*|", function(before) return not takesBar[before] and before .. "\\text{|}" end },
  { "\\begin{(%a+%*?)}(.-)\\end{%1}", function(name, rows)
    if name:match("^align[ed*]*$") or name:match("^eqnarray") or name == "split" then
      return "\\begin{array}{rlllll}" .. rows:gsub("([^\\])&", "%1" .. nothing .. "&" .. nothing) .. "\\end{array}"
    end
  end },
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

-- withColouredRuns returns a formula as Office maths, in which each run between two marks has their colour.
local function withColouredRuns(formula)
  local body
  for _, entry in ipairs(pandoc.zip.Archive(written(formula, "docx")).entries) do
    if entry.path == "word/document.xml" then body = entry:contents() end
  end
  local colours = {}
  return pandoc.RawInline("openxml", (body:match("<m:oMath.*</m:oMath%a*>"):gsub("<m:r>.-</m:r>", function(run)
    if run:find(colorStart) then
      table.insert(colours, hex(run:match(colorStart)))
      return ""
    elseif run:find(colorEnd) then
      table.remove(colours)
      return ""
    end
    return #colours > 0 and (run:gsub("<m:t[ >]", '<w:rPr><w:color w:val="' .. colours[#colours] .. '" /></w:rPr>%0')) or nil
  end)))
end

function writers.docx(f)
  local tex = f.TeX
  for _, rule in ipairs(forLibreOffice) do
    tex = tex:gsub(rule[1], rule[2])
  end
  for _, spelling in ipairs({ tex, f.TeX }) do -- the rules do not know every formula
    local formula = formulaOf(spelling, f.Display)
    if written(formula, "html") then return tex:find(colorEnd) and withColouredRuns(formula) or formula end
  end
end

return writers
