// Keeps a student's work in the browser, so that a reload brings it back.

const storePrefix = `nnlab-workbench ${JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}").baseUrl ?? ""} `;
const mostWorksKept = 30;

/** The workbench that has each key. @type {Map<string, HTMLElement>} */
const keyHolders = new Map();

/** All the work that is kept, newest first. @returns {[string, Work][]} */
function keptWorks() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(storePrefix));
    /** @type {[string, Work][]} */
    const works = keys.map((key) => [key, JSON.parse(localStorage[key])]);
    return works.sort((a, b) => b[1].time - a[1].time);
  } catch {
    return []; // saving fails too, and says so
  }
}

/** Opens the bench where it was left, and saves every change. @param {Bench} bench @param {HTMLElement} root @returns {Part} */
function storePart(bench, root) {
  let key = storePrefix + bench.start.ID;
  while (keyHolders.get(key)?.isConnected) key += "+"; // a copy of the same output
  keyHolders.set(key, root);
  const works = keptWorks();
  bench.open(bench.start, []);
  const kind = JSON.stringify([bench.view.Paradigm, bench.view.Stage.Sheets?.map((s) => [s.Name, s.Width, s.Height])]);
  const own = works.find(([k]) => k === key)?.[1];
  if (own) bench.open(own.start, own.actions);

  // A cell that is run again makes a new workbench, which offers the work of the old one.
  const earlier = works.find(([k, work]) => work.kind === kind && !keyHolders.get(k)?.isConnected)?.[1];
  const time = new Date(earlier?.time ?? 0).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const offer = button("Bring back earlier work", `Go on with what you did on a workbench like this on ${time}`, () => {
    if (earlier) bench.open(earlier.start, earlier.actions);
    root.focus({ preventScroll: true });
  });
  const warning = make(
    "span",
    { className: "wb-warning", hidden: true },
    "This browser cannot keep your work: copy the Go code before you leave.",
  );

  let timer = 0;
  function save() {
    clearTimeout(timer);
    timer = 0;
    const actions = bench.history();
    try {
      for (const [old] of works.splice(mostWorksKept)) localStorage.removeItem(old);
      if (actions.length) localStorage[key] = JSON.stringify({ start: bench.start, actions, kind, time: Date.now() });
      else localStorage.removeItem(key);
      warning.hidden = true;
    } catch {
      warning.hidden = actions.length === 0;
    }
  }
  bench.onchange = () => {
    timer ||= setTimeout(save, 300);
  };
  addEventListener("beforeunload", (event) => {
    if (timer) save();
    if (!warning.hidden && root.isConnected) event.preventDefault();
  });

  return {
    element: box("store", warning, offer),
    show(view) {
      offer.hidden = !earlier;
      offer.style.visibility = view.CanUndo || view.CanRedo ? "hidden" : ""; // so that nothing moves under the pen
    },
  };
}
