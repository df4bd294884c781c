// The service worker, which keeps one build of the site for use without a network.

declare const self: ServiceWorkerGlobalScope;
/** The bundler gives these: a hash of the build, the files that a first game needs, and the others. */
declare const BUILD: { hash: string; first: string[]; rest: string[] };

const PREFIX = `damier ${self.registration.scope} `;
const CACHE = PREFIX + BUILD.hash;

async function keep(files: string[]): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const file of files) {
    // The browser's own cache spares a second download, once the server has called its copy current.
    if (!(await cache.match(file))) await cache.add(new Request(file, { cache: "no-cache" }));
  }
}

async function dropOtherBuilds(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

async function answer(request: Request): Promise<Response> {
  const url = new URL(request.url);
  if (url.pathname.endsWith("/")) url.pathname += "index.html";
  return (await caches.match(url, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

// A new build takes over when the last tab of the old one has closed, so it must bring all with it.
self.addEventListener("install", (event) => {
  event.waitUntil(keep(self.registration.active ? [...BUILD.first, ...BUILD.rest] : BUILD.first));
});
self.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds().then(() => self.clients.claim())));
self.addEventListener("message", (event) => event.waitUntil(keep(BUILD.rest)));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(self.registration.scope)) {
    event.respondWith(answer(event.request));
  }
});

export {};
