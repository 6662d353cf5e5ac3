// Go programs, each in a worker of its own, so that the page never freezes and any can be ended.

/** @template T */
class Queue {
  /** @type {T[]} */
  items = [];
  changes = new EventTarget();

  /** @param {T} item */
  put(item) {
    this.items.push(item);
    this.changes.dispatchEvent(new Event("change"));
  }

  /** @param {() => boolean} condition */
  async until(condition) {
    while (!condition()) await new Promise((resolve) => this.changes.addEventListener("change", resolve, { once: true }));
  }

  /**
   * Waits for an item, and takes it with all that follow it and are alike.
   * @param {(first: T, other: T) => boolean} alike
   */
  async take(alike = () => false) {
    await this.until(() => this.items.length > 0);
    const other = this.items.findIndex((item, i) => i > 0 && !alike(this.items[0], item));
    const taken = this.items.splice(0, other < 0 ? this.items.length : other);
    this.changes.dispatchEvent(new Event("change"));
    return taken;
  }
}

/**
 * Makes a value once. After a failure, the next call tries again.
 * @template T
 * @param {(key: string) => Promise<T>} make
 * @returns {(key: string) => Promise<T>}
 */
function remembering(make) {
  /** @type {Map<string, Promise<T>>} */
  const made = new Map();
  return (key) => {
    const value = made.get(key) ?? make(key);
    made.set(key, value);
    value.catch(() => made.delete(key));
    return value;
  };
}

/** A module grows quicker as it is used, so those of the site are kept. A cell's is compiled by its worker, and goes with that. */
const siteModule = remembering(async (path) => WebAssembly.compile(await readFile(path)));
const scriptAddress = remembering(async (path) => URL.createObjectURL(new Blob([await readFile(path)], { type: "text/javascript" })));

/**
 * The one for tools lasts, since a new one would have to unpack every package again.
 * @type {{ forTools?: Worker, fresh?: Worker }}
 */
const idleWorkers = {};

/** @param {boolean} [isTool] */
async function takeWorker(isTool) {
  const script = await scriptAddress("/site/process.js");
  const kind = isTool ? "forTools" : "fresh";
  const worker = idleWorkers[kind] ?? new Worker(script);
  idleWorkers[kind] = undefined;
  return worker;
}

/** The next cell need not wait for its worker to start. */
async function readyFreshWorker() {
  const script = await scriptAddress("/site/process.js");
  idleWorkers.fresh ??= new Worker(script);
}

/** WebAssembly never gives memory back, so what has grown past this many bytes is replaced during a pause of this length. */
const usualMemory = 50_000_000;
const pauseLength = 3000;
let toolsIdle = 0;

/** @param {Worker} worker */
function keepForTools(worker) {
  idleWorkers.forTools?.terminate(); // there are two only if the kernel has crashed during a build
  idleWorkers.forTools = worker;
  clearTimeout(toolsIdle);
  toolsIdle = setTimeout(() => idleWorkers.forTools?.postMessage({ pause: true }), pauseLength);
}

/** @type {Worker | undefined} */
let lastCellsWorker;

/**
 * Chromium does not compile a program again while any worker has it, and the next cell often has the same.
 * @param {Worker} worker
 */
function keepUntilNextCell(worker) {
  lastCellsWorker?.terminate();
  lastCellsWorker = worker;
}

class Process {
  /**
   * What it writes, and last of all how it ended.
   * @type {Queue<Output>}
   */
  output = new Queue();
  life = new AbortController();
  /** @type {Promise<string>} */
  ended = new Promise((resolve) => this.life.signal.addEventListener("abort", () => resolve(this.life.signal.reason)));
  /** @type {Worker | undefined} */
  worker;
  /** The bytes that it has grown to. */
  memory = 0;

  /**
   * @param {Command} command
   * @param {Record<string, (...args: any[]) => unknown>} ownCalls
   */
  constructor(command, ownCalls = {}) {
    this.command = command;
    this.calls = { ...callsOf(this), ...ownCalls };
    this.started = this.start().catch((problem) => this.end(problem.message));
  }

  async start() {
    const { program } = this.command;
    const module = scratch.program(program) ?? (await siteModule(program));
    const worker = await takeWorker(this.command.isTool);
    if (this.life.signal.aborted) return worker.terminate();
    this.worker = worker;
    worker.onmessage = ({ data }) => this.answer(data);
    worker.onerror = ({ message }) => this.end(message);
    worker.postMessage({ start: { ...this.command, module } });
  }

  /** @param {{ id?: number, call: string, args: any[] }} question */
  async answer({ id, call, args }) {
    try {
      /** @type {any} */
      const result = await this.calls[call](...args);
      if (id) this.worker?.postMessage({ id, result }, buffersOf(result?.bytes ?? result));
    } catch (problem) {
      const { message, code } = /** @type {Error & { code?: string }} */ (problem);
      this.worker?.postMessage({ id, problem: { message, code } });
    }
  }

  /** @param {string} status */
  exit(status) {
    const { isTool } = this.command;
    const isWorthKeeping = isTool ? !status.includes("memory") : this.memory <= usualMemory;
    if (this.worker && isWorthKeeping) {
      this.worker.onmessage = null;
      if (isTool) keepForTools(this.worker);
      else keepUntilNextCell(this.worker);
      this.worker = undefined;
    }
    this.end(status);
    readyFreshWorker();
  }

  /** @param {string} status */
  end(status) {
    if (this.life.signal.aborted) return;
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.output.put({ stream: "exit", bytes: new TextEncoder().encode(status) });
    this.life.abort(status);
  }
}

/**
 * Bytes that go to a worker are moved there. A copy that stayed here would wait long for the page's collector.
 * @param {unknown} value
 */
const buffersOf = (value) => (value instanceof Uint8Array ? [value.buffer] : []);

/** @param {...(Uint8Array | string)} pieces */
function join(...pieces) {
  const arrays = pieces.map((piece) => (typeof piece === "string" ? new TextEncoder().encode(piece) : piece));
  const whole = new Uint8Array(arrays.reduce((size, array) => size + array.length, 0));
  let at = 0;
  for (const array of arrays) {
    whole.set(array, at);
    at += array.length;
  }
  return whole;
}
