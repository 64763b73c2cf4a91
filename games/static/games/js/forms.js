// Messages, failed sends, and the share button.
"use strict";

document.documentElement.classList.add("js");

function toast(message) {
  const line = Object.assign(document.createElement("p"), { className: "toast", textContent: message });
  for (const older of document.querySelectorAll(".toast")) older.remove();
  document.getElementById("toasts").append(line);
  return line;
}

document.addEventListener("dudo:toast", (event) => toast(event.detail.message));

// Signing in from another tab changes the token, and the cookie always has the current one.
function csrfToken() {
  return document.cookie.match(/(?:^|; )dudo_csrf=(\w+)/)?.[1];
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (csrfToken() && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = csrfToken();
});

// These background forms have had no response. Every request asks about them,
// since the server may have acted and only the response been lost.
const inDoubt = new Map();

function settle(name, words) {
  const sent = inDoubt.get(name);
  if (!inDoubt.delete(name)) return;
  sent.warning?.remove();
  if (words) toast(words);
  else sent.elt.dispatchEvent(new CustomEvent("dudo:sent", { detail: sent.parameters, bubbles: true }));
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (inDoubt.size) detail.headers["Dudo-In-Doubt"] = [...inDoubt.keys()].slice(-5).join(" ");
  if (detail.verb === "post") detail.headers["Dudo-Sending"] = Math.random().toString(36).slice(2);
});

document.addEventListener("dudo:handled", ({ detail }) => Object.entries(detail.forms).forEach((each) => settle(...each)));

// Listen on the request, as an update may replace the form.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt, requestConfig } }) => {
  const name = requestConfig.headers["Dudo-Sending"];
  if (name) {
    document.querySelector(".toast")?.remove();
    for (const [earlier, sent] of inDoubt) if (sent.elt === elt) inDoubt.delete(earlier);
    inDoubt.set(name, { elt, parameters: requestConfig.parameters });
  }
  function end() {
    if (xhr.status > 0 && xhr.status < 400) return settle(name);
    if (xhr.getResponseHeader("HX-Trigger")) return inDoubt.delete(name);
    if (!name) return elt === document.body || toast(whyUnanswered(xhr));
    if (!inDoubt.has(name)) return;
    // Retrying is safe, because the server ignores a repeat.
    inDoubt.get(name).warning = toast(document.body.dataset.unsent);
    document.dispatchEvent(new Event("dudo:doubt"));
  }
  for (const outcome of ["load", "error", "timeout"]) xhr.addEventListener(outcome, end);
});

function whyUnanswered({ status }) {
  return document.body.dataset[status ? "trouble" : "offline"];
}

// When a post fails, warn the player and tell the service worker to keep this page.
navigator.serviceWorker?.addEventListener("message", ({ ports }) => {
  toast(document.body.dataset.unsent);
  ports[0].postMessage(true);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.tell");
  if (link && navigator.share) {
    event.preventDefault();
    const text = new URL(link.href).searchParams.get("text");
    navigator.share({ text }).catch((error) => ["AbortError", "InvalidStateError"].includes(error.name) || location.assign(link.href));
  }
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  // Use execCommand, as plain HTTP has no clipboard API.
  document.getElementById(button.dataset.copy).select();
  if (document.execCommand("copy")) toast(button.dataset.copied);
});
