// A long form is drawn only where it is open. The page's focus lists those places, after commas.
import { connect } from "./live.js";

const LONGEST_FOCUS = 200;
const focusNow = () => new URLSearchParams(location.search).get("focus") ?? "";

// The focus that the socket has.
let asked = focusNow();
// The oldest first.
let places = [];
// A place to go to once it is drawn.
let sought = null;

export function askForOpen() {
  const open = [...document.querySelectorAll("[data-ask]")]
    .filter((inside) => !inside.closest("details:not([open])"));
  // To ask for a place is to ask for the folds round it.
  const inmost = open.filter((one) => !open.some((other) => other !== one && one.contains(other)));
  const insides = new Map(inmost.map((inside) => [inside.dataset.ask, inside]));
  places = [...new Set([...places, ...insides.keys()])].filter((at) => insides.has(at));
  const focus = () => [asked.split(",")[0], ...places, ...(sought ? [sought] : [])].join(",");
  while (places.length && focus().length > LONGEST_FOCUS) {
    insides.get(places.shift()).closest("details").open = false;
  }
  if (focus() === asked || focus().length > LONGEST_FOCUS) return;
  if (focus() !== focusNow()) {
    const address = new URL(location);
    address.searchParams.set("focus", focus());
    history.replaceState(history.state, "", address);
  }
  // Otherwise the update that ends the wait leads here again.
  if (!("connected" in document.body.dataset)) return;
  asked = focus();
  connect();
}

function show(part) {
  for (let fold = part; (fold = fold?.closest("details.fold")); fold = fold.parentElement) {
    fold.open = true;
  }
  const fold = part.querySelector(":scope > details.fold");
  if (fold) fold.open = true;
  const controls = [...part.querySelectorAll("[data-edit], button, summary.blank, summary.button")];
  controls.find((control) => !control.closest(".popup"))?.focus({ preventScroll: true });
  part.scrollIntoView({ block: "nearest" });
}

export function reveal(at) {
  const part = document.getElementById(at);
  if (part) show(part);
  sought = part ? null : at;
  askForOpen();
}

document.addEventListener("toggle", askForOpen, true);
document.addEventListener("table:updated", () => {
  if (sought && asked.endsWith(`,${sought}`)) {
    const part = document.getElementById(sought);
    sought = null;
    if (part) show(part);
  }
  askForOpen();
});
