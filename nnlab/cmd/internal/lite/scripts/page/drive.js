// The folder /work as JupyterLab's drive. JupyterLite's own would rewrite an uploaded table
// that is not UTF-8, and run the scripts in any uploaded notebook.

/** @param {string} name */
const inWork = (name) => `/work/${name}`.replace(/\/+/g, "/").replace(/\/$/, "");
/** @param {string} name */
const checkpointOf = (name) => `/home/checkpoint-${encodeURIComponent(name)}`;

/** @param {string} name */
function mimeTypeOf(name) {
  /** @type {{ extensions: string[], mimeTypes: string[] }[]} */
  const types = Object.values(config.fileTypes);
  return types.find((type) => type.extensions.some((ending) => name.toLowerCase().endsWith(ending)))?.mimeTypes[0];
}

/**
 * Describes a file as Jupyter's server does. JupyterLab compares the hash before it saves, and
 * so asks before it overwrites what another tab has saved.
 * @param {string} name
 * @returns {Promise<Lab>}
 */
async function modelOf(name) {
  const path = inWork(name);
  const { size, modified, isFolder } = await entryOf(path);
  const fileType = name.endsWith(".ipynb") ? "notebook" : "file";
  const time = new Date(modified).toISOString();
  return {
    name: nameOf(name),
    path: path.slice("/work/".length),
    type: isFolder ? "directory" : fileType,
    size: isFolder ? null : size,
    created: time,
    last_modified: time,
    hash: `${modified}-${size}`,
    writable: true,
    mimetype: mimeTypeOf(name),
    format: null,
    content: null,
  };
}

/** @param {string} name */
async function notebookIn(name) {
  const { isTrusted } = await entryOf(inWork(name));
  const notebook = JSON.parse(new TextDecoder().decode(await readFile(inWork(name))));
  for (const cell of notebook.cells ?? []) {
    if (cell.cell_type === "code") cell.metadata = { ...cell.metadata, trusted: !!isTrusted && cell.metadata?.trusted !== false };
  }
  return notebook;
}

/**
 * @param {string} name
 * @param {string} [format]
 */
async function contentIn(name, format) {
  const bytes = await readFile(inWork(name));
  try {
    if (format !== "base64") return { format: "text", content: new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes) };
  } catch {
    if (format) throw new Error(`${nameOf(name)} is not UTF-8 text, so it cannot be shown here. A cell can still load it.`);
  }
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([bytes]));
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  const mimetype = mimeTypeOf(name)?.replace(/^text\/.*/, "") || "application/octet-stream";
  return { format: "base64", content: String(reader.result).replace(/^[^,]*,?/, ""), mimetype };
}

/** @param {{ format: string, content: any }} model */
function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? `${JSON.stringify(content, null, 1)}\n` : content);
}

/**
 * Returns the first free name of stem + ending, stem + "1" + ending, and so on.
 * @param {string} stem
 * @param {string} ending
 */
async function freeName(stem, ending) {
  let name = stem + ending;
  for (let n = 1; await findEntry(inWork(name)); n++) name = stem + n + ending;
  return name;
}

class Drive {
  name = "nnlab";
  isDisposed = false;
  /** @type {Map<string, Uint8Array<ArrayBuffer>[]>} */
  uploads = new Map();

  /** @param {Lab} lab */
  constructor(lab) {
    this.serverSettings = lab.services.ServerConnection.makeSettings();
    this.fileChanged = new lab.signaling.Signal(this);
    fileWatchers.add((path) => {
      if (path.startsWith("/work/"))
        this.fileChanged.emit({ type: "new", oldValue: null, newValue: { path: path.slice("/work/".length) } });
    });
  }

  dispose() {}

  /**
   * @param {string} name
   * @param {{ content?: boolean, type?: string, format?: string }} options
   */
  async get(name, { content = true, type, format } = {}) {
    const model = await modelOf(name);
    if (!content) return model;
    if (model.type === "directory") {
      const names = await namesIn(inWork(name));
      const models = await Promise.allSettled(names.map((child) => modelOf(`${name}/${child}`))); // a cell may remove one meanwhile
      return { ...model, format: "json", content: models.flatMap((child) => (child.status === "fulfilled" ? [child.value] : [])) };
    }
    if ((type ?? model.type) === "notebook") return { ...model, format: "json", content: await notebookIn(name) };
    return { ...model, type: "file", ...(await contentIn(name, format)) };
  }

  /**
   * A large upload comes in chunks, numbered from 1. The last is numbered -1.
   * @param {string} name
   * @param {{ type?: string, format: string, content: any, chunk?: number }} model
   */
  async save(name, model) {
    const path = inWork(name);
    if (model.type === "directory") return (await findEntry(path)) ? modelOf(name) : makeFolder(path).then(() => modelOf(name));
    await checkWritable(path);
    const chunks = [...(model.chunk && model.chunk !== 1 ? (this.uploads.get(name) ?? []) : []), bytesOf(model)];
    this.uploads.delete(name);
    if (model.chunk && model.chunk > 0) {
      this.uploads.set(name, chunks);
      return { name: nameOf(name), path: name, type: "file" };
    }
    const bytes = new Uint8Array(await new Blob(chunks).arrayBuffer());
    const isUpload = model.format === "base64";
    // Another tab that has the file open would take even an unchanged copy for a change.
    const isSame = (await findEntry(path))?.size === bytes.length && indexedDB.cmp(await readFile(path), bytes) === 0;
    if (!isSame) await writeFile(path, bytes, !isUpload);
    return modelOf(name);
  }

  /** @param {{ path?: string, type?: string, ext?: string }} options */
  async newUntitled({ path = "", type = "notebook", ext = ".txt" } = {}) {
    if (type === "directory") return this.save(await freeName(`${path}/Untitled Folder`, ""), { type, format: "json", content: null });
    if (type === "file") return this.save(await freeName(`${path}/untitled`, ext.replace(/^\.?/, ".")), { format: "text", content: "" });
    const content = { cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 };
    return this.save(await freeName(`${path}/Untitled`, ".ipynb"), { format: "json", content });
  }

  /**
   * @param {string} name
   * @param {string} folder
   */
  async copy(name, folder) {
    const [, stem, ending] = /** @type {string[]} */ (nameOf(name).match(/^(.+?)(\.[^.]*|)$/));
    const isTaken = await findEntry(inWork(`${folder}/${stem}${ending}`));
    const copy = await freeName(`${folder}/${stem}${isTaken ? "-Copy" : ""}`, ending);
    await change(await copyOf(inWork(name), inWork(copy)));
    return modelOf(copy);
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  async rename(from, to) {
    await checkNew(inWork(to));
    await move(inWork(from), inWork(to));
    await this.deleteCheckpoint(from);
    const model = await modelOf(to);
    this.fileChanged.emit({ type: "rename", oldValue: { path: from }, newValue: model });
    return model;
  }

  /** @param {string} name */
  async delete(name) {
    await removeAll(inWork(name));
    await this.deleteCheckpoint(name);
    this.fileChanged.emit({ type: "delete", oldValue: { path: name }, newValue: null });
  }

  /** @param {string} name */
  async getDownloadUrl(name) {
    return URL.createObjectURL(new Blob([await readFile(inWork(name))], { type: mimeTypeOf(name) }));
  }

  /** @param {string} name */
  async createCheckpoint(name) {
    await change(await copyOf(inWork(name), checkpointOf(name))).catch(() => {}); // with a full store, a notebook must still open
    return (await this.listCheckpoints(name))[0];
  }

  /** @param {string} name */
  async listCheckpoints(name) {
    const entry = await findEntry(checkpointOf(name));
    return entry ? [{ id: "checkpoint", last_modified: new Date(entry.modified).toISOString() }] : [];
  }

  /** @param {string} name */
  async restoreCheckpoint(name) {
    await change(await copyOf(checkpointOf(name), inWork(name)));
  }

  /** @param {string} name */
  deleteCheckpoint(name) {
    return removeAll(checkpointOf(name));
  }
}
