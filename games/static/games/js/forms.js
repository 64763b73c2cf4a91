// Messages, failed sends, and the share button.
"use strict";

document.documentElement.classList.add("js");

function toast(message) {
  const line = Object.assign(document.createElement("p"), { className: "toast", textContent: message });
  for (const older of document.querySelectorAll(".toast")) older.remove();
  document.getElementById("toasts").append(line);
}

document.addEventListener("dudo:toast", (event) => toast(event.detail.message));

// Signing in from another tab changes the token, and the cookie always has the current one.
function csrfToken() {
  return document.cookie.match(/(?:^|; )dudo_csrf=(\w+)/)?.[1];
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (csrfToken() && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = csrfToken();
});

// The form is left as it was, and the server takes a repeat as one, so trying again is safe.
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    const explained = detail.xhr.getResponseHeader("HX-Trigger");
    if (detail.elt !== document.body && !explained) toast(document.body.dataset.unsent);
  });
}

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.requestConfig.verb === "post") document.querySelector(".toast")?.remove();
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
  // Plain HTTP has no clipboard API, but it does have this.
  document.getElementById(button.dataset.copy).select();
  if (document.execCommand("copy")) toast(button.dataset.copied);
});
