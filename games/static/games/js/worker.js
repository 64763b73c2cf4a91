// The service worker. It shows push, and keeps the offline page and its files but nothing else.
// OFFLINE comes from games/web/views/app.py.
"use strict";

self.addEventListener("install", (event) => {
  const anonymously = (address) => new Request(address, { credentials: "omit" });
  const wanted = [OFFLINE.page, ...OFFLINE.files].map(anonymously);
  // No skipWaiting: Chromium can lose a page that is being opened just as one worker replaces another.
  event.waitUntil(caches.open(OFFLINE.name).then((cache) => cache.addAll(wanted)));
});

self.addEventListener("activate", (event) => {
  const forgetOthers = (names) => Promise.all(names.filter((name) => name !== OFFLINE.name).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(forgetOthers).then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  const fallback = request.mode === "navigate" ? OFFLINE.page : OFFLINE.files.find((file) => file === pathname + search);
  if (!fallback) return;
  // Back to an uncached form response fails even online, so GET its URL.
  const answer = request.cache === "only-if-cached" ? fetch(request.url, { redirect: "manual" }) : fetch(request);
  event.respondWith(
    answer.catch(async () => {
      if (request.method === "POST" && (await senderStays(request))) return new Response(null, { status: 204 });
      return caches.match(fallback, { ignoreVary: true });
    }),
  );
});

// Asks the form's page to show a warning. If it does, a 204 keeps the form on screen.
async function senderStays(request) {
  const tabs = await self.clients.matchAll({ type: "window" });
  const sender = tabs.find((tab) => tab.visibilityState === "visible" && tab.url.split("#")[0] === request.referrer);
  if (!sender) return false;
  const { port1, port2 } = new MessageChannel();
  sender.postMessage("unsent", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    setTimeout(resolve, 2000);
  });
}

self.addEventListener("push", (event) => {
  const { title, body, url, tag, turns } = event.data.json();
  // Safari does not replace a notification by its tag, so close the older ones first.
  const shown = self.registration
    .getNotifications()
    .then((all) => all.filter((each) => each.tag === tag).forEach((each) => each.close()))
    .catch(() => {})
    .then(() => self.registration.showNotification(title, { body, tag, renotify: true, icon: OFFLINE.icon, data: url }));
  event.waitUntil(Promise.allSettled([shown, navigator.setAppBadge?.(turns)]));
});

self.addEventListener("notificationclick", (event) => {
  const address = new URL(event.notification.data, location.origin).href;
  const open = (tabs) => tabs.find((tab) => tab.url === address)?.focus() ?? self.clients.openWindow(address);
  event.notification.close();
  event.waitUntil(self.clients.matchAll({ type: "window" }).then(open));
});

// Browsers can drop a subscription silently, so app.js checks too.
async function subscribeAgain() {
  const { key, token } = await (await fetch(OFFLINE.device, { headers: { Accept: "application/json" } })).json();
  if (!key) return;
  const made = await self.registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = made.toJSON();
  await fetch(OFFLINE.device, { method: "POST", redirect: "manual", body: new URLSearchParams({ endpoint, ...keys, csrfmiddlewaretoken: token }) });
}
for (const sign of ["pushsubscriptionchange", "message"]) self.addEventListener(sign, (event) => event.waitUntil(subscribeAgain()));
