// Tells the server how much of the game the player has seen.
"use strict";

(() => {
  const live = () => document.getElementById("live").dataset;
  if (!live().seen) return;
  const RETRY_MS = 3000;
  let latest = null;
  let isWaiting = false;

  // A cookie carries the report with this table's requests until it is delivered.
  function keep(shown, seconds) {
    document.cookie = `dudo_shown=${shown}; path=${live().url}; max-age=${seconds}; samesite=lax`;
  }

  async function send(shown) {
    if (shown !== latest) return;
    const answer = await fetch(`${live().seen}?shown=${shown}`, { keepalive: true }).catch(() => null);
    if (!answer || answer.status >= 500) setTimeout(send, RETRY_MS, shown);
    else if (shown === latest) keep("", 0);
  }

  function acknowledge(shown, { mayWait = false } = {}) {
    if (shown === latest || document.hidden || isUnattended()) return;
    keep((latest = shown), 7 * 86400);
    isWaiting = mayWait;
    if (!mayWait) send(shown);
  }

  // These run after playback.js's listeners, so any playback has begun.
  // At a live table every screen would report every bid, so there a report waits for the next reveal.
  for (const moment of ["DOMContentLoaded", "htmx:oobAfterSwap", "dudo:played", "visibilitychange", "pointerdown", "keydown"]) {
    document.addEventListener(moment, () => isBeingPlayed() || acknowledge(live().shows, { mayWait: "watched" in live() }));
  }
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && isWaiting) send(latest);
    const form = document.getElementById("stopped-looking");
    if (document.hidden && form) navigator.sendBeacon(form.action, new FormData(form));
  });
  document.addEventListener("dudo:revealed", ({ detail }) => acknowledge(live().shows.replace(/\d+-\d+$/, `0-${detail}`)));
})();
