// The phone's side: its time zone, the icon's badge, and the service worker.
"use strict";

(() => {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (zone) document.cookie = `dudo_zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;

  function showTurnsOnIcon() {
    const turns = document.querySelector("[data-turns]")?.dataset.turns;
    if (turns !== undefined) navigator.setAppBadge?.(Number(turns)).catch(() => {});
  }
  showTurnsOnIcon();
  document.addEventListener("htmx:afterSettle", showTurnsOnIcon);

  // Plain HTTP has no service workers, and the site works without one.
  navigator.serviceWorker?.register(document.body.dataset.worker).catch(() => {});
  if ("push" in document.body.dataset && window.Notification?.permission === "granted") {
    navigator.serviceWorker?.ready.then(async ({ active, pushManager }) => (await pushManager.getSubscription()) ?? active.postMessage("subscribe"));
  }
})();
