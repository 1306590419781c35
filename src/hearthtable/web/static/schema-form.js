// Saves each change to a form that was drawn from a schema, which the table then draws again.
import { send } from "./commands.js";
import { clearRefusals, showRefusal } from "./http.js";
import { caughtUp } from "./live.js";
import { askForOpen, reveal } from "./schema-folds.js";

const PAUSE_MS = 600;
const page = document.body.dataset;
const form = () => document.querySelector("[data-edits]");
const command = () => JSON.parse(form()?.dataset.edits ?? "{}");
const placeOf = (at) => at.split(".").map((step) => (/^\d+$/.test(step) ? Number(step) : step));
const byId = (at) => document.getElementById(at);

// What is typed and not sent yet, by control.
const waiting = new Map();
// By place: its last edit, and the version that has it. Until that is shown, the control keeps its own value.
const ahead = new Map();
const underWay = new Set();
// Places are numbered, so nothing more is changed while the numbers are shifting.
let shifting = false;
// It stands for the numbering that the page shows.
let { order } = command();

const refused = () => [...ahead].filter(([, mark]) => mark.refused);

function showSaving() {
  document.documentElement.toggleAttribute("data-saving", waiting.size + underWay.size > 0);
  document.documentElement.toggleAttribute("data-unsaved", refused().length > 0);
}

// For an edit whose place may now be another item's.
function handBack(at, value) {
  const notes = [...document.querySelectorAll("[data-handed-back]")];
  const note = notes.find(({ dataset }) => dataset.handedBack === at) ??
    document.createElement("p");
  note.className = "refusal";
  note.dataset.handedBack = at;
  note.setAttribute("role", "alert");
  note.textContent = "This was changed on another page, so your last change here was not saved." +
    (value && typeof value === "string" ? ` You had written:\n${value}` : "");
  document.querySelector("main").prepend(note);
  note.scrollIntoView({ block: "center" });
}

async function edit(at, change, near) {
  const [root, sending] = [form(), command()];
  clearRefusals();
  const mark = { version: Infinity, value: change.value, near };
  if (!change.do) ahead.set(at, mark);
  const sent = send({ ...sending, at: placeOf(at), ...change })
    .then(({ version }) => caughtUp(mark.version = version))
    .then(() => true, (error) => {
      mark.refused = true;
      if (sending.order !== order && !change.do) handBack(at, change.value);
      else showRefusal(near.closest(".written") ?? root, error);
    });
  underWay.add(sent);
  showSaving();
  const saved = await sent;
  underWay.delete(sent);
  follow();
  showSaving();
  return saved;
}

function renumbered() {
  ({ order } = command());
  for (const [at, { value }] of refused()) handBack(at, value);
  for (const [control, timer] of waiting) {
    clearTimeout(timer);
    handBack(control.name, control.value);
  }
  ahead.clear();
  waiting.clear();
  if (document.activeElement.dataset.edit) document.activeElement.blur();
  showSaving();
}

function valueOf(control) {
  const { value, name, dataset } = control;
  if (dataset.edit === "flag") return control.checked;
  if (dataset.edit === "pick") return JSON.parse(value);
  if (dataset.edit === "number") return /^-?\d{1,9}$/.test(value) ? Number(value) : value;
  if (dataset.edit === "text") return value;
  const ticked = [...document.getElementsByName(name)].filter((each) => each.checked);
  return ticked.length ? ticked.map((each) => JSON.parse(each.value)) : null;
}

function save(control, value = valueOf(control)) {
  clearTimeout(waiting.get(control));
  waiting.delete(control);
  edit(control.name, { value }, control);
}

function saveAll() {
  for (const control of [...waiting.keys()]) save(control);
  for (const [at, { value, near }] of refused()) edit(at, { value }, near);
}

// Every control shows what the table has, but for those with an edit that is not back yet.
function follow() {
  for (const control of form()?.querySelectorAll("[data-edit]") ?? []) {
    const own = waiting.has(control) || ahead.get(control.name)?.version > Number(page.version);
    if (control.matches("textarea") && own) control.parentElement.dataset.text = control.value;
    if (own) continue;
    if (control.type === "checkbox") control.checked = control.defaultChecked;
    else if (control.options) {
      const chosen = [...control.options].findIndex((option) => option.defaultSelected);
      if (control.selectedIndex !== chosen) control.selectedIndex = chosen;
    } else if (String(valueOf(control)) !== control.defaultValue) {
      control.value = control.defaultValue;
    }
  }
}

// A control that an update takes away loses the focus, and must not be saved by the new numbers.
let updating = false;
document.addEventListener("table:updating", () => (updating = true));
document.addEventListener("table:updated", () => {
  updating = false;
  if (order !== command().order) renumbered();
  follow();
});

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.edit) return;
  if (target.type === "checkbox" || target.options) return save(target);
  if (target.matches("textarea")) {
    // Each is one paragraph.
    if (target.value.includes("\n")) target.value = target.value.replace(/\s*\n\s*/g, " ");
    target.parentElement.dataset.text = target.value || target.placeholder;
  }
  clearTimeout(waiting.get(target));
  waiting.set(target, setTimeout(() => save(target), PAUSE_MS));
  showSaving();
});

document.addEventListener("focusout", ({ target }) => {
  if (waiting.has(target) && !updating) save(target);
});
document.addEventListener("change", ({ target }) => {
  if (!updating && target.matches("[data-optional]") && !target.value.trim()) save(target, null);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing && event.target.dataset.edit === "text") {
    event.preventDefault();
  }
});
document.addEventListener("beforeinput", (event) => {
  if (shifting && event.target.dataset.edit) event.preventDefault();
});

// A fold is known by its number, so which are open has to follow the items.
function openAsBefore(list, were, { do: what, number }) {
  if (what === "insert") were.splice(number, 0, true);
  else {
    const moved = were.splice(number, 1);
    if (what !== "remove") were.splice(number + (what === "up" ? -1 : 1), 0, ...moved);
  }
  foldsOf(list).forEach((fold, each) => (fold.open = were[each]));
  askForOpen();
}
const foldsOf = (list) => [...byId(list)?.querySelectorAll(":scope > ol > li > .fold") ?? []];

async function rearrange(button) {
  const { do: what } = button.dataset;
  const at = button.name || button.closest("[data-at]").dataset.at;
  const value = what === "insert" ? JSON.parse(button.value) : button.value || null;
  const steps = placeOf(at);
  const [list, number] = [steps.slice(0, -1).join("."), steps[steps.length - 1]];
  const were = foldsOf(list).map((fold) => fold.open);
  button.closest(".more")?.removeAttribute("open");
  saveAll();
  shifting = what !== "add" && what !== "set";
  const saved = await edit(at, { do: what, value }, button);
  shifting = false;
  if (!saved) return;
  if (what === "add" || what === "set") {
    return reveal(byId(at)?.querySelector(":scope > ol > li:last-child")?.id ?? at);
  }
  openAsBefore(list, were, { do: what, number });
  const now = byId(`${list}.${number + ({ up: -1, down: 1 }[what] ?? 0)}`);
  const next = what === "remove"
    ? byId(list)?.querySelector(":scope > .adding > [data-do=insert]")
    : now?.querySelector(":scope > .more > summary");
  next?.focus({ preventScroll: true });
}

document.addEventListener("click", async (event) => {
  const { target } = event;
  const [button, link] = [target.closest("[data-do]"), target.closest("a[href]")];
  // The second half of a double click would add another.
  if (button) return shifting || event.detail > 1 || rearrange(button);
  if (link?.getAttribute("href").startsWith("#")) {
    const at = link.hash.slice(1);
    if (!form() || (byId(at) && !form().contains(byId(at)))) return;
    event.preventDefault();
    return reveal(at);
  }
  if (!link || !(waiting.size + underWay.size)) return;
  event.preventDefault();
  saveAll();
  await Promise.all(underWay);
  // A download has been drawn again meanwhile.
  link.click();
});

// Whatever is sent next comes after these.
document.addEventListener("submit", saveAll, true);
document.addEventListener("visibilitychange", saveAll);
addEventListener("beforeunload", (event) => {
  saveAll();
  if ([...ahead.values()].some(({ version }) => version === Infinity)) event.preventDefault();
});

if (location.hash && form()) reveal(location.hash.slice(1));
