/**
 * This service worker stores all the files of one release, and serves them with or without a
 * network.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** A cache is named by its folder's address, since one host may have several of these sites. */
const CACHE = `${scope}${BUILT.folder}/`;

/** Stores the release. If any file is missing, this fails and the release before it stays. */
async function install() {
  const page = await fetch(`${scope}index.html`, { cache: "reload" });
  const text = await page.text();
  if (!text.includes(BUILT.folder)) throw new Error("index.html is of another release");
  const cache = await caches.open(CACHE);
  await cache.addAll(BUILT.files.map((name) => CACHE + name));
  await cache.put(scope, new Response(text, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

/**
 * Deletes the older releases, except one that an open tab has locked because it may need its worker
 * again.
 */
async function dropOldReleases() {
  const { held = [] } = await navigator.locks.query();
  const names = await caches.keys(); // the oldest first
  for (const name of names.slice(0, names.indexOf(CACHE))) {
    const inUse = held.some((lock) => lock.name === name);
    if (name.startsWith(`${scope}release-`) && !inUse) await caches.delete(name);
  }
}

/** @param {Request} request */
async function respond(request) {
  const isPage = [scope, `${scope}index.html`].includes(request.url.split(/[?#]/)[0]);
  const kept = isPage ? caches.match(scope, { cacheName: CACHE }) : caches.match(request.url);
  return (await kept) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(dropOldReleases()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
