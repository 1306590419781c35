// Rewriting a passage: what players will read as it is typed, and keeping that until it is saved.
import { keepUnsent } from "./through-reloads.js";

const page = document.querySelector("[data-passage]");

function rewrite(form) {
  const figures = new Map(Object.entries(JSON.parse(page.dataset.figures)));
  const text = form.querySelector("[name=text]");

  keepUnsent(form, localStorage, `passage-${page.dataset.passage}`, (unsaved) => {
    const filled = text.value.replace(/\{(\w+)\}/g, (typed, name) => figures.get(name) ?? typed);
    page.querySelector("[data-preview]").textContent = filled.trim() || "Our words, as they came.";
    page.querySelector("[data-braces]").hidden = filled === text.value;
    page.querySelector("[data-unsaved]").hidden = !unsaved;
  });
  // To bring our words back is to drop the author's, saved or not.
  document.addEventListener("table:sent", ({ detail }) => {
    if (detail.form !== form && page.contains(detail.form)) {
      form.reset();
      form.dispatchEvent(new Event("input"));
    }
  });
  page.addEventListener("click", ({ target }) => {
    const name = target.closest("[data-figure]")?.dataset.figure;
    if (!name) return;
    text.setRangeText(`{${name}}`, text.selectionStart, text.selectionEnd, "end");
    text.focus();
    form.dispatchEvent(new Event("input"));
  });
}

if (page) rewrite(page.querySelector("form"));
