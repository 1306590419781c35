// Rewriting a passage: what players will read as it is typed, and keeping that until it is saved.
const page = document.querySelector("[data-passage]");

function rewrite(form) {
  const figures = new Map(Object.entries(JSON.parse(page.dataset.figures)));
  const key = `hearthtable-passage-${document.body.dataset.campaign}-${page.dataset.passage}`;
  const fields = [...form.querySelectorAll("[data-kind]")];
  const text = form.querySelector("[name=text]");

  function show() {
    const filled = text.value.replace(/\{(\w+)\}/g, (typed, name) => figures.get(name) ?? typed);
    page.querySelector("[data-preview]").textContent = filled.trim() || "Our words, as they came.";
    const unsaved = fields.some((field) => field.value !== field.defaultValue);
    page.querySelector("[data-unsaved]").hidden = !unsaved;
    if (unsaved) localStorage.setItem(key, JSON.stringify(fields.map((field) => field.value)));
    else localStorage.removeItem(key);
  }

  JSON.parse(localStorage.getItem(key))?.forEach((kept, place) => (fields[place].value = kept));
  show();
  form.addEventListener("input", show);
  // The fields are put back only after this event.
  form.addEventListener("reset", () => setTimeout(show));
  document.addEventListener("table:sent", ({ detail }) => {
    if (page.contains(detail.form)) localStorage.removeItem(key);
  });
  page.addEventListener("click", ({ target }) => {
    const name = target.closest("[data-figure]")?.dataset.figure;
    if (!name) return;
    text.setRangeText(`{${name}}`, text.selectionStart, text.selectionEnd, "end");
    text.focus();
    show();
  });
}

if (page) rewrite(page.querySelector("form"));
