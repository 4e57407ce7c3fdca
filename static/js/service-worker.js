// Lets the pad open with no network. It keeps only the shell, which holds no one's data, and always
// asks the network first. The server puts RELEASE, SHELL and FILES above this.

const CACHE = `fiftytwo-${RELEASE}`;
const PATIENCE_MS = 4000;
// A page that came from the cache gets its scripts there too, so that releases never mix.
const shellPages = new Set();

self.addEventListener("install", (event) => {
  const requests = [SHELL, ...FILES].map((url) => new Request(url, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith("fiftytwo-") && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (request.mode === "navigate") event.respondWith(pathname === "/" ? frontPage(event) : otherPage(request));
  else if (FILES.includes(pathname)) event.respondWith(file(event, pathname));
});

const cached = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

async function frontPage({ request, resultingClientId }) {
  const live = fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([live, late]).catch(() => null);
  if (response && response.status < 500) return response;
  const shell = await cached(SHELL);
  if (shell) shellPages.add(resultingClientId);
  return shell ?? live;
}

const otherPage = (request) => fetch(request).catch(() => Response.redirect("/?offline"));

async function file({ request, clientId }, path) {
  if (shellPages.has(clientId)) return (await cached(path)) ?? fetch(request);
  return fetch(request).catch(async () => (await cached(path)) ?? Response.error());
}
