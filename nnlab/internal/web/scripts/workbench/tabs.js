// The tabs beside the stage. A tab also decides what a click on a layer does.

/** @param {Bench} bench @returns {Part} */
function drawTab(bench) {
  const wide = make("input", { type: "checkbox" });
  const help = box("help");
  wide.onchange = () => {
    bench.widePen = wide.checked;
    bench.show();
  };
  const keys = box("help", "Keys: the arrows move, Space flips a node, and Shift with an arrow draws on.");
  const withWidePen = "Drag to turn nodes on. Hold Shift to rub out.";
  const withThinPen = "Click or drag to turn nodes on, and again to turn them off.";
  return { element: box("tab", help, label(wide, "Wide pen"), keys), show: () => say(help, bench.widePen ? withWidePen : withThinPen) };
}

/** @param {Bench} bench @returns {Part} */
function selectTab(bench) {
  /** @param {string} Name @param {string} text @param {string} hint */
  const command = (Name, text, hint) => button(text, hint, () => bench.do({ Do: "nodes", Name, ...bench.focus.Selection }));
  const pairs = box(
    "pairs",
    command("TurnOn", "Turn on", "Make the nodes fully active"),
    command("TurnOff", "Turn off", "Make the nodes silent"),
    command("Clamp", "Clamp", "Hold the nodes at their activation; they still send it"),
    command("Unclamp", "Unclamp", "Let the nodes be updated again"),
    command("Deactivate", "Deactivate", "Take the nodes out of the net: they send 0 and do not learn"),
    command("Reactivate", "Reactivate", "Put the nodes back"),
    button("Whole layer", "Select all its nodes", () => bench.look({ Selection: wholeLayer(bench.layer) })),
    button("Reset layer", "Reset only this layer", () => bench.do({ Do: "nodes", Name: "Reset", Layer: bench.layer })),
  );
  return { element: box("tab", box("help", "Drag a rectangle, or use Shift and the arrows."), pairs), show() {} };
}

/** @returns {Part} */
function weightsTab() {
  const legend = box("legend");
  const help = box("help", "Click a node to see the weights onto it (orange). Shift-click a sender (green) to change its weight.");
  return {
    element: box("tab", help, legend),
    show({ Stage: { Reach } }) {
      refill(legend, Reach, () => (Reach ? [Reach === "0" ? "" : `−${Reach}`, box("scale"), Reach] : ["No tract leads to this layer."]));
    },
  };
}

/** @param {Bench} bench @returns {Part} */
function buildTab(bench) {
  const name = make("input", { ariaLabel: "Name of the layer" });
  const [width, height] = [numberInput("Width", ""), numberInput("Height", "")];
  /** What the fields were last filled with. @type {Partial<View["Suggestion"]>} */
  let suggested = {};
  const [to, from] = [make("select", { ariaLabel: "Receiving layer" }), make("select", { ariaLabel: "Sending layer" })];
  const [rate, normalizing] = [numberInput("Learning rate", "0.001"), make("input", { type: "checkbox" })];
  const learning = box("row", label("rate", rate), label(normalizing, "normalising"));
  const paradigm = make("select", { ariaLabel: "Paradigm" });
  const insertLayer = () => bench.do({ Do: "insert layer", Name: name.value.trim(), Typed: [width.value, height.value] });
  const insertTract = () =>
    bench.do({
      Do: "insert tract",
      Layer: to.selectedIndex,
      Index: from.selectedIndex,
      Typed: learning.hidden ? [] : [rate.value],
      On: normalizing.checked,
    });
  const tract = box(
    "form",
    box("row", label("to", to), label("from", from)),
    learning,
    button("Insert tract", "Connect every pair of nodes", insertTract),
  );
  const startOver = button("New workspace", "Start empty; the shelf stays, and Undo goes back", () =>
    bench.do({ Do: "new", Name: paradigm.value, On: true }),
  );
  return {
    element: box(
      "tab",
      box("form", box("row", name, label(width, "×", height)), button("Insert layer", "Add a layer of this width and height", insertLayer)),
      tract,
      box("form", paradigm, startOver),
    ),
    show(view) {
      const layers = view.Stage.Sheets?.map((sheet) => sheet.Name) ?? [];
      const { Name, Width, Height, To, From } = view.Suggestion;
      /** @param {number} chosen */
      const choices = (chosen) => options(layers).map((option, i) => Object.assign(option, { selected: i === chosen }));
      refill(from, [layers, From], () => choices(From));
      refill(to, [layers, To], () => choices(To));
      if (Name !== suggested.Name) name.value = Name;
      if (Width !== suggested.Width || Height !== suggested.Height) [width.value, height.value] = [String(Width), String(Height)];
      suggested = view.Suggestion;
      refill(paradigm, view.Paradigm, () => options(view.Paradigms).map((o) => Object.assign(o, { selected: o.text === view.Paradigm })));
      tract.hidden = layers.length === 0;
      learning.hidden = !view.LearningTracts;
    },
  };
}

/** The values that Go lists for the tab: variables, weights or parameters. @param {Bench} bench @returns {Part} */
function fieldsPart(bench) {
  const element = box("fields");
  /** @param {Field} field */
  function row({ Name, Help, Tick, Action }) {
    const input = Tick ? make("input", { type: "checkbox" }) : Object.assign(numberInput(Name, ""), { placeholder: "mixed" });
    input.oninput = () => input.toggleAttribute("data-typing", true);
    input.onchange = () => {
      input.removeAttribute("data-typing");
      bench.do({ ...Action, Typed: [Tick ? String(Number(input.checked)) : input.value] });
    };
    return box("field", label(make("span", {}, Name), input), box("help", Help));
  }
  return {
    element,
    show(view) {
      const groups = view.Groups ?? [];
      const layout = groups.map(({ Title, Fields }) => [Title, Fields.map(({ Value, ...rest }) => rest)]);
      refill(element, layout, () =>
        groups.map((g, i) => make("details", { open: i === 0 }, make("summary", {}, g.Title), ...g.Fields.map(row))),
      );
      const fields = groups.flatMap((group) => group.Fields);
      element.querySelectorAll("input").forEach((input, i) => {
        if (!input.hasAttribute("data-typing")) Object.assign(input, { value: fields[i].Value, checked: fields[i].Value === "1" });
      });
    },
  };
}

/** @param {Bench} bench @returns {Part} */
function tabsPart(bench) {
  const nothing = { element: box("tab"), show() {} };
  const tabs = Object.entries({
    Draw: drawTab(bench),
    Select: selectTab(bench),
    Weights: weightsTab(),
    Build: buildTab(bench),
    Parameters: nothing,
  });
  const buttons = tabs.map(([Tab], i) => button(Tab, Tab, () => bench.look({ Tab }), String(i + 1)));
  const variable = make("select", { onchange: () => bench.look({ Variable: variable.value }) });
  const showing = label("Layers show", variable);
  const fields = fieldsPart(bench);
  return {
    element: box("tabs", box("strip", ...buttons), box("panel", showing, ...tabs.map(([, tab]) => tab.element), fields.element)),
    show(view) {
      tabs.forEach(([name, tab], i) => {
        const hidden = name !== bench.focus.Tab;
        if (hidden && tab.element.contains(document.activeElement)) buttons[i].focus();
        tab.element.hidden = hidden;
        buttons[i].ariaPressed = String(!hidden);
        tab.show(view);
      });
      refill(variable, view.Variables, () => {
        bench.focus.Variable = "";
        return options(view.Variables);
      });
      showing.hidden = view.Variables.length < 2 || !["Draw", "Select"].includes(bench.focus.Tab);
      fields.show(view);
    },
  };
}
