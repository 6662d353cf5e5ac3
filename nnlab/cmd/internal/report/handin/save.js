// Presses Ctrl+S in JupyterLab or Notebook 7, which offer an output no other way to save.
{
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const save = () => {
    const notebook = script.closest(".jp-NotebookPanel");
    if (!notebook?.clientWidth || document.querySelector(".jp-Dialog")) return;
    const mac = /Mac/.test(navigator.platform);
    const press = { key: "s", code: "KeyS", keyCode: 83, ctrlKey: !mac, metaKey: mac, bubbles: true, cancelable: true };
    notebook.dispatchEvent(new KeyboardEvent("keydown", press));
  };
  // JupyterLab ignores the keys while it is still saving, and the end of the cell is a change too.
  const saveIfNeeded = () => {
    const running = script.closest(".jp-CodeCell")?.querySelector(".jp-InputPrompt")?.textContent?.includes("*");
    if (running || document.querySelector(".lm-TabBar-tab.jp-mod-current.jp-mod-dirty")) save();
  };
  // A saved output runs again whenever its notebook is opened, and must then do nothing.
  const key = `nnlab-saved-${script?.dataset.id}`;
  if (script && !localStorage.getItem(key)) {
    localStorage.setItem(key, "yes");
    setTimeout(save, 100);
    for (const delay of [1000, 3000, 10000, 30000, 60000]) setTimeout(saveIfNeeded, delay);
    // Only the browser knows which cells were edited after they ran.
    const stale = script.closest(".jp-NotebookPanel")?.querySelectorAll(".jp-CodeCell.jp-mod-dirty").length;
    if (stale) {
      const warning = `⚠ Cells changed since they last ran, whose outputs are old: ${stale}. Run them, and then this cell again.`;
      script.before(Object.assign(document.createElement("div"), { textContent: warning }));
    }
  }
}
