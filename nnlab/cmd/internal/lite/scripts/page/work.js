// Keeping the student's work: saving as they go, and taking it to another browser.

/**
 * The documents that are open.
 * @type {Set<Lab>}
 */
const documents = new Set();

/** JupyterLab tells the student of a failure itself. */
const saveAll = () => Promise.allSettled([...documents].filter(isChanged).map((context) => context.save()));

/** @param {Lab} context */
const isChanged = (context) => context.isReady && !context.isDisposed && context.model.dirty && !context.model.readOnly;

/**
 * JupyterLab's own autosave would repeat a failure's message every few seconds. This waits for a change.
 * @param {Lab} context of a document
 */
function saveAsItChanges(context) {
  if (documents.has(context)) return;
  documents.add(context);
  context.disposed.connect(() => documents.delete(context));
  let changes = 0;
  let isSaving = false;
  context.model.contentChanged.connect(async () => {
    changes++;
    if (isSaving) return;
    isSaving = true;
    for (let saved = 0; saved !== changes; ) {
      await new Promise((resolve) => setTimeout(resolve, 1000));
      // What is typed during a save is not in it, though JupyterLab then calls the document saved.
      const isOwed = isChanged(context) || (saved > 0 && !context.isDisposed);
      saved = changes;
      if (isOwed) await context.save().then(askForLastingStorage, () => (saved = changes));
    }
    isSaving = false;
  });
}

/** @type {Promise<boolean> | undefined} */
let isLasting;

function askForLastingStorage() {
  isLasting ??= navigator.storage?.persist?.().catch(() => false);
  isLasting?.then(showWhereWorkIs);
}

/**
 * Runs the nnlab program, and returns what it printed.
 * @param {...string} args
 */
async function runNnlab(...args) {
  const process = new Process(nnlabCommand("nnlab", ...args), { caughtUp() {} });
  const status = await process.ended;
  const printed = process.output.items.filter(({ stream }) => stream !== "exit");
  const said = new TextDecoder().decode(join(...printed.map(({ bytes }) => bytes))).trim();
  if (status) throw new Error(said || status);
  return said;
}

const workArchive = "/tmp/work.zip";

/** Returns what the student should know, if anything. */
async function downloadWork() {
  // These are not saved first, since the store may be full.
  for (const context of [...documents].filter(isChanged))
    unsaved.set(inWork(context.path), new TextEncoder().encode(context.model.toString()));
  const said = await runNnlab("pack", workArchive).finally(() => unsaved.clear());
  const href = URL.createObjectURL(new Blob([await readFile(workArchive)], { type: "application/zip" }));
  await removeAll(workArchive);
  Object.assign(document.createElement("a"), { href, download: `nnlab-work-${new Date().toLocaleDateString("sv")}.zip` }).click();
  return said;
}

/** @param {File} file */
async function restoreWork(file) {
  await saveAll();
  await writeFile(workArchive, new Uint8Array(await file.arrayBuffer()));
  const said = await runNnlab("restore", workArchive).finally(() => removeAll(workArchive));
  for (const context of documents) {
    if ((await modelOf(context.path)).hash !== context.contentsModel?.hash) await context.revert();
  }
  askForLastingStorage();
  return said;
}

async function removeWork() {
  for (const context of documents) context.dispose();
  await databaseStore.apply((await databaseStore.paths()).map((path) => ({ path })));
  location.href = home;
}
