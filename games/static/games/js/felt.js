// Retells bids on the cloth, and stages each reveal when it comes into view.
"use strict";

const felt = (() => {
  const ghost = (tag, classes, ...parts) => {
    const made = Object.assign(document.createElement(tag), { className: `${classes} ghost`, ariaHidden: "true" });
    made.append(...parts);
    return made;
  };
  const figureOf = (bid) => [bid.dataset.quantity, bid.querySelector(".die").cloneNode()];

  // Draws these lines of the story in place of the bids that the server drew.
  function retell(bids) {
    for (const old of document.querySelectorAll(".ghost")) old.remove();
    const standing = bids.at(-1);
    for (const bid of new Map(bids.map((each) => [each.dataset.seat, each])).values()) {
      const chair = document.querySelector(`#seats [data-seat="${bid.dataset.seat}"]`);
      chair?.append(ghost("span", bid === standing ? "last stands" : "last", ...figureOf(bid)));
    }
    if (!standing) return;
    const words = ghost("p", "retold", standing.querySelector("span").textContent);
    document.getElementById("middle").after(ghost("div", "middle", ghost("p", "figure", ...figureOf(standing)), words));
  }

  function shake() {
    const table = document.querySelector(".table");
    table.classList.add("dealing");
    setTimeout(() => table.classList.remove("dealing"), 1300);
    document.dispatchEvent(new Event("dudo:dealt"));
  }

  const stagingOf = (reveal) => reveal.getAnimations({ subtree: true });
  const skip = (reveal) => stagingOf(reveal).forEach((each) => each.finish());

  // Tells a screen reader the whole reveal at once. The promise is kept when its staging ends.
  function stage(reveal) {
    const parts = [".called b", ".verdict", ".feat"].map((part) => reveal.querySelector(part)?.textContent.trim());
    document.getElementById("lifted").textContent = parts.filter(Boolean).map((part) => (/[.!]$/.test(part) ? part : `${part}.`)).join(" ");
    reveal.classList.remove("unstaged");
    reveal.dispatchEvent(new Event("dudo:called", { bubbles: true }));
    return Promise.allSettled(stagingOf(reveal).map((each) => each.finished));
  }

  // Leaves a reveal in the story as a plain list.
  function clear(reveal) {
    reveal.classList.remove("fresh");
    reveal.querySelector(".cloth").className = "";
    reveal.querySelector(".ring").classList.remove("ring");
  }

  // The words for a button that hides a live turn, with the seconds that are left, or else null.
  function turnBehind() {
    const { dataset } = document.getElementById("live");
    if (!("watched" in dataset) || "outdated" in dataset || !document.querySelector(".picker")) return null;
    const left = document.querySelector("#bar time");
    return [document.getElementById("skip").dataset.yourTurn, ...(left ? [" · ", left.cloneNode(true)] : [])];
  }

  const watcher = new IntersectionObserver(
    (changes) => {
      for (const { target } of changes.filter((each) => each.isIntersecting)) {
        watcher.unobserve(target);
        stage(target.closest(".reveal"));
      }
    },
    { threshold: 0.6 },
  );
  for (const missed of document.querySelectorAll("#missed .fresh")) {
    missed.classList.add("unstaged");
    missed.addEventListener("click", () => skip(missed));
    watcher.observe(missed.querySelector(".cloth"));
  }

  return { retell, shake, stage, skip, clear, turnBehind };
})();
