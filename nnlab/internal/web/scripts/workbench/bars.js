// The bars above and below the stage.

/** @param {Bench} bench @param {Part} store @returns {Part} */
function headPart(bench, store) {
  const [title, seed] = [make("b"), make("span", { className: "wb-help" })];
  const undo = button("Undo", "Take back the last action (Ctrl+Z)", () => bench.change("undo"));
  const redo = button("Redo", "Do it again (Ctrl+Shift+Z)", () => bench.change("redo"));
  return {
    element: box("head", title, seed, store.element, box("row", undo, redo)),
    show(view) {
      say(title, view.Paradigm);
      say(seed, `seed ${view.Seed}`);
      undo.ariaDisabled = String(!view.CanUndo); // a disabled button would hand the keyboard to Jupyter
      redo.ariaDisabled = String(!view.CanRedo);
      store.show(view);
    },
  };
}

/** @param {Bench} bench @returns {Part} */
function commandPart(bench) {
  const turnOff = () => bench.do({ Do: "nodes", Layer: bench.layer, Name: "TurnOff" });
  const clear = button("Clear", "Turn all nodes of the layer off", turnOff, "e");
  const percent = numberInput("Damage, in %", "20");
  const harm = (/** @type {string} */ Do) => () => bench.do({ Do, Layer: bench.layer, Typed: [percent.value] });
  const damage = box(
    "damage",
    button("Add noise", "Flip about this share of the nodes", harm("noise"), "n"),
    button("Lesion", "Cut this share more of the weights", harm("lesion more"), "x"),
    label(percent, "%"),
  );
  function togglePlay() {
    if (bench.playing) bench.change("look");
    else bench.play();
  }
  const play = Object.assign(button("", "Go on and on, until stopped or stable", togglePlay, "p"), { className: "wb-main" });
  const [learn, others] = [box("learn"), box("row")];
  /** @param {View["Commands"]} commands */
  const buttons = (commands) =>
    commands.map(({ Name, Label, Hint, Key }) => button(Label, Hint, () => bench.do({ Do: "command", Name }), Key));
  return {
    element: box("commands", box("row", clear, learn, damage, play), others),
    show({ Commands, Play, Memory }) {
      const main = Memory ? 1 : 2; // Learn, and the step if that shows much
      refill(learn, [Commands, main], () => buttons(Commands.slice(0, main).reverse()));
      refill(others, [Commands, main], () => buttons(Commands.slice(main)));
      damage.hidden = !Memory;
      say(play, bench.playing ? "Stop" : Play);
    },
  };
}

/** @param {Bench} bench @returns {Part} */
function statusPart(bench) {
  const [advice, readout] = [make("span", { role: "status" }), make("span", { className: "wb-help", ariaLive: "polite" })];
  const element = box("status", advice, readout);
  return {
    element,
    show(view) {
      const { mistake } = bench;
      say(advice, mistake ? `${mistake[0].toUpperCase()}${mistake.slice(1)}.` : view.Advice);
      say(readout, mistake ? "" : view.Readout);
      element.classList.toggle("wb-mistake", mistake !== "");
    },
  };
}

/** @param {string} drawing rows of # and . */
function thumbnail(drawing) {
  const rows = drawing.split("\n");
  const canvas = make("canvas", { className: "wb-thumbnail", ariaHidden: "true" });
  const cell = Math.max(1, Math.min(12, Math.floor(56 / Math.max(rows.length, rows[0].length))));
  const pen = penFor(canvas, rows[0].length * cell, rows.length * cell);
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) {
      pen.fillStyle = activity[row[x] === "#" ? 254 : 0];
      pen.fillRect(x * cell, y * cell, cell, cell);
    }
  });
  return canvas;
}

/** @param {Bench} bench @returns {Part} */
function shelfPart(bench) {
  const shelve = () => bench.do({ Do: "shelve", Layer: bench.layer });
  const keep = button("Keep this drawing", "Put the layer on the shelf, without learning it", shelve, "k");
  const percent = numberInput("Part to leave out, in %", "10");
  const test = button("Test all", "Cue the net with each drawing", () => bench.do({ Do: "test", Typed: [percent.value] }), "t");
  const [summary, items] = [make("b", { role: "status" }), box("items")];
  const whenEmpty = box("help", "What you draw and learn is kept here. Click a drawing to load it again.");
  const testing = box("row", test, label("leaving out", percent, "%"), summary);

  /** @param {ShelfItem} item @param {number} Index */
  function card({ Name, Drawing, Cue, Result, Verdict, CameBack }, Index) {
    const load = button("", `Load ${Name}`, () => bench.do({ Do: "load", Layer: bench.layer, Index }));
    load.append(thumbnail(Drawing), make("span", {}, Name));
    const discard = button("×", `Take ${Name} off the shelf`, () => bench.do({ Do: "discard", Index }));
    const element = box("card", load, Object.assign(discard, { className: "wb-discard", ariaLabel: discard.title }));
    const verdict = make("span", { className: `wb-badge${CameBack ? " wb-good" : ""}` }, Verdict);
    if (Verdict) element.append(box("trial", thumbnail(Cue), "cue"), box("trial", thumbnail(Result), verdict));
    return element;
  }
  return {
    element: box("shelf", box("row", make("b", {}, "Shelf"), keep, testing), items),
    show({ Shelf, Memory }) {
      refill(items, Shelf, () => Shelf?.map(card) ?? [whenEmpty]);
      testing.hidden = !Memory || !Shelf;
      say(summary, Memory?.Tested ?? "");
    },
  };
}

/** @returns {Part} */
function codePart() {
  const choice = make("select", { ariaLabel: "Which code" }, ...options(["What you did", "The shelf, as patterns"]));
  const code = make("textarea", { readOnly: true, spellcheck: false, wrap: "off", ariaLabel: "Go code" });
  const copy = button("Copy", "Copy the code, to paste it into a cell", () => {
    code.select();
    const copied = document.execCommand("copy"); // navigator.clipboard needs HTTPS
    say(copy, copied ? "Copied" : "Press Ctrl+C");
  });
  /** @type {string[]} */
  let texts = [];
  function showChosen() {
    const text = texts[choice.selectedIndex];
    if (code.value === text) return;
    code.value = text;
    code.scrollTop = code.scrollHeight;
    say(copy, "Copy");
  }
  choice.onchange = showChosen;
  return {
    element: box("code", box("row", make("b", {}, "Go code"), choice, copy), code),
    show(view) {
      texts = [view.Code, view.ShelfAsCode];
      showChosen();
    },
  };
}
