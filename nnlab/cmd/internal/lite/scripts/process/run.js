/** A tablet would close the whole tab before WebAssembly's own limit of 4 GB is reached. */
const mostMemory = 1_000_000_000;

/** @type {WebAssembly.Memory | undefined} */
let toolMemory;

/** New memory takes no room until it is used, and asking for so much has the browser collect the old. */
function renewToolMemory() {
  toolMemory = new WebAssembly.Memory({ initial: 1800 }); // pages of 64 kB, as many as a usual link takes
}

function clearedToolMemory() {
  if (toolMemory) new Uint8Array(toolMemory.buffer).fill(0);
  else renewToolMemory();
  return toolMemory;
}

/**
 * Runs a Go program, and says how it ended: "" if all went well.
 * @param {Start} start
 * @returns {Promise<string>}
 */
async function run({ module, args, env, folder, isTool }) {
  workingFolder = folder;
  openFiles.clear();
  const go = Object.assign(new Go(), { argv: args, env });
  /** @type {(status: string) => void} */
  let end = () => {};
  /** @type {Promise<string>} */
  const ended = new Promise((resolve) => (end = resolve));
  /** @param {any} problem */
  const crash = (problem) => end(/stack|recursion/i.test(problem.message) ? "stack overflow" : problem.message);
  go.exit = (code) => end(code === 0 ? "" : `exit status ${code}`);

  const resume = go._resume.bind(go);
  go._resume = () => {
    try {
      resume();
    } catch (problem) {
      crash(problem);
    }
  };
  const afterGrowing = go.importObject.gojs["runtime.resetMemoryDataView"];
  go.importObject.gojs["runtime.resetMemoryDataView"] = (stack) => {
    afterGrowing(stack);
    if (go.mem.byteLength > mostMemory) throw new Error("out of memory");
    tell("grew", go.mem.byteLength);
  };
  // As under Node, an empty event has Go report that all its goroutines are asleep.
  const watch = setInterval(() => {
    if (!go.mem || unanswered.size > 0 || go._scheduledTimeouts.size > 0) return;
    go._pendingEvent = { id: 0 };
    go._resume();
  }, 250);

  try {
    if (isTool) Object.assign(go.importObject.gojs, { memory: clearedToolMemory() });
    const compiled = module instanceof Blob ? await WebAssembly.compile(await module.arrayBuffer()) : module;
    Object.assign(globalThis, { compiled }); // holds it after the run, for the page's keepUntilNextCell
    const instance = await WebAssembly.instantiate(compiled, go.importObject);
    go.run(instance).catch(crash);
  } catch {
    end("out of memory"); // nothing else keeps a compiled module from starting
  }
  const status = await ended;
  clearInterval(watch);
  for (const timeout of go._scheduledTimeouts.values()) clearTimeout(timeout);
  return handOver().then(
    () => status,
    (problem) => problem.message,
  );
}
