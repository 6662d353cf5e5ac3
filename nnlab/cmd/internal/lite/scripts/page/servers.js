// The nnlab program in its two lasting roles.

/** The nnlab program, kept running to answer requests. If it has ended, the next request starts it again. */
class Server {
  /** @type {Queue<{ id: number, request: Uint8Array<ArrayBuffer> | string }>} */
  requests = new Queue();
  /** @type {Map<number, { resolve(answer: Uint8Array): void, reject(problem: Error): void }>} */
  waiting = new Map();
  lastRequest = 0;
  /** @type {Process | undefined} */
  process;

  /**
   * @param {Command} command
   * @param {Record<string, (...args: any[]) => unknown>} calls
   */
  constructor(command, calls) {
    this.command = command;
    this.calls = calls;
  }

  start() {
    if (this.process && !this.process.life.signal.aborted) return this.process;
    const requests = new Queue();
    this.requests = requests;
    this.process = new Process(this.command, {
      ...this.calls,
      nextRequest: () => requests.take().then(([{ id, request }]) => join(`${id}\n`, request)),
      answerRequest: (id, answer) => this.waiting.get(Number(id))?.resolve(answer),
    });
    const { signal } = this.process.life;
    signal.addEventListener("abort", () => {
      for (const { reject } of this.waiting.values()) reject(new Error(signal.reason));
    });
    return this.process;
  }

  /**
   * @param {Uint8Array<ArrayBuffer> | string} request
   * @returns {Promise<Uint8Array>}
   */
  ask(request) {
    this.start();
    this.lastRequest++;
    const id = this.lastRequest;
    this.requests.put({ id, request });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject })).finally(() => this.waiting.delete(id));
  }
}

/**
 * @param {"first" | "nnlab"} program the small one, or the full one
 * @param {...string} args
 * @returns {Command}
 */
function nnlabCommand(program, ...args) {
  return { program: `/site/${program}`, args: ["nnlab", ...args], env: { HOME: "/home" }, folder: "/work" };
}

const goKernel = new Server(nnlabCommand("first", "kernel"), {
  publish: (id, kind, content) => publishers.get(id)?.(kind, JSON.parse(content)),
  print: (_, bytes) => console.warn(new TextDecoder().decode(bytes)),
  caughtUp() {},
});

/** @type {Server["calls"]} */
const backendCalls = {
  print: (stream, bytes) => servedCell?.output.put({ stream, bytes }),
  caughtUp() {},
  typeset,
};
const smallBackend = new Server(nnlabCommand("first", "backend"), backendCalls);
const fullBackend = new Server(nnlabCommand("nnlab", "backend"), backendCalls);
