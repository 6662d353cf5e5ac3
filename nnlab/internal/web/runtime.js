// Loads assets and mounts widgets. A page may hold this script several times.
window.nnlabLive ??= (() => {
  /** @type {Map<string, NnlabWidget>} */
  const widgets = new Map();
  /** @type {Record<string, object>} */
  const assets = {};
  /** @type {Record<string, Promise<unknown>>} */
  const requests = {};
  /** @type {Record<string, string>} */
  const addresses = {};
  /** @type {WeakSet<HTMLElement>} */
  const started = new WeakSet();

  /** @param {string} name */
  async function available(name) {
    if (!assets[name] && addresses[name]) {
      requests[name] ??= new Promise((done) => {
        document.head.append(Object.assign(document.createElement("script"), { src: addresses[name], onload: done, onerror: done }));
      });
      await requests[name];
    }
    return name in assets;
  }

  /** @param {string} json */
  async function unpack(json) {
    const data = JSON.parse(json);
    if (!data?.deflated) return data;
    const bytes = Uint8Array.from(atob(data.deflated), (letter) => letter.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"))).json();
  }

  /** @param {HTMLElement} output */
  async function mount(output) {
    const { nnlabWidget = "", nnlabNeeds = "" } = output.dataset;
    const found = await Promise.all(nnlabNeeds.split(" ").filter(Boolean).map(available));
    const make = widgets.get(nnlabWidget);
    const data = output.querySelector(":scope > script")?.textContent;
    if (found.includes(false)) {
      window.nnlabLoading = undefined; // set-up may still be at work, so the next output asks again
      return;
    }
    if (!make || !data || started.has(output)) return;
    started.add(output);
    const still = /** @type {HTMLElement} */ (output.firstElementChild);
    const view = Object.assign(document.createElement("div"), { className: "nnlab-view tex2jax_ignore mathjax_ignore" });
    still.after(view);
    try {
      await make(view, await unpack(data), { assets, still });
      still.classList.add("nnlab-still");
      output.dataset.nnlabReady = "";
    } catch (problem) {
      view.remove();
      console.warn(`nnlab shows a picture in place of the ${nnlabWidget}:`, problem);
    }
  }

  function mountAll() {
    for (const output of document.querySelectorAll("[data-nnlab-widget]")) mount(/** @type {HTMLElement} */ (output));
  }
  document.addEventListener("DOMContentLoaded", mountAll);

  return {
    mount,
    widget: (name, make) => void widgets.set(name, make),
    define(name, css, run) {
      if (assets[name]) return;
      document.head.append(Object.assign(document.createElement("style"), { textContent: css }));
      assets[name] = {};
      run(assets[name], {});
      if (document.readyState !== "loading") setTimeout(mountAll);
    },
    serve(files) {
      const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
      for (const [name, file] of Object.entries(files)) addresses[name] = new URL(file, here).href;
      mountAll();
    },
  };
})();
