// Puts the parts together.

/** A key that is pressed in the workbench is not Jupyter's. @param {KeyboardEvent} event @param {Bench} bench @param {HTMLElement} root */
function onKey(event, bench, root) {
  const key = event.key.toLowerCase();
  const typing = /** @type {Element} */ (event.target).matches("input:not([type=checkbox]), select, textarea");
  const control = event.ctrlKey || event.metaKey;
  if (key === "escape" || (control && key === "s")) return;
  event.stopPropagation();
  if (typing || event.altKey || event.defaultPrevented) return;
  if (control && (key === "z" || key === "y")) {
    event.preventDefault();
    bench.change(key === "y" || event.shiftKey ? "redo" : "undo");
  } else if (!control) {
    [...root.querySelectorAll("button")].find((b) => b.ariaKeyShortcuts === key && b.checkVisibility())?.click();
  }
}

nnlabLive.widget("workbench", async (view, start, { assets }) => {
  engine ??= startEngine(assets["workbench-go"]);
  const bench = new Bench(await engine, start);
  for (const other of awake) other.sleepIfGone();
  const root = make("div", { className: "nnlab-workbench", tabIndex: -1, role: "group", ariaLabel: "Workbench" });
  root.onkeydown = (event) => onKey(event, bench, root);
  view.append(root);

  const earlier = keepWork(bench, root);
  const [head, commands, status] = [headPart(bench, earlier.notices), commandPart(bench), statusPart(bench)];
  const [stage, tabs, energy, error] = [stagePart(bench), tabsPart(bench), energyPart(), errorPart()];
  const [shelf, code] = [shelfPart(bench), codePart()];
  const middle = box("middle", stage.element, box("side", tabs.element, energy.element, error.element));
  root.append(head.element, earlier.list, commands.element, status.element, middle, shelf.element, code.element);
  bench.parts = [head, commands, status, stage, tabs, energy, error, shelf, code];
  bench.look({ Tab: bench.view.Stage.Sheets ? "Draw" : "Build" });
});
