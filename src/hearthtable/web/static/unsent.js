// Keeps what was typed, ticked or picked in a form until it is sent, whatever is pushed meanwhile.
// Merging in place does most of this. Here are the rest: a form that comes back as another element
// (it gained a blank, moved, or was gone during a pause), and a choice whose default has changed.
import { isControl } from "./focus.js";
import { isBusy } from "./http.js";

const unsent = new Set();
const ofForm = new WeakMap();

const placeOf = (form) => `${form.closest("[data-live]")?.dataset.live} ${form.dataset.command}`;
const fieldsOf = (form, name) =>
  [...form.querySelectorAll("[data-kind]")].filter((field) => field.name === name);
// Each tick of a list is a choice of its own, while radio buttons and a select are one choice.
const slotOf = (
  field,
) => (field.dataset.kind === "many" ? `${field.name} ${field.value}` : field.name);

// The server keeps a form that sends each change, but for the field that is being typed in.
const savesItself = (form) => Boolean(form?.dataset.onChange);

function note(field) {
  const { form } = field;
  if (!form?.dataset.command || !field.dataset.kind || field.type === "file") return;
  if (!ofForm.has(form)) {
    ofForm.set(form, { form, place: placeOf(form), entered: new Map() });
    unsent.add(ofForm.get(form));
  }
  const { name, value, checked } = field;
  ofForm.get(form).entered.set(slotOf(field), { name, value, checked });
}

function forget(form) {
  unsent.delete(ofForm.get(form));
  ofForm.delete(form);
}

function putBack({ form, entered }) {
  for (const { name, value, checked } of entered.values()) {
    for (const field of fieldsOf(form, name)) {
      if (field.type === "radio") field.checked ||= field.value === value;
      else if (field.dataset.kind === "flag") field.checked = checked;
      else if (field.type === "checkbox") {
        field.checked = field.value === value ? checked : field.checked;
      } else if (field.options && ![...field.options].some((option) => option.value === value)) {
        continue;
      } // Writing the same text again would move the caret and end a composition.
      else if (field.value !== value) field.value = value;
    }
  }
}

function moveOn(draft) {
  const names = [...draft.entered.values()].map(({ name }) => name);
  // Two forms can send one command with different blanks. The heir is the one most like the old.
  const likeness = (form) =>
    names.filter((name) => fieldsOf(form, name).length).length +
    (form.dataset.key === draft.form.dataset.key);
  const [heir] = [...document.querySelectorAll("form[data-command]")]
    .filter((form) => !ofForm.has(form) && placeOf(form) === draft.place && likeness(form))
    .sort((one, other) => likeness(other) - likeness(one));
  if (!heir) return;
  const busy = isBusy(draft.form);
  forget(draft.form);
  // It is on its way to the server, and a second copy would invite a second tap.
  if (busy) return;
  ofForm.set(heir, Object.assign(draft, { form: heir }));
  unsent.add(draft);
  for (let fold = heir; draft.open && (fold = fold.parentElement.closest("details"));) {
    fold.open = true;
  }
  putBack(draft);
  const field = draft.caret && fieldsOf(heir, draft.caret.name)[0];
  if (!field || isControl(document.activeElement)) return;
  field.focus({ preventScroll: true });
  if (typeof field.selectionStart === "number") {
    field.setSelectionRange(draft.caret.start, draft.caret.end);
  }
}

for (const type of ["input", "change"]) {
  document.addEventListener(type, ({ target }) => savesItself(target.form) || note(target), true);
}
document.addEventListener("reset", ({ target }) => forget(target));
document.addEventListener("table:sent", ({ detail }) => forget(detail.form));

document.addEventListener("table:updating", () => {
  const { form, name, value, defaultValue, selectionStart: start, selectionEnd: end } =
    document.activeElement;
  if (savesItself(form) && typeof start === "number" && value !== defaultValue) {
    note(document.activeElement);
  }
  for (const draft of unsent) {
    if (!draft.form.isConnected) continue;
    draft.open = !draft.form.closest("details:not([open])");
    draft.caret = form === draft.form ? { name, start, end } : null;
  }
});

// A form that saves itself is held only through a pause, and is then saved as if the typist had left the field.
function resume(draft) {
  const gone = !draft.form.isConnected;
  if (gone && document.querySelector(".banner.paused")) return;
  if (gone) moveOn(draft);
  forget(draft.form);
  const [name] = draft.entered.keys();
  if (gone && draft.form.isConnected) {
    fieldsOf(draft.form, name)[0].dispatchEvent(new Event("change", { bubbles: true }));
  }
}

document.addEventListener("table:updated", () => {
  for (const draft of [...unsent]) {
    (savesItself(draft.form) ? resume : draft.form.isConnected ? putBack : moveOn)(draft);
  }
});
