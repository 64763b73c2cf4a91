// The service worker. It keeps the offline page and its files, and never anything else.
// OFFLINE comes from games/web/views/app.py.
"use strict";

self.addEventListener("install", (event) => {
  const anonymously = (address) => new Request(address, { credentials: "omit" });
  const wanted = [OFFLINE.page, ...OFFLINE.files].map(anonymously);
  event.waitUntil(caches.open(OFFLINE.name).then((cache) => cache.addAll(wanted)).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const forgetOthers = (names) => Promise.all(names.filter((name) => name !== OFFLINE.name).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(forgetOthers).then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  const fallback = request.mode === "navigate" ? OFFLINE.page : OFFLINE.files.find((file) => file === pathname + search);
  if (fallback) event.respondWith(fetch(request).catch(() => caches.match(fallback, { ignoreVary: true })));
});
