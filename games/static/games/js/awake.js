// Keeps the screen on at a live table, and on a television. It needs HTTPS.
"use strict";

(() => {
  let lock = null;

  async function keepAwake() {
    const isWanted = !document.hidden && document.getElementById("live").hasAttribute("data-watched");
    if (isWanted === Boolean(lock)) return;
    const held = lock;
    // A phone that is low on battery may refuse.
    lock = isWanted ? navigator.wakeLock?.request("screen").catch(() => null) : null;
    (await held)?.release();
  }

  for (const moment of ["visibilitychange", "htmx:afterSettle"]) document.addEventListener(moment, keepAwake);
  keepAwake();
})();
