// Plays new moves one at a time. Bots and the bell make many in an instant, and nobody could follow.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const [table, scroller, story, button] = [document.querySelector(".table"), byId("scroller"), byId("story"), byId("skip")];
  const BID_MS = 900;
  // A television has nobody to dismiss a reveal. This is REVEAL_TAKES, in games/values/clocks.py.
  const UNATTENDED_REVEAL_MS = 10000;
  const DEAF_MS = 800;

  const queue = [];
  let timer = null;
  let showing = null;
  let lastLine = null;
  let movedAt = 0;
  let isStaged = false;

  const isPaced = (line) => line.hasAttribute("data-paced");
  const isReveal = (line) => Boolean(line?.matches(".reveal.fresh"));
  const isWatched = () => byId("live").hasAttribute("data-watched");

  // Scrolls to a line's top, or to its verdict if it is too tall.
  function bringIntoView(line) {
    const [box, frame] = [line.getBoundingClientRect(), scroller.getBoundingClientRect()];
    scroller.scrollTop += Math.max(box.top - frame.top - 4, box.bottom - frame.bottom + 4);
  }

  function show(line) {
    line.hidden = false;
    if (isPaced(line)) movedAt = Date.now();
    line.removeAttribute("data-paced");
    if (!line.matches(".round_started")) return;
    // Fold old reveals, so their dice don't look current.
    for (const old of story.querySelectorAll(":scope > .reveal:not([hidden])")) old.classList.add("folded");
    if (line.matches("[data-new]") && !queue.some(isReveal)) felt.shake();
  }

  function step({ skipping = false } = {}) {
    clearTimeout(timer);
    if (isReveal(showing)) {
      document.dispatchEvent(new CustomEvent("dudo:revealed", { detail: showing.dataset.seq }));
      felt.clear(showing);
    }
    showing = null;
    while (queue.length && !showing) {
      const line = queue.shift();
      // Whoever has fallen behind a live table goes straight to its latest reveal, or their own.
      if (isReveal(line) && isWatched() && !line.matches("[data-costs-me]") && queue.some(isReveal)) felt.clear(line);
      if (isReveal(line) || (!skipping && isPaced(line) && !line.matches(".mine") && queue.some(isPaced))) showing = line;
      show(line);
    }
    for (const passed of story.querySelectorAll("[data-carried]:not(.fresh)")) passed.remove();
    if (isReveal(showing)) lift(showing);
    else if (showing) dwell(BID_MS);
    else finish();
  }

  function draw() {
    table.classList.add("playing");
    table.classList.toggle("lifting", isReveal(showing));
    // Before a reveal, the hand already holds the next round's dice.
    table.classList.toggle("behind", queue.some(isReveal));
    const told = [...story.querySelectorAll(":scope > :is(.bid, .round_started):not([hidden])")];
    felt.retell(told.slice(told.findLastIndex((line) => line.matches(".round_started")) + 1));
    if (!button) return;
    const words = button.dataset;
    button.replaceChildren(...(isStaged ? (felt.turnBehind() ?? [words.continue]) : [words.skip]));
    button.classList.toggle("quiet", !isStaged);
    if (document.activeElement.matches("body, #hand, #hand *")) button.focus({ preventScroll: true });
  }

  function dwell(milliseconds) {
    isStaged = false;
    draw();
    scroller.scrollTop = 0;
    timer = setTimeout(step, milliseconds);
  }

  // The cups stay up until they are dismissed.
  async function lift(reveal) {
    isStaged = false;
    draw();
    scroller.scrollTop = 0;
    if (!button) timer = setTimeout(step, UNATTENDED_REVEAL_MS);
    await felt.stage(reveal);
    if (showing !== reveal) return;
    isStaged = true;
    draw();
    // A tap that was meant for Skip must not dismiss the cups.
    button?.animate({ pointerEvents: ["none", "none"] }, DEAF_MS);
    document.dispatchEvent(new Event("dudo:staged"));
  }

  function finish() {
    const [wasPlaying, hadFocus] = [table.matches(".playing"), document.activeElement === button];
    isStaged = false;
    table.classList.remove("playing", "lifting", "behind");
    felt.retell([]);
    scroller.scrollTop = 0;
    if (hadFocus) byId("hand").focus({ preventScroll: true });
    const last = [...story.querySelectorAll(".reveal")].pop();
    if (last && document.querySelector(".podium")) bringIntoView(last);
    if (wasPlaying) document.dispatchEvent(new Event("dudo:played"));
  }

  // Another cup brings its own story. Reveals that are up or waiting stay until they are dismissed.
  function carryRevealsOver() {
    const carried = [showing, ...queue].filter((line) => isReveal(line) && !line.isConnected);
    queue.splice(0, queue.length, ...queue.filter((line) => line.isConnected || isReveal(line)));
    if (!carried.length) return;
    for (const line of carried) line.dataset.carried = "";
    story.prepend(...carried);
    lastLine = carried.at(-1);
    if (carried[0] === showing) felt.skip(showing);
  }

  function takeNewLines() {
    carryRevealsOver();
    // Wait while the tab is hidden or the missed rounds are open.
    if (document.hidden || byId("missed")?.open) return;
    if (table.matches(".playing")) queueMicrotask(() => table.matches(".playing") && draw());
    const lines = [...story.children];
    const added = lines.slice(lines.indexOf(lastLine) + 1);
    if (!added.length) return;
    lastLine = lines.at(-1);
    for (const older of [...story.querySelectorAll(".since")].slice(0, -1)) older.remove();
    for (const line of added) line.hidden = true;
    queue.push(...added);
    if (table.matches(".playing")) return;
    // Pace moves that arrive in separate updates too.
    const next = queue.find(isPaced);
    const tooSoon = next && !next.matches(".mine") ? movedAt + BID_MS - Date.now() : 0;
    if (tooSoon > 0) dwell(tooSoon);
    else step();
  }

  button?.addEventListener("click", () => {
    if (isReveal(showing) && !isStaged) felt.skip(showing);
    else step({ skipping: !isStaged || isWatched() });
  });
  // #live is swapped last in every update.
  document.addEventListener("htmx:oobAfterSwap", ({ detail }) => detail.target.id === "live" && takeNewLines());
  document.addEventListener("visibilitychange", takeNewLines);
  document.addEventListener("dudo:outdated", () => table.matches(".playing") && draw());
  byId("missed")?.addEventListener("toggle", ({ target }) => {
    if (!target.open) table.scrollTop = 0;
    takeNewLines();
    document.dispatchEvent(new Event("dudo:played"));
  });
  takeNewLines();
})();
