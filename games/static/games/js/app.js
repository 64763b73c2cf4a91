// Sets up the time zone cookie, icon badge and service worker.
"use strict";

(() => {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const hadZone = document.cookie.includes("dudo_zone=");
  if (zone) document.cookie = `dudo_zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;

  // A first visit is dated by UTC, so reload once if the local day differs.
  const guessedDay = document.querySelector("[data-guessed-day]")?.dataset.guessedDay;
  const zoneIsNew = !hadZone && document.cookie.includes("dudo_zone=");
  if (guessedDay && zoneIsNew && Number(guessedDay) !== new Date().getDate()) location.reload();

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
