// The site's files are fetched when they are first needed, and then stay in the browser.

const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
/** @type {Site} */
const site = config.nnlab;
/** The site's own address, which keeps two courses on one host apart. */
const home = new URL(config.baseUrl, location.href).href;

/** Plain HTTP has none. The service worker uses it too. */
const browserCache = globalThis.caches?.open(`nnlab ${home}`).catch(() => undefined);

/** @type {Map<string, Promise<Blob>>} */
const downloads = new Map();
/** @type {Set<string>} */
const failedBefore = new Set();
const progress = { files: 0, bytes: 0, received: 0 };

const longestSilence = 30_000;
let connection = new AbortController();
let silence = 0;

/** @param {number} bytes */
function noteReceived(bytes) {
  progress.received += bytes;
  if (progress.files === 0) Object.assign(progress, { bytes: 0, received: 0 });
  showProgress(progress.received, progress.bytes);
  clearTimeout(silence);
  silence = setTimeout(() => {
    connection.abort();
    connection = new AbortController();
  }, longestSilence);
}

/** @param {Part} part */
async function fetchPart({ address, packed }) {
  progress.files++;
  progress.bytes += packed;
  noteReceived(0);
  const counter = new TransformStream({
    transform(chunk, next) {
      noteReceived(chunk.length);
      next.enqueue(chunk);
    },
  });
  const cache = failedBefore.has(address) ? "reload" : "force-cache";
  const response = await fetch(home + address, { cache, signal: connection.signal }).catch(() => undefined);
  const blob = await new Response(response?.body?.pipeThrough(counter)).blob().catch(() => undefined);
  progress.files--;
  noteReceived(0);
  if (response?.status === 404) throw new Error("the course has been published anew: reload this page, and your work will still be there");
  if (blob?.size !== packed) throw new Error("a part of the course could not be downloaded: check your connection, and try again");
  return blob;
}

/** @param {Part} part */
async function cachedOrFetched(part) {
  const cache = await browserCache;
  const cached = failedBefore.has(part.address) ? undefined : await cache?.match(home + part.address);
  if (cached) return cached.blob();
  const blob = await fetchPart(part);
  await cache?.put(home + part.address, new Response(blob)).catch(() => {}); // a full store only costs the next visit a download
  return blob;
}

/** @param {Part} part */
function distrust({ address }) {
  downloads.delete(address);
  failedBefore.add(address);
}

/** @param {Part} part */
function download(part) {
  let blob = downloads.get(part.address);
  if (!blob) {
    blob = cachedOrFetched(part);
    blob.catch(() => distrust(part));
    downloads.set(part.address, blob);
  }
  return blob;
}

/** @param {Part} part */
async function unpack(part) {
  const blob = await download(part);
  try {
    return new Uint8Array(await new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  } catch {
    distrust(part);
    throw new Error("a part of the course arrived damaged: try again");
  }
}
