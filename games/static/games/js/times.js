// Keeps "3 h left" and "9 min ago" true. The units mirror games/wording/times.py.
"use strict";

(() => {
  const words = document.body.dataset;
  // Deadlines run on the server's clock, and a phone's may be wrong.
  const drift = Date.parse(words.now) - Date.now();

  function rough(seconds) {
    for (const [unit, size, from] of [["d", 86400, 172800], ["h", 3600, 7200], ["min", 60, 120]]) {
      if (seconds >= from) return `${Math.floor(seconds / size)} ${unit}`;
    }
    return `${Math.floor(seconds)} s`;
  }

  function describe(time) {
    const ahead = (Date.parse(time.dateTime) - Date.now() - drift) / 1000;
    if (time.dataset.kind === "left") return ahead > 0 ? words.left.replace("{}", rough(ahead)) : words.up;
    return -ahead >= 120 ? words.ago.replace("{}", rough(-ahead)) : words.justNow;
  }

  setInterval(() => {
    for (const time of document.querySelectorAll("time[data-kind]")) {
      const text = describe(time);
      if (time.textContent !== text) time.textContent = text;
    }
  }, 1000);
})();
