// The one tree of files that JupyterLab and all programs see:
//
//   /work  the list on the left. A published file shows there until the student has one of that name.
//   /home  what else must last, such as checkpoints
//   /site  the compiler and its packages
//   /tmp   what lasts as long as the page

const scratch = memoryStore();
/**
 * While all work is being packed, the open documents that are newer than their files.
 * @type {Map<string, Uint8Array<ArrayBuffer>>}
 */
const unsaved = new Map();
/** @type {Set<(path: string) => void>} */
const fileWatchers = new Set();

/** @param {string} path */
const storeOf = (path) => (/^\/(work|home)(\/|$)/.test(path) ? databaseStore : scratch);
/** @param {string} path */
const parentOf = (path) => path.slice(0, path.lastIndexOf("/")) || "/";
/** @param {string} path */
const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @type {Map<string, Entry>} */
const published = new Map();
for (const path of ["/", "/work", "/home", "/tmp"]) published.set(path, { size: 0, modified: site.published, isFolder: true });
for (const [path, { size }] of Object.entries(site.files)) {
  published.set(path, { size, modified: site.published, isTrusted: true });
  for (let folder = parentOf(path); !published.has(folder); folder = parentOf(folder)) {
    published.set(folder, { size: 0, modified: site.published, isFolder: true });
  }
}

/**
 * Go needs the code, and JupyterLab the status.
 * @param {string} code
 * @param {string} message
 */
const fileError = (code, message) => Object.assign(new Error(message), { code, response: { status: code === "ENOENT" ? 404 : 409 } });

/** @param {string} path */
const findEntry = async (path) => (await storeOf(path).entry(path)) ?? published.get(path);

/** @param {string} path */
async function entryOf(path) {
  const entry = await findEntry(path);
  if (!entry) throw fileError("ENOENT", `There is no ${nameOf(path)}.`);
  return entry;
}

/**
 * Returns the paths of all that is in a folder, at any depth.
 * @param {string} folder
 */
async function pathsIn(folder) {
  const all = new Set([...published.keys(), ...(await storeOf(folder).paths())]);
  return [...all].filter((path) => path !== folder && path.startsWith(folder.replace(/\/?$/, "/")));
}

/** @param {string} folder */
const namesIn = async (folder) => (await pathsIn(folder)).filter((path) => parentOf(path) === folder).map(nameOf);

/**
 * The bytes are the caller's own.
 * @param {string} path
 */
async function readFile(path) {
  const own = unsaved.get(path)?.slice() ?? (await storeOf(path).bytes(path));
  if (!own && !site.files[path]) throw fileError("ENOENT", `There is no file ${nameOf(path)}.`);
  return own ?? unpack(site.files[path]);
}

/** @param {Change[]} changes */
async function change(changes) {
  // What is added comes first, so that a move that fails loses nothing.
  for (const store of new Set(changes.map(({ path }) => storeOf(path)))) {
    await store.apply(changes.filter(({ path }) => storeOf(path) === store));
  }
  for (const watcher of fileWatchers) watcher(changes[0].path);
}

/** @param {string} path */
async function checkWritable(path) {
  if (path.startsWith("/site")) throw fileError("EACCES", "The site cannot be changed.");
  if (!(await entryOf(parentOf(path))).isFolder) throw fileError("ENOTDIR", `${nameOf(parentOf(path))} is no folder.`);
}

/** @param {string} path */
async function checkNew(path) {
  if (await findEntry(path)) throw fileError("EEXIST", `There is a ${nameOf(path)} already.`);
}

/**
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
const writeFile = (path, bytes, isTrusted = false) =>
  change([{ path, bytes, entry: { size: bytes.length, modified: Date.now(), isTrusted } }]);

/**
 * What the linker makes passes through the page unread. As bytes, it would start a collection of all JupyterLab's garbage.
 * @param {string} path
 * @param {Blob} program
 */
const writeProgram = (path, program) => change([{ path, program, entry: { size: program.size, modified: Date.now() } }]);

/** @param {string} path */
async function makeFolder(path) {
  await checkNew(path);
  await checkWritable(path);
  await change([{ path, entry: { size: 0, modified: Date.now(), isFolder: true } }]);
}

/**
 * Removes a file, or a folder with all that is in it.
 * @param {string} path
 */
const removeAll = async (path) => change([path, ...(await pathsIn(path))].map((path) => ({ path })));

/**
 * Returns the changes that make a copy of a file or a folder.
 * @param {string} from
 * @param {string} to
 * @returns {Promise<Change[]>}
 */
async function copyOf(from, to) {
  await checkWritable(to);
  if (`${to}/`.startsWith(`${from}/`)) throw fileError("EINVAL", `${nameOf(from)} cannot go inside itself.`);
  const copies = [from, ...(await pathsIn(from))].map(async (path) => {
    const entry = await entryOf(path);
    return { path: to + path.slice(from.length), entry, bytes: entry.isFolder ? undefined : await readFile(path) };
  });
  return Promise.all(copies);
}

/**
 * @param {string} from
 * @param {string} to
 */
async function move(from, to) {
  const copies = await copyOf(from, to);
  await change([...copies, ...copies.map(({ path }) => ({ path: from + path.slice(to.length) }))]);
}

/**
 * Opens a file or a folder for a program, which has the page write it when it is done.
 * @param {string} path
 * @param {{ writes: boolean, creates: boolean, mustBeNew: boolean, empties: boolean }} how
 * @returns {Promise<Opened>}
 */
async function openFile(path, { writes, creates, mustBeNew, empties }) {
  if (writes || creates) await checkWritable(path);
  if (creates && mustBeNew) await checkNew(path);
  const entry = creates ? await findEntry(path) : await entryOf(path);
  if (entry?.isFolder && writes) throw fileError("EISDIR", `${nameOf(path)} is a folder.`);
  if (!entry || empties) return { size: 0, modified: Date.now(), bytes: new Uint8Array(), changed: true };
  return { ...entry, bytes: entry.isFolder ? new Uint8Array() : await readFile(path), changed: false };
}

/**
 * Removes a file or an empty folder.
 * @param {string} path
 */
async function removeOne(path) {
  if ((await entryOf(path)).isFolder && (await pathsIn(path)).length > 0) throw fileError("ENOTEMPTY", `${nameOf(path)} is not empty.`);
  await change([{ path }]);
}
