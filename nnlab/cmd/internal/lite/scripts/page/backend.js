// The backend draws, loads and saves for the cells, one job at a time.

/** @type {Process | undefined} */
let servedCell;
/** @type {Promise<unknown>} */
let lastJob = Promise.resolve();

/**
 * @param {Process} cell
 * @param {Uint8Array<ArrayBuffer>} request
 */
async function doJob(cell, request) {
  const job = lastJob.then(async () => {
    cell.life.signal.throwIfAborted();
    const stop = () => backend.process?.end("its cell has ended");
    cell.life.signal.addEventListener("abort", stop);
    servedCell = cell;
    const reply = await askBackend(request).finally(() => cell.life.signal.removeEventListener("abort", stop));
    // What a job this large leaves behind could make the next run out of memory, so this cannot wait for a pause.
    if (request.length + reply.length > 5_000_000) backend.process?.end("it has grown large");
    return reply;
  });
  lastJob = job.catch(() => {}).then(renewBackendInPause);
  const reply = await job;
  await caughtUp(cell);
  return reply;
}

let backendIdle = 0;

function renewBackendInPause() {
  clearTimeout(backendIdle);
  backendIdle = setTimeout(() => {
    lastJob = lastJob.then(renewGrownBackend);
  }, pauseLength);
}

function renewGrownBackend() {
  if (!backend.process || backend.process.memory <= usualMemory.backend) return;
  backend.process.end("it has grown large");
  backend.start();
}

/**
 * The first job that the small program lacks has the full one take its place.
 * @param {Uint8Array<ArrayBuffer>} request
 */
async function askBackend(request) {
  const reply = await backend.ask(request);
  if (reply.length > 0) return reply;
  startFullBackend();
  return backend.ask(request);
}

function startFullBackend() {
  const full = nnlabCommand("nnlab", "backend");
  if (backend.command.program !== full.program) backend.process?.end("it lacks some jobs");
  backend.command = full;
  backend.start();
}

/** Starting it takes a second, which is better spent while the student reads. */
function startFullBackendBetweenJobs() {
  lastJob = lastJob.then(startFullBackend);
}

/**
 * Runs pandoc or typst on the files in a folder. The answer is a line of JSON, and then what it made.
 * @param {string} folder
 * @param {...string} args
 */
async function typeset(folder, ...args) {
  const { signal } = backend.start().life;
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
