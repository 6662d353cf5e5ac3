// The places that keep a student's work. The notebook travels with the student; the browser has what is not saved yet.

const jupyterConfig = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
const storePrefix = `nnlab-workbench ${jupyterConfig.baseUrl ?? ""} `;
const cellKey = "nnlab_workbench"; // package ipynb reads it

/** @param {any} work @returns {work is Work} */
const isWork = (work) => Array.isArray(work?.actions) && typeof work.start?.Workspace === "string";

/** @returns {Work[]} */
function browserWorks() {
  /** @param {string} key */
  function read(key) {
    const id = key.slice(storePrefix.length);
    try {
      return { id, output: id, ...JSON.parse(localStorage[key]) }; // the first release named work after its output
    } catch {
      return undefined;
    }
  }
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(storePrefix));
    return keys.map(read).filter(isWork);
  } catch {
    return []; // saving fails too, and says so
  }
}

/** @param {string} id */
function dropFromBrowser(id) {
  try {
    localStorage.removeItem(storePrefix + id);
  } catch {
    // A browser that refuses holds nothing.
  }
}

/**
 * Makes room, if it must, only by dropping work that a notebook has too.
 * @param {Work} work
 * @returns {boolean} whether it could
 */
function keepInBrowser(work) {
  try {
    localStorage.setItem(storePrefix + work.id, JSON.stringify(work));
    return true;
  } catch {
    const spare = browserWorks().filter((other) => other.inNotebook && other.id !== work.id);
    if (spare.length === 0) return false;
    dropFromBrowser(spare.reduce((a, b) => (a.time < b.time ? a : b)).id);
    return keepInBrowser(work);
  }
}

/**
 * The model of the notebook's cell that shows an element, in JupyterLab or JupyterLite.
 * @param {HTMLElement} element
 * @returns {CellModel | undefined}
 */
function cellModelOf(element) {
  const documents = [...(window.jupyterapp?.shell.widgets("main") ?? [])];
  return documents
    .flatMap(({ content }) => (Array.isArray(content?.widgets) ? content.widgets : []))
    .find((cell) => cell.node.contains(element))?.model;
}

/**
 * The work that a cell holds, or that an exported page has from it.
 * @param {CellModel | undefined} cell
 * @param {HTMLElement} root
 * @returns {Work[]}
 */
function cellWorks(cell, root) {
  const works = cell?.getMetadata(cellKey) ?? JSON.parse(root.closest("[data-nnlab-works]")?.getAttribute("data-nnlab-works") ?? "[]");
  return Array.isArray(works) ? works.filter(isWork).map((work, i) => ({ ...work, id: work.id ?? `page ${i}` })) : [];
}
