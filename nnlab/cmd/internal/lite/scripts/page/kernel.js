// The kernel as JupyterLite sees it. One Go program does the work for all notebooks.

/**
 * For each request that is being answered, what sends its outputs to the notebook.
 * @type {Map<string, (kind: string, content: object) => void>}
 */
const publishers = new Map();

/** @type {Map<string, Lab>} */
const kernels = new Map();
let hasShown = false;

/** @param {string} kind */
function noteOutput(kind) {
  if (kind !== "display_data" || hasShown) return;
  hasShown = true;
  whenIdle(5000, stockUp);
}

/**
 * @param {number} interval the milliseconds between looks at the kernels
 * @param {() => unknown} task
 */
function whenIdle(interval, task) {
  setTimeout(() => ([...kernels.values()].every((kernel) => kernel.isIdle) ? task() : whenIdle(interval, task)), interval);
}

/**
 * @param {Lab} lab
 * @param {Lab} options
 */
function newKernel(lab, options) {
  const { KernelMessage } = lab.services;
  const answeredInGo = ["execute_request", "complete_request", "inspect_request"];
  /** A restarted kernel has the same id. */
  const name = `${options.id}-${Date.now()}`;
  /**
   * The requests that have not been answered. The first is being worked on.
   * @type {Lab[]}
   */
  const queue = [];
  let stopping = new AbortController();
  /** @type {Process | undefined} */
  let knownTo;

  /**
   * @param {string} kind
   * @param {object} fields
   */
  const askGo = async (kind, fields = {}) =>
    JSON.parse(
      new TextDecoder().decode(await goKernel.ask(JSON.stringify({ kernel: name, folder: inWork(options.location), kind, ...fields }))),
    );

  /**
   * @param {Lab} cause
   * @param {string} channel
   * @param {string} msgType
   * @param {object} content
   */
  function send({ header }, channel, msgType, content) {
    if (kernel.isDisposed) return;
    options.sendMessage(KernelMessage.createMessage({ channel, msgType, content, session: header.session, parentHeader: header }));
  }

  /**
   * @param {Lab} request
   * @param {string} sentence
   */
  function failure(request, sentence) {
    const error = { ename: "Error", evalue: sentence, traceback: [`\x1b[1m${sentence}\x1b[0m`] };
    if (request.header.msg_type === "execute_request") send(request, "iopub", "error", error);
    return { status: "error", execution_count: null, ...error };
  }

  /** @param {Lab} request */
  async function replyTo(request) {
    const { header, content, metadata } = request;
    if (request.isDropped) return { status: "abort", execution_count: null };
    const stopped = new Promise((resolve) => stopping.signal.addEventListener("abort", resolve));
    const process = goKernel.start();
    await Promise.race([process.started, stopped]);
    if (request.isDropped) return failure(request, "the cell was interrupted before it began");
    if (process.life.signal.aborted) return failure(request, process.life.signal.reason);
    const died = !!knownTo && knownTo !== process;
    knownTo = process;
    if (queue.length > 1) prepareWaiting();
    publishers.set(header.msg_id, (kind, output) => {
      noteOutput(kind);
      send(request, "iopub", kind, output);
    });
    return askGo(header.msg_type, { id: header.msg_id, content, metadata, died })
      .catch((problem) => failure(request, `the kernel has stopped (${problem.message}): run the cell again`))
      .finally(() => publishers.delete(header.msg_id));
  }

  function prepareWaiting() {
    const next = toForesee(queue, 12);
    kernel.prepare(next.map(({ metadata, content }) => ({ id: metadata.cellId, code: content.code })));
  }

  async function work() {
    for (; queue.length > 0; queue.shift()) {
      const [request] = queue;
      send(request, "iopub", "status", { execution_state: "busy" });
      const reply = await replyTo(request);
      send(request, "shell", request.header.msg_type.replace("request", "reply"), reply);
      send(request, "iopub", "status", { execution_state: "idle" });
    }
  }

  class Kernel extends lab.lite.BaseKernel {
    /** @param {Lab} message */
    async handleMessage(message) {
      if (!answeredInGo.includes(message.header.msg_type)) return super.handleMessage(message);
      queue.push(message);
      if (queue.length === 1) work();
    }

    /**
     * Has these cells built, as if they were to run next.
     * @param {{ id: string, code: string }[]} cells
     */
    prepare(cells) {
      askGo("prepare", { cells }).catch(() => {}); // running the cell tells what is wrong
    }

    get isIdle() {
      return queue.length === 0;
    }

    /** Ends the running cell, and drops those that wait. */
    stop() {
      for (const request of queue) request.isDropped = true;
      stopping.abort();
      stopping = new AbortController();
      if (knownTo) askGo("stop").catch(() => {});
    }

    dispose() {
      this.stop();
      askGo("shut down").catch(() => {});
      kernels.delete(options.id);
      super.dispose();
    }

    async kernelInfoRequest() {
      const language_info = { name: "go", file_extension: ".go", mimetype: "text/x-go" };
      return { status: "ok", protocol_version: "5.3", implementation: "nnlab", banner: "", help_links: [], language_info };
    }

    async isCompleteRequest() {
      return { status: "unknown" };
    }

    async commOpen() {}
  }

  /** @type {Lab} */
  const kernel = new /** @type {Lab} */ (Kernel)(options);
  kernels.set(options.id, kernel);
  goKernel.start();
  smallBackend.start();
  return kernel;
}

const foreseen = new WeakSet();

/**
 * The kernel is shown many cells once, so that it can build several as one, and then only the next few.
 * @param {Lab[]} coming cells, or the requests to run them
 * @param {number} few
 */
function toForesee(coming, few) {
  const many = 60;
  const isFamiliar = coming.slice(0, few).every((cell) => foreseen.has(cell));
  const next = coming.slice(0, isFamiliar ? few : many);
  for (const cell of next) foreseen.add(cell);
  return next;
}

/**
 * The next cells are built while the student reads, or while the one before them runs.
 * @param {Lab} panel of a notebook
 */
function buildAhead(panel) {
  let pause = 0;
  function prepare() {
    const kernel = kernels.get(panel.sessionContext?.session?.kernel?.id);
    if (panel.isDisposed || !kernel?.isIdle) return;
    /** @type {Lab[]} */
    const next = panel.content.widgets.slice(panel.content.activeCellIndex).map((/** @type {Lab} */ cell) => cell.model);
    const code = next.filter((cell) => cell.type === "code");
    // The first figure must not wait for the packages of later cells.
    const cells = hasShown ? toForesee(code, 3) : code.slice(0, 2);
    kernel.prepare(cells.map((cell) => ({ id: cell.id, code: cell.sharedModel.getSource() })));
  }
  function prepareSoon() {
    clearTimeout(pause);
    pause = setTimeout(prepare, 300);
  }
  panel.content.activeCellChanged.connect(prepareSoon);
  panel.sessionContext.statusChanged.connect(prepare);
}
