// The part of Node's "fs" that Go calls. A file comes whole from the page when it is
// opened, and goes back whole.

const constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 };
const streams = ["stdin", "stdout", "stderr"];

/** @type {Map<number, OpenFile>} */
const openFiles = new Map();
let lastDescriptor = streams.length;
let workingFolder = "/";

/**
 * The site's files never change, so a worker that builds many cells asks for each only once.
 * @type {Map<string, Opened>}
 */
const fromSite = new Map();

/** @param {string} path */
function resolve(path) {
  /** @type {string[]} */
  const names = [];
  for (const name of (path.startsWith("/") ? path : `${workingFolder}/${path}`).split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return `/${names.join("/")}`;
}

/** @param {string} code */
const failure = (code) => Object.assign(new Error(code), { code });

/** @param {number} descriptor */
function fileOf(descriptor) {
  const file = openFiles.get(descriptor);
  if (!file) throw failure("EBADF");
  return file;
}

/** Gives the page all that has been written, so that whatever it does next sees it. */
async function handOver() {
  for (const file of openFiles.values()) {
    if (!file.changed) continue;
    file.changed = false;
    const isProgram = /^\/tmp\/build-\w+\/program$/.test(file.path);
    if (isProgram) await ask("writeProgram", file.path, new Blob([file.bytes.subarray(0, file.size)]));
    else await ask("write", file.path, file.bytes.slice(0, file.size));
  }
}

/**
 * @param {string} call
 * @param {...unknown} args
 */
async function askAfterWrites(call, ...args) {
  await handOver();
  return ask(call, ...args);
}

/**
 * @param {OpenFile} file
 * @param {number} size
 */
function resize(file, size) {
  if (size > file.bytes.length) {
    const larger = new Uint8Array(Math.max(size, 2 * file.bytes.length));
    larger.set(file.bytes);
    file.bytes = larger;
  }
  file.bytes.fill(0, size, file.size);
  file.size = size;
  file.changed = true;
}

/** @param {Entry} entry */
function statOf({ size, modified, isFolder }) {
  const times = { atimeMs: modified, mtimeMs: modified, ctimeMs: modified };
  const unknown = { dev: 0, ino: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, blocks: 0 };
  return { size, mode: isFolder ? 0o40777 : 0o100666, isDirectory: () => !!isFolder, ...times, ...unknown };
}

let printed = 0;

/**
 * Now and then this waits until the kernel has caught up, so that a flood cannot fill the page.
 * @param {number} descriptor
 * @param {Uint8Array} bytes
 */
async function printTo(descriptor, bytes) {
  tell("print", streams[descriptor], bytes);
  printed += 1000 + bytes.length;
  if (printed < 200_000) return;
  printed = 0;
  await ask("caughtUp");
}

/** @type {FileCalls} */
const fileCalls = {
  async open(name, flags) {
    const path = resolve(name);
    const how = {
      writes: !!(flags & (constants.O_WRONLY | constants.O_RDWR)),
      creates: !!(flags & constants.O_CREAT),
      mustBeNew: !!(flags & constants.O_EXCL),
      empties: !!(flags & constants.O_TRUNC),
    };
    /** @type {Opened} */
    const opened = fromSite.get(path) ?? (await askAfterWrites("open", path, how));
    if (path.startsWith("/site/")) fromSite.set(path, opened);
    if (flags & constants.O_DIRECTORY && !opened.isFolder) throw failure("ENOTDIR");
    const position = flags & constants.O_APPEND ? opened.bytes.length : 0;
    lastDescriptor++;
    openFiles.set(lastDescriptor, { ...opened, size: opened.bytes.length, path, position, writes: how.writes });
    return lastDescriptor;
  },
  async close(descriptor) {
    if (descriptor < streams.length) return;
    await handOver().finally(() => openFiles.delete(descriptor));
  },
  read(descriptor, buffer, _offset, length, position) {
    if (descriptor < streams.length) return 0;
    const file = fileOf(descriptor);
    if (file.isFolder) throw failure("EISDIR");
    const from = position ?? file.position;
    const bytes = file.bytes.subarray(from, Math.min(from + length, file.size));
    buffer.set(bytes);
    file.position = from + bytes.length;
    return bytes.length;
  },
  async write(descriptor, bytes, _offset, length, position) {
    if (descriptor < streams.length) return printTo(descriptor, bytes).then(() => length);
    const file = fileOf(descriptor);
    if (!file.writes) throw failure("EBADF");
    const from = position ?? file.position;
    resize(file, Math.max(file.size, from + length));
    file.bytes.set(bytes, from);
    file.position = from + length;
    return length;
  },
  ftruncate: (descriptor, size) => resize(fileOf(descriptor), size),
  fstat: (descriptor) => statOf(fileOf(descriptor)),
  fsync: handOver,
  stat: (path) => askAfterWrites("stat", resolve(path)).then(statOf),
  lstat: (path) => fileCalls.stat(path),
  readdir: (path) => askAfterWrites("list", resolve(path)),
  mkdir: (path) => askAfterWrites("makeFolder", resolve(path)),
  rmdir: (path) => askAfterWrites("remove", resolve(path)),
  unlink: (path) => askAfterWrites("remove", resolve(path)),
  rename: (from, to) => askAfterWrites("move", resolve(from), resolve(to)),
  chmod() {},
  fchmod() {},
  utimes() {},
};

// Go's own script has made these three objects, in which every call fails.
for (const [name, call] of Object.entries(fileCalls)) {
  fs[name] = async (/** @type {any[]} */ ...args) => {
    const callback = args.pop();
    const outcome = Promise.resolve().then(() => call(...args));
    outcome.then(
      (result) => callback(null, result),
      (problem) => callback(failure(problem.code ?? "EIO")),
    );
  };
}
fs.constants = constants;
fs.writeSync = (/** @type {number} */ descriptor, /** @type {Uint8Array} */ bytes) => tell("print", streams[descriptor], bytes.slice());
path.resolve = resolve;
process.cwd = () => workingFolder;
process.chdir = (name) => {
  workingFolder = resolve(name);
};
