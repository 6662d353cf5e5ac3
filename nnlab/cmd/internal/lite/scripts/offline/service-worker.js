// Keeps the site's pages and scripts, so that a later visit is quick and works offline.
// The page itself keeps the large parts, whose names end in .bin.

/** @type {any} */
const worker = self;
/** @type {string} */
const home = worker.registration.scope;

/** Such a file never changes. Of any other the site is asked first, so that a visit starts from its latest publication. */
const namedByContent = /^(build|extensions|parts)\/(.*[./])?[0-9a-f]{7,}\b/;

/** @param {Request} request */
async function answer({ url, redirect }) {
  const key = url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const isLasting = namedByContent.test(key.slice(home.length));
  const cache = await caches.open(`nnlab ${home}`);
  const kept = await cache.match(key);
  if (kept && isLasting) return kept;
  const patience = kept && AbortSignal.timeout(5000);
  try {
    const response = await fetch(key, { cache: isLasting ? "force-cache" : "no-cache", redirect: "follow", signal: patience });
    if (response.status >= 500 && kept) return kept;
    // A page's relative links depend on its address, so the browser must follow a redirection itself.
    if (response.redirected && redirect !== "follow") return fetch(url, { redirect });
    if (response.ok) await cache.put(key, new Response(response.clone().body, response)).catch(() => {}); // the store may be full
    return response;
  } catch (problem) {
    if (kept) return kept;
    throw problem;
  }
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (/** @type {{ request: Request, respondWith(response: Promise<Response>): void }} */ event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(home) && !url.endsWith(".bin")) event.respondWith(answer(event.request));
});
