// Saves private notes as they are typed. Until the server has them, this phone keeps a copy.
"use strict";

(() => {
  const form = document.querySelector("#notes form");
  if (!form) return;
  const { notes, base } = form.elements;
  const status = document.getElementById("saved");
  const key = `dudo:notes ${document.body.dataset.player} ${form.action}`;
  const [PAUSE_MS, RETRY_MS] = [700, 5000];

  let timer = null;
  let isSending = false;
  let isOwed = false;

  function saveIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(save, milliseconds);
  }

  const keepACopy = () => localStorage.setItem(key, JSON.stringify([base.value, notes.value]));

  async function save() {
    if (!isOwed || isSending) return;
    const sent = notes.value;
    const body = new URLSearchParams({ notes: sent, base: base.value, csrfmiddlewaretoken: csrfToken() ?? form.csrfmiddlewaretoken.value });
    const headers = { Accept: "application/json", "HX-Request": "true" };
    isSending = true;
    const answer = await fetch(form.action, { method: "POST", body, headers, keepalive: true }).catch(() => null);
    const kept = await answer?.json().catch(() => null);
    isSending = false;
    if (!kept) return notSaved(answer?.headers.get("HX-Trigger"));
    if (notes.value !== sent) {
      // Whatever another tab added is merged in again with the next save.
      base.value = sent;
      keepACopy();
      return saveIn(0);
    }
    base.value = kept.notes;
    // The server drops a final line break, and the writer may be about to use it.
    if (kept.notes !== sent.replace(/\n$/, "")) notes.value = kept.notes;
    isOwed = false;
    localStorage.removeItem(key);
    sessionStorage.setItem(key, JSON.stringify([Date.now(), kept.notes]));
    status.textContent = form.dataset.saved;
  }

  function notSaved(refusal) {
    status.textContent = form.dataset.unsaved;
    if (refusal) toast(JSON.parse(refusal)["dudo:toast"].message);
    else saveIn(RETRY_MS);
  }

  notes.addEventListener("input", () => {
    isOwed = true;
    keepACopy();
    status.replaceChildren();
    saveIn(PAUSE_MS);
  });
  for (const moment of ["online", "pagehide"]) addEventListener(moment, save);
  document.addEventListener("visibilitychange", save);
  notes.addEventListener("change", save);

  // The previous page's save may have finished after this page was rendered.
  const [savedAt, saved] = JSON.parse(sessionStorage.getItem(key)) ?? [];
  sessionStorage.removeItem(key);
  if (savedAt > performance.timeOrigin) base.value = notes.value = saved;

  const left = JSON.parse(localStorage.getItem(key));
  if (left) {
    [base.value, notes.value] = left;
    isOwed = true;
    save();
  }
})();
