// Two backends work for the cells, one job at a time. The small one draws, and the full one loads and saves.

/** @type {Process | undefined} */
let servedCell;
/** @type {Promise<unknown>} */
let lastJob = Promise.resolve();

/**
 * A backend that lacks a job gives an empty reply.
 * @param {Process} cell
 * @param {Uint8Array<ArrayBuffer>} request
 */
async function doJob(cell, request) {
  const job = lastJob.then(async () => {
    const reply = await askBackend(smallBackend, cell, request);
    return reply.length > 0 ? reply : askBackend(fullBackend, cell, request);
  });
  lastJob = job.catch(() => {}).then(renewBackendsInPause);
  const reply = await job;
  await caughtUp(cell);
  return reply;
}

/**
 * @param {Server} backend
 * @param {Process} cell
 * @param {Uint8Array<ArrayBuffer>} request
 */
async function askBackend(backend, cell, request) {
  cell.life.signal.throwIfAborted();
  const stop = () => backend.process?.end("its cell has ended");
  cell.life.signal.addEventListener("abort", stop);
  servedCell = cell;
  const reply = await backend.ask(request).finally(() => cell.life.signal.removeEventListener("abort", stop));
  // What a job this large leaves behind could make the next run out of memory, so this cannot wait for a pause.
  if (request.length + reply.length > 5_000_000) backend.process?.end("it has grown large");
  return reply;
}

let backendsIdle = 0;

function renewBackendsInPause() {
  clearTimeout(backendsIdle);
  backendsIdle = setTimeout(() => {
    lastJob = lastJob.then(renewGrownBackends);
  }, pauseLength);
}

function renewGrownBackends() {
  for (const backend of [smallBackend, fullBackend]) {
    if (!backend.process || backend.process.memory <= usualMemory) continue;
    backend.process.end("it has grown large");
    backend.start();
  }
}

/**
 * Runs pandoc or typst on the files in a folder. The answer is a line of JSON, and then what it made.
 * @param {string} folder
 * @param {...string} args
 */
async function typeset(folder, ...args) {
  const { signal } = fullBackend.start().life;
  /** @type {Typesetting} */
  const job = { args, program: await readFile(`/site/${args[0]}`), files: {} };
  for (const source of args[0] === "typst" ? [folder, "/site/typst-fonts"] : [folder]) {
    for (const path of await pathsIn(source)) {
      if (!(await entryOf(path)).isFolder) job.files[path.slice(source.length + 1)] = await readFile(path);
    }
  }
  signal.throwIfAborted();
  const worker = new Worker(`${home}${site.typeset}/typeset.js`, { type: "module" });
  /** @type {Promise<Typeset>} */
  const done = new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => reject(new Error(`${args[0]} could not be started: check your connection, and try again`));
    signal.addEventListener("abort", reject);
  });
  worker.postMessage(job, [job.program.buffer]);
  const { out, remarks, failed } = await done.finally(() => worker.terminate());
  return join(`${JSON.stringify({ remarks, failed })}\n`, out);
}
