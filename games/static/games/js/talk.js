// Table talk.
"use strict";

(() => {
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    const form = detail.elt;
    if (!form.matches("[data-talk]") || !detail.successful) return;
    // A new key only now, so that a failed send can be repeated without being said twice.
    form.elements.nonce.value = Math.random().toString(36).slice(2);
    const sent = detail.requestConfig.parameters.text;
    if (sent && form.text.value.startsWith(sent)) form.text.value = form.text.value.slice(sent.length).trimStart();
    form.dispatchEvent(new Event("input", { bubbles: true }));
  });
})();
