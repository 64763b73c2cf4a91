// Clears chat text once sent.
"use strict";

(() => {
  document.addEventListener("dudo:sent", ({ target: form, detail }) => {
    if (!form.matches("[data-talk]")) return;
    // Renew the nonce only on success, so a retry cannot post twice.
    form.elements.nonce.value = Math.random().toString(36).slice(2);
    const sent = detail.text;
    if (sent && form.text.value.startsWith(sent)) form.text.value = form.text.value.slice(sent.length).trimStart();
    form.dispatchEvent(new Event("input", { bubbles: true }));
  });
})();
