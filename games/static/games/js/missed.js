// Leads through the missed reveals one by one, so that "Continue" skips none that is off the screen.
"use strict";

(() => {
  const missed = document.getElementById("missed");
  if (!missed) return;
  const [table, button] = [document.querySelector(".table"), missed.querySelector("summary .button")];
  const closing = button.textContent;
  const topOf = (part) => part.getBoundingClientRect().top;

  // A staged reveal, or one that is told in a line, of which less than half is above the button.
  function nextBelow() {
    const canScroll = table.scrollTop + table.clientHeight < table.scrollHeight - 1;
    const news = canScroll ? [...missed.querySelectorAll(".fresh .cloth, .gap > span")] : [];
    return news.find((part) => topOf(part) + part.offsetHeight / 2 > topOf(button));
  }

  function label() {
    button.replaceChildren(...(felt.turnBehind() ?? [missed.open && nextBelow() ? button.dataset.onward : closing]));
  }

  button.addEventListener("click", (event) => {
    const next = missed.open && !felt.turnBehind() && nextBelow();
    if (!next) return;
    event.preventDefault();
    const round = next.closest(".past, .gap");
    // With large text, a round's heading alone can fill the screen.
    table.scrollTop += topOf(round) > topOf(table) + 1 ? topOf(round) : topOf(next);
    label();
  });
  table.addEventListener("scroll", label);
  for (const news of ["htmx:oobAfterSwap", "dudo:outdated"]) document.addEventListener(news, label);

  // A cup that arrives meanwhile counts no reveal as seen, so those that the page opened with are reported here.
  const seqShown = () => Number(document.getElementById("live").dataset.shows?.split("-").at(-1));
  const opened = seqShown();
  missed.addEventListener("toggle", () => {
    if (!missed.open && seqShown() < opened) document.dispatchEvent(new CustomEvent("dudo:revealed", { detail: opened }));
  });

  // An eliminated player is shown the reveal that put them out.
  const knockOut = [...document.querySelectorAll("#missed[open][data-out] .past:has([data-costs-me])")].pop();
  (knockOut ?? missed.querySelector(".past[open]:not(:first-child):not(.past[open] ~ *)"))?.scrollIntoView({ block: "nearest" });
  label();
})();
