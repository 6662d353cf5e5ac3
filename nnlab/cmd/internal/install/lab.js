// What the course changes in JupyterLab, in the local lab and on a published site.
{
  /** @type {any} */
  const page = window;

  /**
   * A double-click opens a text cell but gives it no cursor, so each letter of an answer would be a command to the notebook.
   * @param {string | null | undefined} paragraph that was clicked
   */
  const startEditing = async (paragraph) => {
    const { commands, shell } = page.jupyterapp;
    await commands.execute("notebook:enter-edit-mode");
    if (!paragraph?.startsWith("Double-click here")) return;
    // This is a lesson's prompt, in italics. Once it is selected, the answer takes its place.
    const { editor } = shell.currentWidget.content.activeCell;
    const prompt = `*${paragraph}*`;
    const line = editor.model.sharedModel.getSource().split("\n").indexOf(prompt);
    if (line >= 0) editor.setSelection({ start: { line, column: 0 }, end: { line, column: prompt.length } });
  };

  document.addEventListener(
    "dblclick",
    ({ target }) => {
      const isOnText = target instanceof Element && target.closest(".jp-MarkdownOutput") && !target.closest("button");
      if (isOnText) setTimeout(startEditing, 0, target.closest("p")?.textContent);
    },
    { capture: true }, // before JupyterLab takes the text out of the page
  );

  // JupyterLab loads only scripts that are extensions. This one needs no plugin.
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB["nnlab-lab"] = { init() {}, get: async () => () => [] };
}
