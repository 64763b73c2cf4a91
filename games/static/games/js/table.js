// The table's small comforts. Without them it still plays.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const scroller = byId("scroller");
  // The length of the reveal in story.css, and how long it then stays in view.
  const REVEAL_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 1800;
  const LINGER_MS = 5000;

  let covered = false;
  let choice = null;
  let handHasFocus = false;
  let inView = null;
  let lingerUntil = 0;
  let lastLine = null;

  function sayTheBid() {
    const button = byId("confirm");
    if (!button) return;
    const chosen = button.form.querySelector(":checked");
    button.disabled = !chosen;
    button.textContent = chosen ? button.dataset.chosen.replace("{}", chosen.getAttribute("aria-label")) : button.dataset.idle;
    if (chosen?.dataset.chance) button.append(Object.assign(document.createElement("small"), { textContent: chosen.dataset.chance }));
  }

  function dressHand() {
    const form = byId("bid");
    // A choice outlives a redrawn hand only if the bid that it answers still stands.
    if (form && choice?.version === form.version.value) form.elements.move.value = choice.move;
    if (byId("cover")) byId("cover").checked = covered;
    sayTheBid();
    restoreFocus();
  }

  function restoreFocus() {
    if (handHasFocus && document.activeElement === document.body) byId("hand").focus({ preventScroll: true });
  }

  // The top of the line if it all fits, and otherwise its end, where the verdict is.
  function bringIntoView(line) {
    const [box, frame] = [line.getBoundingClientRect(), scroller.getBoundingClientRect()];
    const divider = line.previousElementSibling?.matches(".since") ? 28 : 4;
    scroller.scrollTop += Math.max(box.top - frame.top - divider, box.bottom - frame.bottom + 4);
  }

  function playReveal(reveal) {
    inView = reveal;
    lingerUntil = Date.now() + REVEAL_MS + LINGER_MS;
    setTimeout(() => {
      for (const shown of document.querySelectorAll(".fresh")) shown.classList.remove("fresh");
      bringIntoView(reveal);
      restoreFocus();
    }, REVEAL_MS);
  }

  function followStory() {
    const newest = byId("story").lastElementChild;
    if (newest === lastLine) return;
    lastLine = newest;
    const dividers = [...document.querySelectorAll(".since")];
    const divider = dividers.pop();
    for (const older of dividers) older.remove();
    const reveal = document.querySelector(".fresh");
    if (reveal && reveal !== inView) playReveal(reveal);
    if (Date.now() < lingerUntil && (reveal || !newest.matches(".mine"))) bringIntoView(inView);
    else if (divider && !divider.dataset.shown) bringIntoView(divider.nextElementSibling);
    else scroller.scrollTop = 0;
    if (divider) divider.dataset.shown = "yes";
  }

  document.addEventListener("change", ({ target }) => {
    if (target.id === "cover") covered = target.checked;
    if (target.name === "move") choice = { version: target.form.version.value, move: target.value };
    sayTheBid();
  });
  document.addEventListener("focusin", ({ target }) => (handHasFocus = byId("hand").contains(target)));
  document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
    if (detail.target.id === "hand") dressHand();
    // The last part of every update.
    if (detail.target.id === "live") followStory();
  });

  // A reveal waits for its audience: a table opened in a background tab has none yet.
  document.addEventListener("visibilitychange", () => document.hidden || followStory());
  document.addEventListener("visibilitychange", () => {
    const form = byId("looked-away");
    if (document.hidden && form) navigator.sendBeacon(form.action, new FormData(form));
  });
  dressHand();
  if (!document.hidden) followStory();
})();
