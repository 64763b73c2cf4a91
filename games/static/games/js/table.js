// The table's small comforts. Without them it still plays.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const SUSPENSE_MS = 1700;
  let covered = false;

  function sayTheBid() {
    const button = byId("confirm");
    if (!button) return;
    const chosen = button.form.querySelector(":checked");
    button.disabled = !chosen;
    button.textContent = chosen ? button.dataset.chosen.replace("{}", chosen.getAttribute("aria-label")) : button.dataset.idle;
  }

  function dressHand() {
    sayTheBid();
    if (byId("cover")) byId("cover").checked = covered;
  }

  function showReveal(reveal) {
    document.body.classList.add("suspense");
    reveal.scrollIntoView({ block: "nearest" });
    setTimeout(() => {
      document.body.classList.remove("suspense");
      for (const shown of document.querySelectorAll(".fresh")) shown.classList.remove("fresh");
    }, SUSPENSE_MS);
  }

  document.addEventListener("change", ({ target }) => {
    if (target.id === "cover") covered = target.checked;
    sayTheBid();
  });

  document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
    if (detail.target.id !== "hand") return;
    dressHand();
    byId("scroller").scrollTop = 0;
    const reveal = document.querySelector(".fresh");
    if (reveal && !document.body.classList.contains("suspense")) showReveal(reveal);
  });

  dressHand();
})();
