// Messages, double taps, and the share button.
"use strict";

document.documentElement.classList.add("js");

function toast(message) {
  const line = Object.assign(document.createElement("p"), { className: "toast", textContent: message });
  document.getElementById("toasts").replaceChildren(line);
}

document.addEventListener("dudo:toast", (event) => toast(event.detail.message));

// The server makes a repeat harmless. This spares it the request, and the player a flicker.
const sentAt = new WeakMap();
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (Date.now() - sentAt.get(event.target) < 1500) event.preventDefault();
  else sentAt.set(event.target, Date.now());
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
