// Keeps a page up to date. games/web/live.py is the other half.
"use strict";

const isBeingPlayed = () => Boolean(document.querySelector(".playing, #missed[open]"));

// A page is unattended after three minutes without input, unless it is there to be watched.
const isUnattended = (() => {
  let touchedAt = Date.now();
  for (const sign of ["pointerdown", "pointermove", "keydown", "visibilitychange"]) {
    document.addEventListener(sign, () => (touchedAt = Date.now()));
  }
  return () => Date.now() - touchedAt > 180000 && !document.querySelector("[data-watched]");
})();

// Wait for all scripts, or htmx lacks its settings and an update wipes the page.
document.addEventListener("DOMContentLoaded", () => {
  const live = () => document.getElementById("live");

  if (!live()) return;

  const POLL_MS = 3000;
  // A stream can die silently, so poll slowly as well.
  const POLL_WHILE_STREAMING_MS = 30000;
  const REOPEN_MS = 30000;
  const SLEPT_MS = 5000;
  const TYPING_MS = 2000;
  const LOADING_MS = 15000;

  let stream = null;
  let streaming = false;
  let reopenAt = 0;
  let askedAt = Date.now();
  let tickedAt = Date.now();
  let asking = false;
  let askAgain = false;
  let isOwed = false;
  let reloadWaits = false;
  let trouble = "";
  let naps = 0;
  let typingUntil = 0;
  let quietUntil = 0;

  document.addEventListener("input", ({ target }) => {
    if (target.selectionStart != null) typingUntil = Date.now() + TYPING_MS;
  });
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.headers["Dudo-Stamp"] = live().dataset.stamp;
    if (isUnattended()) detail.headers["Dudo-Unattended"] = "yes";
  });

  // Disables the game's controls while they may be stale.
  function hold(held) {
    for (const part of document.querySelectorAll("[data-live]")) part.inert = held;
  }

  async function refresh() {
    askAgain = asking;
    if (asking || document.hidden) return;
    // An update could reload the page and interrupt playback.
    // Lifted cups at a live table can stay for long, and the player must hear of their turn.
    const mayListen = !reloadWaits && document.querySelector(".lifting, #missed[open]") && "watched" in live().dataset;
    isOwed = (isBeingPlayed() && !mayListen) || Date.now() < quietUntil;
    if (isOwed) return;
    const napsBefore = naps;
    asking = true;
    askedAt = Date.now();
    await htmx.ajax("GET", live().dataset.url, { source: document.body }).catch(() => {});
    asking = false;
    // Hiding the page can abort a request, so retry without a warning.
    if (naps !== napsBefore) return refresh();
    say(trouble);
    if (askAgain) refresh();
    else if (!trouble) hold(false);
  }

  function say(words) {
    const shown = document.getElementById("offline");
    if (shown?.textContent === words) return;
    shown?.remove();
    if (words) document.getElementById("toasts").prepend(Object.assign(document.createElement("p"), { id: "offline", textContent: words }));
  }

  function listen() {
    if (stream || !window.EventSource) return;
    stream = new EventSource(live().dataset.stream);
    for (const name of ["ready", "game", "chat", "plan", "notice"]) {
      stream.addEventListener(name, () => {
        streaming = true;
        refresh();
      });
    }
    stream.onerror = () => {
      // The server hangs up when this viewer's rights change.
      if (streaming) refresh();
      streaming = false;
      if (stream.readyState !== EventSource.CLOSED) return;
      stream = null;
      reopenAt = Date.now() + REOPEN_MS;
    };
  }

  // A hidden tab lets go of its stream: a browser allows only six connections to a site.
  function sleep() {
    naps += 1;
    hold(true);
    say("");
    stream?.close();
    stream = null;
    streaming = false;
  }

  function wake() {
    tickedAt = Date.now();
    quietUntil = 0;
    listen();
    refresh();
  }

  function tick() {
    const now = Date.now();
    const slept = now - tickedAt > SLEPT_MS;
    tickedAt = now;
    if (document.hidden) return;
    if (slept) {
      sleep();
      return wake();
    }
    if (now >= reopenAt) listen();
    if (isOwed) refresh();
    if (!asking && now - askedAt >= (streaming && !trouble && !("poll" in live().dataset) ? POLL_WHILE_STREAMING_MS : POLL_MS)) refresh();
  }

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.elt === document.body) trouble = detail.xhr.status >= 200 && detail.xhr.status < 400 ? "" : whyUnanswered(detail.xhr);
  });

  // An update can detach a form mid-request, so forward its events to the document.
  function passOn(event) {
    if (event.target.isConnected || event.target !== event.currentTarget) return;
    const copy = new CustomEvent(event.type, { detail: event.detail, cancelable: true });
    if (!document.dispatchEvent(copy)) event.preventDefault();
  }

  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    for (const name of ["htmx:beforeOnLoad", "htmx:beforeSwap", "dudo:toast", "dudo:handled"]) detail.elt.addEventListener(name, passOn);
  });

  // Delay a reload until playback and typing stop. Then pause updates,
  // since on a slow connection each would restart the reload.
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr } = event.detail;
    const since = xhr.getResponseHeader("Dudo-Since");
    if (since === null || !xhr.getResponseHeader("HX-Redirect")) return;
    isOwed = reloadWaits = true;
    if (Date.now() < Math.max(typingUntil, quietUntil) || isBeingPlayed() || since !== live().dataset.stamp) {
      event.preventDefault();
      quietUntil = Math.max(typingUntil, quietUntil);
      // The page no longer knows whose turn it is.
      live().dataset.outdated = "";
      document.dispatchEvent(new Event("dudo:outdated"));
    } else quietUntil = Date.now() + LOADING_MS;
  });

  // Drop a response made for an older stamp, as it would repeat or undo lines.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const since = detail.xhr.getResponseHeader("Dudo-Since");
    if (since !== null && since !== live().dataset.stamp) {
      detail.shouldSwap = false;
      refresh();
    }
  });

  document.addEventListener("visibilitychange", () => (document.hidden ? sleep() : wake()));
  addEventListener("pagehide", sleep);
  addEventListener("pageshow", (event) => event.persisted && wake());
  addEventListener("online", wake);
  document.addEventListener("dudo:played", () => isOwed && refresh());
  document.addEventListener("dudo:doubt", refresh);
  setInterval(tick, 500);

  // Back can also bring a page from the disk cache, or a tab that the phone had discarded.
  if (document.hidden || performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
    sleep();
    refresh();
  }
  if (!document.hidden) listen();
});
