// The bars above and below the stage.

/** @param {Bench} bench @param {HTMLElement} notices @returns {Part} */
function headPart(bench, notices) {
  const [title, seed] = [make("b"), make("span", { className: "wb-help" })];
  const undo = button("Undo", "Take back the last action (Ctrl+Z)", () => bench.change("undo"));
  const redo = button("Redo", "Do it again (Ctrl+Shift+Z)", () => bench.change("redo"));
  return {
    element: box("head", title, seed, notices, box("row", undo, redo)),
    show(view) {
      say(title, view.Paradigm);
      say(seed, `seed ${view.Seed}`);
      undo.ariaDisabled = String(!view.CanUndo); // a disabled button would hand the keyboard to Jupyter
      redo.ariaDisabled = String(!view.CanRedo);
    },
  };
}

/** @param {Bench} bench @returns {Part} */
function commandPart(bench) {
  const turnOff = () => bench.do({ Do: "clear", Layer: bench.layer, Name: bench.drawnVariable(bench.layer) });
  const clear = button("Clear", "Turn off what you draw on the layer", turnOff, "e");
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
  const play = Object.assign(button("", "Go on and on, until stopped, stable or learned", togglePlay, "p"), { className: "wb-main" });
  const [learn, others] = [box("learn"), box("row")];
  /** @param {View["Commands"]} commands */
  const buttons = (commands) =>
    commands.map(({ Name, Label, Hint, Key }) =>
      button(Label, Hint, () => bench.do(Name === "Downsweep" ? { Do: "downsweep" } : { Do: "command", Name }), Key),
    );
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
