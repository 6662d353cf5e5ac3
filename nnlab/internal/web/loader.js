// Every live output ends with this script. It is joined into one line, so keep
// comments on lines of their own. Outside Jupyter it does nothing.
{
  const output = document.currentScript?.parentElement;
  const config = document.getElementById("jupyter-config-data")?.textContent;
  if (config && output) {
    // JupyterHub refuses a bare fetch, but not a script tag. The time defeats the browser's cache.
    window.nnlabLoading ??= new Promise((onload) => {
      const src = `${JSON.parse(config).baseUrl}kernelspecs/nnlab/nnlab.js?${Date.now()}`;
      document.head.append(Object.assign(document.createElement("script"), { src, onload }));
    });
    window.nnlabLoading.then(() => window.nnlabLive.mount(output));
  }
}
