// Keeps a page up to date. games/web/live.py is the other half.
"use strict";

(() => {
  const live = () => document.getElementById("live");
  let asking = false;
  let askAgain = false;

  async function refresh() {
    if (asking) {
      askAgain = true;
      return;
    }
    asking = true;
    askAgain = false;
    // A failure needs no word here: the next poll tries again.
    await htmx.ajax("GET", live().dataset.url, { source: document.body }).catch(() => {});
    asking = false;
    if (askAgain) refresh();
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (live()) detail.headers["Dudo-Stamp"] = live().dataset.stamp;
    // Signing in from another tab changes the token, and the cookie always has the current one.
    const token = document.cookie.match(/(?:^|; )dudo_csrf=(\w+)/);
    if (token && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token[1];
  });

  // Answers can cross. One that follows from an older page than this would repeat or undo lines.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const since = detail.xhr.getResponseHeader("Dudo-Since");
    if (since !== null && since !== live().dataset.stamp) {
      detail.shouldSwap = false;
      refresh();
    }
  });

  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, ({ detail }) => {
      const explained = detail.xhr.getResponseHeader("HX-Trigger");
      if (detail.elt !== document.body && !explained) toast(document.body.dataset.unsent);
    });
  }

  if (!live()) return;
  setInterval(() => document.hidden || refresh(), live().dataset.every * 1000);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("pageshow", (event) => event.persisted && refresh());
})();
