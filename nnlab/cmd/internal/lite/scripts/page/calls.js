// All that a program can ask of the page.

/**
 * The programs that the kernel has started.
 * @type {Map<string, Process>}
 */
const children = new Map();

/**
 * @param {Process} process
 * @returns {Record<string, (...args: any[]) => unknown>}
 */
function callsOf(process) {
  return {
    open: openFile,
    write: writeFile,
    writeProgram,
    stat: entryOf,
    list: namesIn,
    makeFolder,
    remove: removeOne,
    move,
    download: (...paths) => Promise.all(paths.map((path) => download(site.files[path]))).then(() => {}),

    print: (stream, bytes) => process.output.put({ stream, bytes }),
    caughtUp: () => caughtUp(process),
    grew(bytes) {
      process.memory = bytes;
    },
    exit: (status) => process.exit(status),
    job: (request) => doJob(process, request),

    start: (name, command) => void children.set(name, new Process(JSON.parse(command))),
    stop: (name) => children.get(name)?.end("signal: interrupt"),
    async read(name) {
      const { output } = /** @type {Process} */ (children.get(name));
      const taken = await output.take((first, other) => first.stream === other.stream && first.stream !== "shown");
      if (taken[0].stream === "exit") children.delete(name);
      return join(`${taken[0].stream}\n`, ...taken.map(({ bytes }) => bytes));
    },
  };
}

/** @param {Process} process */
const caughtUp = ({ output }) => output.until(() => output.items.length === 0);
