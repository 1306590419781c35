// What is typed or picked in a form outlives a reload, until the form is sent or reset.

const fieldsOf = (form) => [...form.querySelectorAll("[data-kind]")];

function valuesOf(form) {
  const held = fieldsOf(form).filter((field) => field.type !== "radio" || field.checked);
  return JSON.stringify(Object.fromEntries(held.map((field) => [field.name, field.value])));
}

// `store` is the browser's local or session storage. `show` is told whether anything is unsent.
export function keepUnsent(form, store, name, show = () => {}) {
  const key = `hearthtable-${document.body.dataset.campaign}-${name}`;
  const untouched = form.cloneNode(true);
  untouched.reset();
  const first = valuesOf(untouched);

  function keep() {
    const now = valuesOf(form);
    if (now === first) store.removeItem(key);
    else store.setItem(key, now);
    show(now !== first);
  }

  const kept = JSON.parse(store.getItem(key)) ?? {};
  for (const field of fieldsOf(form).filter((each) => each.name in kept)) {
    if (field.type !== "radio") field.value = kept[field.name];
    else if (field.value === kept[field.name] && !field.checked) field.click();
  }
  keep();
  form.addEventListener("input", keep);
  // The fields are put back only after this event.
  form.addEventListener("reset", () => setTimeout(keep));
  document.addEventListener("table:sent", ({ detail }) => {
    if (detail.form === form) store.removeItem(key);
  });
}
