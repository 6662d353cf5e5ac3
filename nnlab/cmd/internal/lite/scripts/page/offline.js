// What lets a later visit do without the network.

/** The service worker keeps what passes through it, so what the page fetched before that is sent through it too. */
async function startServiceWorker() {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const inControl = workers.controller ?? new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
  const observer = new PerformanceObserver(async (list) => {
    await inControl;
    for (const { name, workerStart } of /** @type {PerformanceResourceTiming[]} */ (list.getEntries())) {
      if (!workerStart && name.startsWith(home) && !name.endsWith(".bin") && !sentThrough.has(name)) keep(name);
    }
  });
  observer.observe({ type: "resource", buffered: true });
  await workers.register(`${home}service-worker.js`);
}

/** @type {Set<string>} */
const sentThrough = new Set();

/** @param {string} address */
function keep(address) {
  sentThrough.add(address);
  fetch(address).catch(() => {}); // it is tried again on the next visit
}

/** Fetches the rest of what the lessons need, and drops what belonged to an earlier publication. */
async function stockUp() {
  const cache = await browserCache;
  if (!cache) return;
  const parts = Object.values(site.files);
  const current = [site.live, site.typeset, ...parts.map((part) => part.address)];
  for (const { url } of await cache.keys()) {
    if (url.startsWith(`${home}parts/`) && !current.some((address) => url.startsWith(home + address))) await cache.delete(url);
  }
  const scripts = site.liveScripts.map((name) => fetch(`${home}${site.live}/${name}`));
  const fetched = await Promise.allSettled([...scripts, ...parts.filter((part) => part.early).map(download)]);
  if (fetched.some(({ status }) => status === "rejected")) return;
  fullBackend.start(); // that takes a second, which is better spent while the student reads
  showReadyOffline();
}
