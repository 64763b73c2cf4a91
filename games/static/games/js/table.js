// Keeps the chosen bid, dice cover and focus across updates.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);

  const turnOf = (form) => `${form.round.value} ${form.version.value}`;
  let covered = document.cookie.includes("dudo_cover=");
  let choice = null;
  let handHasFocus = false;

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
    // Restore the chosen bid only to the same turn of the same round.
    if (form && choice?.turn === turnOf(form)) form.elements.move.value = choice.move;
    if (byId("cover")) byId("cover").checked = covered;
    sayTheBid();
    restoreFocus();
  }

  function restoreFocus() {
    if (handHasFocus && document.activeElement === document.body) byId("hand").focus({ preventScroll: true });
  }

  document.addEventListener("change", ({ target }) => {
    if (target.id === "cover") {
      covered = target.checked;
      document.cookie = `dudo_cover=1; path=/; max-age=${covered ? 31536000 : 0}; samesite=lax`;
    }
    if (target.name === "move") choice = { turn: turnOf(target.form), move: target.value };
    sayTheBid();
  });
  document.addEventListener("focusin", ({ target }) => (handHasFocus = byId("hand").contains(target)));
  document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
    if (detail.target.id === "hand") dressHand();
  });
  document.addEventListener("dudo:played", restoreFocus);
  dressHand();
})();

// WebKit has no interactive-widget, so its keyboard would cover the talk that is being typed.
window.visualViewport?.addEventListener("resize", () => {
  const isCovered = visualViewport.scale === 1 && innerHeight - visualViewport.height > 100;
  document.querySelector(".table").style.height = isCovered ? `${visualViewport.height}px` : "";
  if (isCovered) scrollTo(0, 0);
});
