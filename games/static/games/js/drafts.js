// Keeps the unsent input of data-draft forms, and the caret, in this tab,
// so that a reload or a change of page loses nothing.
"use strict";

(() => {
  const keyOf = (form) => `dudo:draft ${document.body.dataset.player} ${form.dataset.draft}`;
  const fieldsOf = (form) => [...form.querySelectorAll("input:not([type=hidden], [type=password]), select, textarea")];
  const isBox = (field) => field.type === "checkbox" || field.type === "radio";
  const nameOf = (field) => (isBox(field) ? `${field.name}=${field.value}` : field.name);

  function isChanged(field) {
    if (isBox(field)) return field.checked !== field.defaultChecked;
    if (!field.options) return field.value !== field.defaultValue;
    return field.value !== ([...field.options].find((each) => each.defaultSelected) ?? field.options[0]).value;
  }

  document.addEventListener("input", ({ target }) => {
    const form = target.closest("form[data-draft]");
    if (!form) return;
    const changes = fieldsOf(form).filter(isChanged).map((field) => [nameOf(field), isBox(field) ? field.checked : field.value]);
    if (changes.length) sessionStorage.setItem(keyOf(form), JSON.stringify(Object.fromEntries(changes)));
    else sessionStorage.removeItem(keyOf(form));
  });

  // Talk is sent in the background, and talk.js empties it once it has arrived.
  document.addEventListener("submit", ({ target }) => target.matches("[data-draft]:not([data-talk])") && sessionStorage.removeItem(keyOf(target)));

  for (const form of document.querySelectorAll("form[data-draft]")) {
    const draft = JSON.parse(sessionStorage.getItem(keyOf(form))) ?? {};
    for (const field of fieldsOf(form).filter((each) => nameOf(each) in draft)) field[isBox(field) ? "checked" : "value"] = draft[nameOf(field)];
    if (!fieldsOf(form).some(isChanged)) continue;
    form.closest("details")?.setAttribute("open", "");
    if (!form.matches("[data-talk]")) toast(document.body.dataset.unsaved);
  }

  const CARET = "dudo:caret";
  addEventListener("pagehide", () => {
    const { name, selectionStart, selectionEnd } = document.activeElement ?? {};
    if (selectionStart != null && document.getElementById("live")) sessionStorage.setItem(CARET, JSON.stringify([location.pathname, name, selectionStart, selectionEnd]));
  });
  // Wait until notes.js has restored its text.
  document.addEventListener("DOMContentLoaded", () => {
    const [path, name, ...caret] = JSON.parse(sessionStorage.getItem(CARET)) ?? [];
    sessionStorage.removeItem(CARET);
    const [field] = path === location.pathname ? document.getElementsByName(name) : [];
    if (!field) return;
    for (const each of document.querySelectorAll("details")) each.open ||= each.contains(field);
    field.focus();
    field.setSelectionRange(...caret);
  });
})();
