// Plays new moves one at a time. Bots and the bell make many in an instant, and nobody could follow.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const [table, scroller, story, button] = [document.querySelector(".table"), byId("scroller"), byId("story"), byId("skip")];
  const BID_MS = 900;
  // This covers the animation in story.css and time to read the verdict.
  const REVEAL_MS = 3800;
  const VERDICT_MS = 1600;

  const queue = [];
  let timer = null;
  let showing = null;
  let lastLine = null;
  let movedAt = 0;

  const isPaced = (line) => line.hasAttribute("data-paced");
  const costsMe = (line) => line?.hasAttribute("data-costs-me");

  // Scrolls to a line's top, or to its verdict if it is too tall.
  function bringIntoView(line) {
    const [box, frame] = [line.getBoundingClientRect(), scroller.getBoundingClientRect()];
    scroller.scrollTop += Math.max(box.top - frame.top - 4, box.bottom - frame.bottom + 4);
  }

  function show(line) {
    line.hidden = false;
    if (isPaced(line)) movedAt = Date.now();
    line.removeAttribute("data-paced");
    // Fold old reveals, so their dice don't look current.
    if (line.matches(".round_started")) for (const old of story.querySelectorAll(":scope > .reveal:not([hidden])")) old.classList.add("folded");
  }

  function step({ skipping = false } = {}) {
    clearTimeout(timer);
    if (showing?.matches(".reveal")) document.dispatchEvent(new CustomEvent("dudo:revealed", { detail: showing.dataset.seq }));
    showing?.classList.remove("fresh");
    showing = null;
    while (queue.length && !showing) {
      const line = queue.shift();
      const isReveal = line.matches(".reveal.fresh");
      const takesTime = isReveal || (isPaced(line) && !line.matches(".mine") && queue.some(isPaced));
      if (skipping ? isReveal && costsMe(line) : takesTime) showing = line;
      else line.classList.remove("fresh");
      show(line);
    }
    if (showing) dwell(showing.matches(".reveal") ? REVEAL_MS : BID_MS);
    else finish();
  }

  function dwell(milliseconds) {
    table.classList.add("playing");
    // Hide the hand before a reveal, as it holds the next round's dice.
    if ([showing, ...queue].some((line) => line?.matches(".reveal"))) table.classList.add("lifting");
    scroller.scrollTop = 0;
    button.textContent = waitsForMe() ? button.dataset.continue : button.dataset.skip;
    if (document.activeElement.matches("body, #hand, #hand *")) button.focus({ preventScroll: true });
    // A tap that was meant for Skip must not dismiss the reveal that has just taken its place.
    if (costsMe(showing)) button.animate({ pointerEvents: ["none", "none"] }, VERDICT_MS);
    if (!waitsForMe()) timer = setTimeout(step, milliseconds);
  }

  // A reveal that cost me dice stays until I have seen it. The game's last one stays anyway.
  function waitsForMe() {
    return costsMe(showing) && queue.some((line) => line.matches(".round_started"));
  }

  function finish() {
    const [wasPlaying, hadFocus] = [table.matches(".playing"), document.activeElement === button];
    table.classList.remove("playing", "lifting");
    scroller.scrollTop = 0;
    if (hadFocus) byId("hand").focus({ preventScroll: true });
    const last = [...story.querySelectorAll(".reveal")].pop();
    if (last && document.querySelector(".podium")) bringIntoView(last);
    if (wasPlaying) document.dispatchEvent(new Event("dudo:played"));
  }

  function takeNewLines() {
    // Wait while the tab is hidden or the missed rounds are open.
    if (document.hidden || byId("missed")?.open) return;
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

  button.addEventListener("click", () => step({ skipping: !waitsForMe() }));
  // #live is swapped last in every update.
  document.addEventListener("htmx:oobAfterSwap", ({ detail }) => detail.target.id === "live" && takeNewLines());
  document.addEventListener("visibilitychange", takeNewLines);
  byId("missed")?.addEventListener("toggle", ({ target }) => {
    if (!target.open) table.scrollTop = 0;
    takeNewLines();
    document.dispatchEvent(new Event("dudo:played"));
  });
  takeNewLines();
  // Show an eliminated player the reveal that put them out.
  const knockOut = [...document.querySelectorAll("#missed[open][data-out] .past:has([data-costs-me])")].pop();
  (knockOut ?? document.querySelector("#missed[open] .past[open]"))?.scrollIntoView({ block: "nearest" });
})();
