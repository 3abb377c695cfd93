// Keeps a copy of the site, so that it works offline.
//
// Each version has a folder and a cache of its own, and only `index.html` names the folder. So a
// tab never mixes versions: a new one takes over at the next load, and open tabs keep theirs.

/** @typedef {Event & {request: Request, waitUntil(work: Promise<unknown>): void, respondWith(response: Promise<Response>): void}} WorkerEvent */
/** @typedef {{skipWaiting(): Promise<void>, clients: {claim(): Promise<void>, matchAll(options: object): Promise<unknown[]>}}} Scope */

/** `web/build` fills this in. The solver's large files are kept only once they have been needed. */
const RELEASE = { version: "", files: [""] };

const scope = /** @type {Scope} */ (/** @type {unknown} */ (self));
const HOME = new URL(".", location.href).href;
const CACHE = HOME + RELEASE.version;

async function install() {
  const home = await fetch(HOME, { cache: "no-cache" });
  if (!(await home.clone().text()).includes(RELEASE.version)) {
    throw new Error("the host has only a part of this version so far");
  }
  const cache = await caches.open(CACHE);
  await cache.addAll(RELEASE.files);
  await cache.put(HOME, home);
  await scope.skipWaiting();
}

/** Drops the earlier versions, unless another tab may still be running one. */
async function tidy() {
  if ((await scope.clients.matchAll({ type: "window", includeUncontrolled: true })).length <= 1) {
    const names = await caches.keys();
    const earlier = names.slice(0, Math.max(names.indexOf(CACHE), 0));
    const own = earlier.filter((name) => name.replace(/[^/]*$/, "") === HOME);
    await Promise.all(own.map((name) => caches.delete(name)));
  }
}

/** @param {WorkerEvent} event */
async function answer(event) {
  const { request } = event;
  const url = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  const cache = await caches.open(CACHE);
  if (url === HOME) {
    return (await cache.match(HOME)) ?? fetch(request);
  }
  // A tab that asks for this runs this version, and is among the clients by now.
  url === `${CACHE}/main.js` && event.waitUntil(tidy());
  const kept = await caches.match(url);
  const response = kept ?? (await fetch(request));
  if (!kept && response.ok && url.startsWith(`${CACHE}/`)) {
    event.waitUntil(cache.put(url, response.clone()).catch(() => {}));
  }
  return response;
}

/** @type {(name: string, listener: (event: WorkerEvent) => void) => void} */
const on = (name, listener) =>
  addEventListener(name, (event) => listener(/** @type {WorkerEvent} */ (event)));
on("install", (event) => event.waitUntil(install()));
on("activate", (event) => event.waitUntil(scope.clients.claim()));
on("fetch", (event) => event.request.url.startsWith(HOME) && event.respondWith(answer(event)));
