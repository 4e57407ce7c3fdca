// Lets the pad, its guides and the table open with no network. It keeps only pages that hold no one's data, and
// asks the network for them first. A file's address names its release, so a kept one is never stale.
// The server puts RELEASE, SHELL, TABLE, PRACTICE, NO_NETWORK, GUIDES, GAME, USUAL_RULES and FILES above this.

const CACHE = `fiftytwo-${RELEASE}`;
const PATIENCE_MS = 4000;

self.addEventListener("install", (event) => {
  const requests = [SHELL, TABLE, PRACTICE, NO_NETWORK, ...GUIDES, ...FILES];
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith("fiftytwo-") && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

// Only the default game's guides come with the shell. The pad asks for those of any other it opens.
self.addEventListener("message", (event) => {
  const urls = GUIDES.map((path) => `${path}?game=${event.data.keepGuidesOf}`);
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(urls)).catch(() => {}));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (request.mode === "navigate") event.respondWith(page(event, pathname, search));
  else if (FILES.includes(pathname)) event.respondWith(cached(pathname).then((kept) => kept ?? fetch(request)));
});

const cached = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

function page(event, path, search) {
  if (path === "/") return liveOrKept(event, SHELL);
  const query = new URLSearchParams(search);
  const game = query.get("game") ?? GAME;
  if (path === "/play" && game === GAME) return liveOrKept(event, TABLE);
  if (path === "/practice" && game === GAME && !query.has("winnable") && !query.has("board")) return liveOrKept(event, PRACTICE);
  if (/^\/(play|practice|coach|review|daily)(\/|$)/.test(path)) return liveOrWaiting(event);
  // A guide is kept under its shortest address, which names nothing that is the default.
  if (query.get("rules") === USUAL_RULES[game]) query.delete("rules");
  if (game === GAME) query.delete("game");
  const kept = String(query) ? `${path}?${query}` : path;
  const toPad = () => Response.redirect(game === GAME ? "/?offline" : `/?offline&game=${encodeURIComponent(game)}`);
  return (GUIDES.includes(path) ? liveOrKept(event, kept) : fetch(event.request)).catch(toPad);
}

async function liveOrKept({ request }, path) {
  const live = fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([live, late]).catch(() => null);
  if (response && response.status < 500) return response;
  return (await cached(path)) ?? live;
}

async function liveOrWaiting({ request }) {
  const late = new Promise((resolve) => setTimeout(resolve, 3 * PATIENCE_MS));
  const response = await Promise.race([fetch(request), late]).catch(() => null);
  if (response && response.status < 502) return response;
  return (await cached(NO_NETWORK)) ?? response ?? Response.error();
}
