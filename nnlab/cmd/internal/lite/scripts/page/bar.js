// The bar at the top, which says where the work is and how far a download has come.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {...(Node | string)} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const whereWorkIs = element("span", { className: "nnlab-where" });
const readyOffline = element("span", { className: "nnlab-offline", hidden: true }, "✓ Works offline");
const downloaded = element("span", {});
const downloadMeter = element("progress", {});
const downloading = element("span", { className: "nnlab-progress", role: "status", hidden: true }, downloaded, downloadMeter);

/**
 * @param {number} received
 * @param {number} bytes
 */
function showProgress(received, bytes) {
  downloading.hidden = bytes < 300_000;
  downloaded.textContent = `Downloading: ${(received / 1e6).toFixed(1)} of ${(bytes / 1e6).toFixed(1)} MB`;
  downloadMeter.value = received / Math.max(bytes, 1);
}

/** @param {boolean} [isLasting] */
function showWhereWorkIs(isLasting) {
  whereWorkIs.textContent = isLasting
    ? "Your work is saved in this browser only."
    : "Your work is saved in this browser only, which may clear it.";
}

function showReadyOffline() {
  readyOffline.hidden = false;
}

const aboutWork = [
  "Your notebooks and files are saved as you type, in this browser on this device. They are sent nowhere, so no one can get them back for you.",
  "They are lost if you clear the browser's data or close a private window, and on shared computers that forget you when you log out. " +
    "A browser may also clear them when its disk is nearly full, and Safari does after seven days without a visit.",
  "So choose “Download all my work” whenever you stop. “Restore” brings that file back, here or in another browser.",
  "For a fresh copy of a lesson, rename yours in the list on the left.",
];

/**
 * @param {Lab} lab
 * @param {Lab} app
 */
function addBar(lab, app) {
  const { showDialog, showErrorMessage, Dialog } = lab.apputils;
  /**
   * @param {string} title
   * @param {string[]} paragraphs
   * @param {object[]} buttons
   */
  function say(title, paragraphs, buttons = [Dialog.okButton()]) {
    const node = element("div", { className: "nnlab-said" }, ...paragraphs.map((text) => element("p", {}, text)));
    return showDialog({ title, body: new lab.widgets.Widget({ node }), buttons });
  }
  /**
   * @param {string} title
   * @param {Promise<string>} work
   */
  const report = (title, work) =>
    work.then(
      (said) => said && say(title, said.split("\n")),
      (problem) => showErrorMessage("That did not work", problem),
    );

  async function explain() {
    const remove = Dialog.warnButton({ label: "Remove my work from this browser" });
    if ((await say("Where your work is", aboutWork, [remove, Dialog.okButton()])).button.label !== remove.label) return;
    const sure = await say("Remove all your work?", ["Only what you have downloaded will be left."], [remove, Dialog.cancelButton()]);
    if (sure.button.accept) await removeWork();
  }

  const chooser = element("input", { type: "file", accept: ".zip", hidden: true });
  chooser.addEventListener("change", () => {
    if (chooser.files?.length) report("Your work is back", restoreWork(chooser.files[0]));
    chooser.value = "";
  });
  const node = element(
    "div",
    { id: "nnlab-bar" },
    element("a", { href: home }, "Lessons"),
    whereWorkIs,
    readyOffline,
    downloading,
    element("button", { onclick: explain }, "Is it safe?"),
    element("button", { onclick: () => report("Your work is downloaded", downloadWork()) }, "Download all my work"),
    element("button", { onclick: () => chooser.click() }, "Restore"),
    chooser,
  );
  showWhereWorkIs();
  navigator.storage?.persisted?.().then(showWhereWorkIs);
  app.shell.add(new lab.widgets.Widget({ node }), "header");
}
