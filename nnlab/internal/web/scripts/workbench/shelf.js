// The shelf: drawings, and the cases of a Backprop net.

/** A small picture of values from 0 to 1. @param {number[]} values @param {number} columns @returns {Tile} */
function tileOf(values, columns) {
  const rows = Math.ceil(values.length / columns);
  const cell = Math.max(1, Math.min(16, Math.floor(56 / Math.max(rows, columns))));
  const rule = cell >= 12 ? 1 : 0;
  const [width, height] = [columns * cell + 2 - rule, rows * cell + 2 - rule];
  return {
    width,
    height,
    draw(pen, left, top) {
      Object.assign(pen, { fillStyle: "#7d858f" }).fillRect(left, top, width, height);
      for (const [i, value] of values.entries()) {
        pen.fillStyle = activity[Math.round(254 * Math.min(Math.max(value, 0), 1))];
        pen.fillRect(left + 1 + (i % columns) * cell, top + 1 + Math.floor(i / columns) * cell, cell - rule, cell - rule);
      }
    },
  };
}

/** @param {string} drawing rows of # and . */
function drawingTile(drawing) {
  const rows = drawing.split("\n");
  const values = [...rows.join("")].map((sign) => Number(sign === "#"));
  return tileOf(values, rows[0].length);
}

/** @param {CaseItem} item */
const caseTiles = ({ Input, Target, Columns }) => [tileOf(Input, Columns[0]), tileOf(Target, Columns[1])];

/** @param {CaseItem} item */
function outputText({ Output, Target }) {
  if (!Output) return "does not fit the net";
  const furthest = Math.max(...Output.map((output, i) => Math.abs(output - Target[i])));
  return Output.length > 3 ? `up to ${furthest.toFixed(2)} off` : `output ${Output.map((output) => output.toFixed(2)).join(" ")}`;
}

/** @param {Tile} tile */
function thumbnail(tile) {
  const canvas = make("canvas", { ariaHidden: "true" });
  tile.draw(penFor(canvas, tile.width, tile.height), 0, 0);
  return canvas;
}

/** @param {HTMLElement} main @param {string} discardHint @param {() => void} discard */
function cardOf(main, discardHint, discard) {
  return box("card", main, Object.assign(button("×", discardHint, discard), { className: "wb-discard", ariaLabel: discardHint }));
}

/** @param {Bench} bench @returns {Part} */
function shelfPart(bench) {
  const keepDrawing = () => bench.do({ Do: "keep", Layer: bench.layer, Name: bench.focus.Variable });
  const keep = button("Keep this drawing", "Put the layer on the shelf, without learning it", keepDrawing, "k");
  const keepCase = button("Keep this case", "Put the input and its target on the shelf", () => bench.do({ Do: "keep case" }), "k");
  const percent = numberInput("Part to leave out, in %", "10");
  const test = button("Test all", "Cue the net with each drawing", () => bench.do({ Do: "test", Typed: [percent.value] }), "t");
  const [summary, drawings, cases, whenEmpty] = [make("b", { role: "status" }), box("items"), box("items"), box("help")];
  const testing = box("row", test, label("leaving out", percent, "%"), summary);

  /** @param {ShelfItem} item @param {number} Index */
  function drawingCard({ Name, Drawing, Cue, Result, Verdict, CameBack }, Index) {
    const load = button("", `Load ${Name}`, () => bench.do({ Do: "put", Layer: bench.layer, Index, Name: bench.focus.Variable }));
    load.append(thumbnail(drawingTile(Drawing)), make("span", {}, Name));
    const element = cardOf(load, `Take ${Name} off the shelf`, () => bench.do({ Do: "discard", Index }));
    const verdict = make("span", { className: `wb-badge${CameBack ? " wb-good" : ""}` }, Verdict);
    if (Verdict) element.append(box("trial", thumbnail(drawingTile(Cue)), "cue"), box("trial", thumbnail(drawingTile(Result)), verdict));
    return element;
  }

  /** @param {CaseItem} item @param {number} Index */
  function caseCard(item, Index) {
    const load = button("", `Load case ${Index + 1}`, () => bench.do({ Do: "load case", Index }));
    const [input, target] = caseTiles(item).map(thumbnail);
    load.append(box("row", input, "→", target), make("span", { className: "wb-badge" }));
    return cardOf(load, `Take case ${Index + 1} off the shelf`, () => bench.do({ Do: "discard case", Index }));
  }
  return {
    element: box("shelf", box("row", make("b", {}, "Shelf"), keep, keepCase, testing), cases, drawings, whenEmpty),
    show({ Shelf, Memory, Training }) {
      const items = Training?.Cases ?? [];
      refill(drawings, Shelf, () => Shelf?.map(drawingCard) ?? []);
      // The cards stay while their outputs change, so that they can be clicked during training.
      const lasting = items.map(({ Input, Target, Columns }) => [Input, Target, Columns]);
      refill(cases, lasting, () => items.map(caseCard));
      cases.querySelectorAll(".wb-badge").forEach((badge, i) => {
        say(badge, outputText(items[i]));
        badge.classList.toggle("wb-good", items[i].Learned);
      });
      keep.hidden = !!Training;
      keepCase.hidden = !Training;
      whenEmpty.hidden = !!Shelf || items.length > 0;
      const forCases = "Inputs are kept here with their targets, and Train goes through all of them.";
      say(whenEmpty, Training ? forCases : "What you draw and learn is kept here. Click a drawing to load it again.");
      testing.hidden = !Memory || !Shelf;
      say(summary, Memory?.Tested ?? "");
    },
  };
}
