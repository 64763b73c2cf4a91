// Table talk.
"use strict";

(() => {
  document.addEventListener("dudo:sent", ({ target: form, detail }) => {
    if (!form.matches("[data-talk]")) return;
    // A new key only now, so that a failed send can be repeated without being said twice.
    form.elements.nonce.value = Math.random().toString(36).slice(2);
    const sent = detail.text;
    if (sent && form.text.value.startsWith(sent)) form.text.value = form.text.value.slice(sent.length).trimStart();
    form.dispatchEvent(new Event("input", { bubbles: true }));
  });
})();
