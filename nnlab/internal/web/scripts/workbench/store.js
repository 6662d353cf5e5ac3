// Saves every change, and offers earlier work. Each sitting has an id of its own, and
// replaces only work that it contains. So no tab, reload or new run overwrites anything.

/** The workbench that shows each output. @type {Map<string, HTMLElement>} */
const outputHolders = new Map();

const newSitting = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Whether a work is the beginning, or all, of another. @param {Work} work @param {Pick<Work, "start" | "actions">} other */
function leadsTo(work, other) {
  // A notebook's file sorts the keys.
  const spelled = (/** @type {Action[]} */ actions) => JSON.stringify(actions.map((action) => Object.entries(action).sort()));
  return work.start.ID === other.start.ID && spelled(work.actions) === spelled(other.actions.slice(0, work.actions.length));
}

class Store {
  sitting = newSitting();
  timer = 0;
  /** Whether this sitting has looked for work that it contains. */
  tidied = false;
  /** Whether the last change is kept nowhere. */
  failed = false;
  onsave = () => {};

  /** @param {Bench} bench which shows its start @param {HTMLElement} root */
  constructor(bench, root) {
    this.bench = bench;
    this.root = root;
    this.cell = cellModelOf(root);
    this.given = bench.start;
    this.kind = JSON.stringify([bench.view.Paradigm, bench.view.Stage.Sheets?.map((s) => [s.Name, s.Width, s.Height])]);
    this.output = bench.start.ID;
    while (outputHolders.get(this.output)?.isConnected) this.output += "+"; // a copy of the same output
    outputHolders.set(this.output, root);
  }

  /** The cell's work, and the browser's from workbenches like this one, the latest first. That of others on the page is theirs. */
  works() {
    const alike = browserWorks().filter((work) => work.kind === this.kind || work.output === this.output);
    const all = [...cellWorks(this.cell, this.root), ...alike].sort((a, b) => b.time - a.time);
    const isFree = (/** @type {Work} */ work) => work.output === this.output || !outputHolders.get(work.output)?.isConnected;
    return all.filter((work, i) => isFree(work) && all.findIndex(({ id }) => id === work.id) === i);
  }

  /** The work that is not part of what shows. */
  earlier() {
    const now = { start: this.bench.start, actions: this.bench.history() };
    return this.works().filter((work) => work.id !== this.sitting && !leadsTo(work, now));
  }

  /** Goes on where this output was left. The notebook gets that work, if only the browser has it. */
  resume() {
    const own = this.works().find((work) => work.output === this.output || work.start.ID === this.output);
    if (!own) return;
    this.open(own);
    if (this.cell && !cellWorks(this.cell, this.root).some((work) => work.id === own.id && work.time === own.time)) this.saveSoon();
  }

  /** @param {Work} work */
  open({ start, actions }) {
    this.flush();
    this.sitting = newSitting();
    this.tidied = false;
    this.bench.open({ Name: this.given.Name, ...start }, actions);
  }

  saveSoon() {
    this.timer ||= setTimeout(() => this.flush(), 500);
  }

  flush() {
    if (!this.timer) return;
    clearTimeout(this.timer);
    this.timer = 0;
    const { bench, sitting, output, kind } = this;
    const actions = bench.history();
    if (actions.length === 0) return this.drop([sitting]);
    const work = { id: sitting, output, kind, start: bench.start, actions, time: Date.now(), ...pictureOf(bench.plainView()) };
    const contained = this.tidied ? [] : this.works().filter((old) => leadsTo(old, work));
    this.tidied = true;
    this.cell ??= cellModelOf(this.root);
    const inBrowser = keepInBrowser({ ...work, inNotebook: !!this.cell });
    const others = cellWorks(this.cell, this.root).filter(({ id }) => id !== sitting);
    this.cell?.setMetadata(cellKey, [{ ...work, code: bench.view.Code }, ...others]);
    this.failed = !inBrowser && !this.cell;
    if (!this.failed) this.drop(contained.map(({ id }) => id));
    this.onsave();
  }

  /** @param {string[]} ids */
  drop(ids) {
    for (const id of ids) dropFromBrowser(id);
    const saved = cellWorks(this.cell, this.root);
    const left = saved.filter(({ id }) => !ids.includes(id));
    if (left.length === saved.length) return;
    if (left.length > 0) this.cell?.setMetadata(cellKey, left);
    else this.cell?.deleteMetadata(cellKey);
  }
}

/**
 * Opens the bench where it was left, and saves every change.
 * @param {Bench} bench
 * @param {HTMLElement} root
 * @returns {{notices: HTMLElement, list: HTMLElement}} for the head, and to go under it
 */
function keepWork(bench, root) {
  bench.open(bench.start, []);
  const store = new Store(bench, root);
  store.resume();
  bench.onchange = () => store.saveSoon();

  const [warning, list] = [make("span", { className: "wb-warning" }), box("items")];
  const panel = Object.assign(box("earlier", list), { hidden: true });
  const offer = button("Bring back earlier work", "Choose from what you did before. What shows now is kept too", () => {
    panel.hidden = !panel.hidden;
    refresh();
  });

  /** @param {Work} work */
  function card(work) {
    const time = new Date(work.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const open = button("", "Go on with this work", () => {
      store.open(work);
      store.saveSoon();
      panel.hidden = true;
      refresh();
      root.focus({ preventScroll: true });
    });
    if (work.picture?.startsWith("data:image/png")) open.append(make("img", { src: work.picture, alt: "" }));
    open.append(make("span", {}, time), `${work.actions.length} ${work.actions.length === 1 ? "action" : "actions"}`);
    return cardOf(open, `Delete the work of ${time}`, () => {
      if (confirm(`Delete the work of ${time} for good?`)) store.drop([work.id]);
      refresh();
    });
  }
  function refresh() {
    const earlier = store.earlier();
    offer.hidden = earlier.length === 0;
    panel.hidden ||= offer.hidden;
    offer.ariaExpanded = String(!panel.hidden);
    if (!panel.hidden) list.replaceChildren(...earlier.map(card));
  }
  store.onsave = () => {
    const onlyHere = !store.cell && jupyterConfig.baseUrl ? "Only this browser keeps your work: paste the Go code into a cell." : "";
    say(warning, store.failed ? "This browser cannot keep your work: copy the Go code before you leave." : onlyHere);
    if (offer.hidden && !bench.playing) refresh();
  };
  refresh();

  // The notebook must have the last change before it is saved or handed in.
  root.addEventListener("focusout", () => store.flush());
  root.addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && store.flush());
  addEventListener("storage", () => root.isConnected && offer.hidden && refresh());
  addEventListener("beforeunload", (event) => {
    store.flush();
    if (store.failed && root.isConnected) event.preventDefault();
  });
  return { notices: box("store", warning, offer), list: panel };
}
