// Where files are held: the student's in the browser's database, and the kernel's in memory.

/** @returns {Store & { program(path: string): Blob | undefined }} */
function memoryStore() {
  /** @type {Map<string, Change>} */
  const held = new Map();
  return {
    entry: async (path) => held.get(path)?.entry,
    bytes: async (path) => held.get(path)?.bytes?.slice(),
    program: (path) => held.get(path)?.program,
    paths: async () => [...held.keys()],
    async apply(changes) {
      for (const change of changes) {
        if (change.entry) held.set(change.path, change);
        else held.delete(change.path);
      }
    },
  };
}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`nnlab ${new URL(home).pathname}`, 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("entries");
      opening.result.createObjectStore("bytes");
    };
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

/**
 * Returns the result of the request that work makes, once the transaction is over.
 * @param {IDBTransactionMode} mode
 * @param {(entries: IDBObjectStore, bytes: IDBObjectStore) => IDBRequest | void} work
 * @returns {Promise<any>}
 */
async function transact(mode, work) {
  try {
    database ??= openDatabase();
    const transaction = (await database).transaction(["entries", "bytes"], mode);
    const request = work(transaction.objectStore("entries"), transaction.objectStore("bytes"));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return request?.result;
  } catch (problem) {
    database = undefined; // Safari drops the connection of a tab that was out of sight
    const { name, message } = /** @type {DOMException} */ (problem);
    const cause = name === "QuotaExceededError" ? "This browser's storage is full" : `This browser's storage failed (${message})`;
    const advice = "Choose “Download all my work” now. Then delete files that you do not need, and try again.";
    throw Object.assign(new Error(`${cause}. ${advice}`), { code: name === "QuotaExceededError" ? "ENOSPC" : "EIO" });
  }
}

/** @type {Store} */
const databaseStore = {
  entry: (path) => transact("readonly", (entries) => entries.get(path)),
  bytes: (path) => transact("readonly", (_, bytes) => bytes.get(path)),
  paths: () => transact("readonly", (entries) => entries.getAllKeys()),
  apply: (changes) =>
    transact("readwrite", (entries, bytes) => {
      for (const change of changes) {
        if (change.entry) {
          entries.put(change.entry, change.path);
          bytes.put(change.bytes, change.path);
        } else {
          entries.delete(change.path);
          bytes.delete(change.path);
        }
      }
    }),
};
