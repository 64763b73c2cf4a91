// Ignores a double tap's second tap, which could hit a new button on this page
// or the next. This loads before anything is drawn.
"use strict";

(() => {
  const DEAF_MS = 600;
  const SAME_FORM_MS = 1500;
  const KEY = "dudo:deaf-until";

  function turnDeaf(milliseconds) {
    if (milliseconds > 0) document.documentElement.animate({ pointerEvents: ["none", "none"] }, milliseconds);
  }

  // The server makes a repeat harmless. This spares it the request, and the player a flicker.
  const sentAt = new WeakMap();
  document.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    if (Date.now() - sentAt.get(event.target) < SAME_FORM_MS) event.preventDefault();
    else sentAt.set(event.target, Date.now());
  });

  document.addEventListener(
    "click",
    ({ target }) => {
      if (!target.closest("button, [type=submit], a.step, .asks > summary, #missed > summary")) return;
      turnDeaf(DEAF_MS);
      sessionStorage.setItem(KEY, Date.now() + DEAF_MS);
    },
    true,
  );
  turnDeaf(Math.min(DEAF_MS, sessionStorage.getItem(KEY) - Date.now()));
})();
