// What tests and the benchmark do in the lab of a published site. It is an expression, which makes window.lab.
Object.assign(window, {
  lab: {
    /** @returns {any} */
    get app() {
      return /** @type {any} */ (window).jupyterapp;
    },
    get panel() {
      return this.app?.shell.currentWidget;
    },
    get kernel() {
      return this.panel?.sessionContext?.session?.kernel;
    },
    /** @param {string} path of the notebook that must be in front */
    isReady(path) {
      const front = [...(this.app?.shell.widgets("main") ?? [])].find((widget) => widget.isVisible);
      front?.node.dispatchEvent(new FocusEvent("focus")); // by which JupyterLab knows it, and which a headless tab may lack
      return this.kernel?.status === "idle" && this.panel.context.isReady && this.panel.context.path === path;
    },

    /**
     * Runs code on a kernel, and returns its outputs as a notebook would hold them.
     * @param {string} code
     * @param {{ kernel?: any, cellId?: string, stopAt?: string }} options ■ is pressed once an output holds stopAt
     */
    async execute(code, { kernel, cellId, stopAt } = {}) {
      kernel ??= this.kernel;
      /** @type {any[]} */
      const outputs = [];
      const future = kernel.requestExecute({ code }, true, { cellId });
      future.onIOPub = (/** @type {any} */ { header: { msg_type }, content }) => {
        const id = content.transient?.display_id;
        if (msg_type === "update_display_data") Object.assign(outputs.find((o) => o.transient?.display_id === id) ?? {}, content);
        if (["stream", "display_data", "error"].includes(msg_type)) outputs.push({ output_type: msg_type, ...content });
        if (stopAt && JSON.stringify(content).includes(stopAt)) kernel.interrupt();
      };
      await future.done;
      return outputs;
    },

    /**
     * Runs a notebook's cells on a new kernel, all asked for at once, without showing it.
     * @param {string} path
     * @param {string} folder in which it works
     */
    async runUnseen(path, folder) {
      const { contents, sessions } = this.app.serviceManager;
      const { content: notebook } = await contents.get(path);
      await contents.save(folder, { type: "directory" });
      const session = await sessions.startNew({ path: `${folder}/unseen.ipynb`, type: "notebook", kernel: { name: "nnlab" } });
      await session.kernel.info;
      const code = notebook.cells.filter((/** @type {any} */ cell) => cell.cell_type === "code");
      await Promise.all(
        code.map(async (/** @type {any} */ cell) => {
          cell.outputs = await this.execute([cell.source].flat().join(""), { kernel: session.kernel, cellId: cell.id });
        }),
      );
      await session.shutdown();
      return notebook;
    },

    async runAll() {
      await this.app.commands.execute("notebook:run-all-cells");
      return this.panel.model.toJSON();
    },

    /**
     * Adds a cell at the end of the notebook, runs it, and returns the text under it.
     * @param {string} source
     */
    async addAndRun(source) {
      this.panel.model.sharedModel.addCell({ cell_type: "code", source });
      this.panel.content.activeCellIndex = this.panel.model.cells.length - 1;
      this.panel.content.deselectAll();
      await this.panel.content.scrollToItem(this.panel.content.activeCellIndex);
      await this.app.commands.execute("notebook:run-cell");
      return this.panel.content.activeCell.model.toJSON().outputs;
    },

    /**
     * Chooses a file, as in the dialog of a button for uploading.
     * @param {HTMLInputElement} input
     * @param {string} name
     * @param {string} base64
     */
    choose(input, name, base64) {
      const chosen = new DataTransfer();
      chosen.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      input.files = chosen.files;
      input.dispatchEvent(new Event("change"));
    },

    /**
     * Returns what a link leads to, in base64.
     * @param {string} address
     */
    async fetch(address) {
      const reader = new FileReader();
      reader.readAsDataURL(await (await fetch(address)).blob());
      await new Promise((resolve) => reader.addEventListener("loadend", resolve));
      return String(reader.result).split(",")[1];
    },

    /**
     * Does something that starts a download, and returns that file in base64.
     * @param {() => void} act
     */
    download(act) {
      return new Promise((resolve) => {
        const { click } = HTMLElement.prototype;
        const fetchIt = this.fetch;
        HTMLAnchorElement.prototype.click = function () {
          HTMLAnchorElement.prototype.click = click;
          resolve(fetchIt(this.href));
        };
        act();
      });
    },

    /** @param {string} label */
    press(label) {
      [...document.querySelectorAll("button")].findLast((button) => button.textContent === label)?.click();
    },
    get dialog() {
      return document.querySelector(".jp-Dialog")?.textContent ?? "";
    },
  },
}).origin;
