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

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-share]");
  if (!button) return;
  const field = document.getElementById(button.dataset.share);
  try {
    if (navigator.share) return await navigator.share({ url: field.value });
  } catch (error) {
    if (error.name === "AbortError") return;
  }
  // Plain HTTP has neither a share sheet nor the clipboard API, but it does have this.
  field.select();
  if (document.execCommand("copy")) toast(button.dataset.copied);
});
