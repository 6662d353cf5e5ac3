// The extension as JupyterLite loads it. It takes JupyterLab's modules from the page, so it needs no bundler.

const sharedModules = {
  lite: "@jupyterlite/services",
  services: "@jupyterlab/services",
  apputils: "@jupyterlab/apputils",
  signaling: "@lumino/signaling",
  widgets: "@lumino/widgets",
};

/** Outputs would ask a server for their scripts. They find this promise in place, and cannot replace it. */
function loadLiveFigures() {
  const value = new Promise((onload) => document.head.append(element("script", { src: `${home}${site.live}/nnlab.js`, onload })));
  Object.defineProperty(window, "nnlabLoading", { value });
}

/**
 * @param {Lab} lab
 * @param {Lab} app
 * @param {Lab} specs
 * @param {Lab} client
 */
function addKernel(lab, app, specs, client) {
  const spec = { name: "nnlab", display_name: "Go (nnlab)", language: "go", argv: [], resources: {} };
  specs.register({ spec, create: async (/** @type {Lab} */ options) => newKernel(lab, options) });
  // JupyterLite does not tell a kernel that ■ was pressed.
  client.interrupt = async (/** @type {string} */ id) => kernels.get(id)?.stop();
  // It would also give one kernel to two notebooks that have the same name in different folders.
  const { sessions } = app.serviceManager;
  const startSession = sessions.startNew.bind(sessions);
  sessions.startNew = (/** @type {Lab} */ model, /** @type {Lab} */ options) => startSession({ ...model, name: model.path }, options);
  app.docRegistry.addWidgetExtension("Notebook", { createNew: buildAhead });
}

/** @param {Lab} app */
function addSaving(app) {
  for (const factory of ["Notebook", "Editor"]) {
    app.docRegistry.addWidgetExtension(factory, {
      createNew: (/** @type {Lab} */ _, /** @type {Lab} */ context) => saveAsItChanges(context),
    });
  }
  document.addEventListener("visibilitychange", saveAll);
}

/** JupyterLite takes this out of the address as it starts. */
const linkedNotebook = new URLSearchParams(location.search).get("path");

/** JupyterLab would also reopen every lesson of earlier visits, each with its figures and its kernel. */
function openLinkedNotebookAlone() {
  const address = new URL(location.href);
  address.search += "&reset";
  history.replaceState(history.state, "", address);
}

/**
 * JupyterLite ends by showing the linked notebook in the list of files. On a tablet the lesson needs that room.
 * @param {Lab} app
 */
function foldFilesAway(app) {
  const onCommand = async (/** @type {Lab} */ _, /** @type {Lab} */ { id, result }) => {
    if (id !== "docmanager:show-in-file-browser") return;
    app.commands.commandExecuted.disconnect(onCommand);
    await result;
    app.shell.collapseLeft();
  };
  app.commands.commandExecuted.connect(onCommand);
}

/**
 * For its Back button a browser keeps the lessons that were left, each with its workers and most of a gigabyte.
 * It drops such a page when a message is sent to it. Those in other tabs stay.
 */
function dropLeftLessons() {
  const lessons = new BroadcastChannel("nnlab lessons");
  lessons.onmessage = () => {}; // only a page that listens is dropped
  lessons.postMessage("another has opened");
}

/** @param {Lab} lab */
function pluginsFor(lab) {
  const drive = { id: "nnlab:drive", autoStart: true, provides: lab.services.IDefaultDrive, activate: () => new Drive(lab) };
  const course = {
    id: "nnlab:course",
    autoStart: true,
    requires: [lab.lite.IKernelSpecs, lab.lite.IKernelClient],
    activate(/** @type {Lab} */ app, /** @type {Lab} */ specs, /** @type {Lab} */ client) {
      addKernel(lab, app, specs, client);
      addSaving(app);
      addBar(lab, app);
      loadLiveFigures();
      if (linkedNotebook && innerWidth < 900) foldFilesAway(app);
      startServiceWorker().catch((problem) => console.warn("This course will not work offline:", problem));
    },
  };
  return [drive, course];
}

dropLeftLessons();
if (linkedNotebook) openLinkedNotebookAlone();

/** @type {Lab} */
let sharedScope;
window._JUPYTERLAB ??= {};
window._JUPYTERLAB.nnlab = {
  init(/** @type {Lab} */ scope) {
    sharedScope = scope;
  },
  async get() {
    /** @type {Lab} */
    const lab = {};
    for (const [name, module] of Object.entries(sharedModules)) {
      /** @type {Lab[]} */
      const [version] = Object.values(sharedScope[module]);
      const load = await version.get();
      lab[name] = load();
    }
    return () => pluginsFor(lab);
  },
};
