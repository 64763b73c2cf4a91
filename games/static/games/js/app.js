// Sets up the time zone cookie, the count of waiting cups, and the service worker.
"use strict";

(() => {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const hadZone = document.cookie.includes("dudo_zone=");
  if (zone) document.cookie = `dudo_zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;

  // A first visit is dated by UTC, so reload once if the local day differs.
  const guessedDay = document.querySelector("[data-guessed-day]")?.dataset.guessedDay;
  const zoneIsNew = !hadZone && document.cookie.includes("dudo_zone=");
  if (guessedDay && zoneIsNew && Number(guessedDay) !== new Date().getDate()) location.reload();

  function showCups(count) {
    document.title = document.title.replace(/^(\(\d+\) )?/, count ? `(${count}) ` : "");
    navigator.setAppBadge?.(count).catch(() => {});
  }
  function showCupsOnPage() {
    const cups = document.querySelector("[data-turns]")?.dataset.turns;
    if (cups !== undefined) showCups(Number(cups));
  }
  showCupsOnPage();
  document.addEventListener("htmx:afterSettle", showCupsOnPage);

  // A hidden tab gets no updates, and that is when its title is read.
  setInterval(async () => {
    if (!document.hidden || !document.body.dataset.player || !document.querySelector("[data-turns]")) return;
    const answer = await fetch(document.body.dataset.cups).catch(() => null);
    if (answer?.ok) showCups((await answer.json()).cups);
  }, 60000);

  // Plain HTTP has no service workers, and the site works without one.
  navigator.serviceWorker?.register(document.body.dataset.worker).catch(() => {});
  if ("push" in document.body.dataset && window.Notification?.permission === "granted") {
    navigator.serviceWorker?.ready.then(async ({ active, pushManager }) => (await pushManager.getSubscription()) ?? active.postMessage("subscribe"));
  }
})();
