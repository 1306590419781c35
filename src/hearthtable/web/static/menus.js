// Menus lie over the page, beside their button, where no scrolling column can clip them.
const EDGE = 8;
const asSheets = matchMedia("(max-width: 599px)");
const opened = () => document.querySelectorAll(".more[open]");

function place(menu) {
  const popup = menu.querySelector(".popup");
  menu.closest(".stage")?.toggleAttribute("data-menu-open", menu.open);
  popup.style.top = popup.style.left = "";
  if (!menu.open || asSheets.matches) return;
  popup.style.left = "0";
  const button = menu.querySelector("summary").getBoundingClientRect();
  const { width, height } = popup.getBoundingClientRect();
  const lowest = innerHeight - height - EDGE;
  const above = button.top - height;
  const top = button.bottom <= lowest ? button.bottom : above >= EDGE ? above : lowest;
  popup.style.top = `${top}px`;
  // One that fits neither below nor above goes beside its button, so as not to cover it.
  const beside = button.right + width + EDGE <= innerWidth ? button.right : button.left - width;
  const worded = button.width > button.height && button.left + width + EDGE <= innerWidth;
  const along = worded ? button.left : button.right - width;
  const left = button.bottom <= lowest || above >= EDGE ? along : beside;
  popup.style.left = `${Math.max(EDGE, left)}px`;
}

const placeAll = () => opened().forEach(place);
addEventListener("resize", placeAll);
document.addEventListener("table:updated", placeAll);
document.addEventListener("scroll", ({ target }) => target.matches?.(".popup") || placeAll(), true);
document.addEventListener("toggle", ({ target }) => {
  const menu = target.closest(".more");
  if (!menu) return;
  place(menu);
  if (target !== menu || !menu.open || document.activeElement.matches("[data-kind]")) return;
  menu.querySelector(".popup > .form:only-child > :first-child > [data-kind=name]")?.focus();
}, true);

function shutAllBut({ target }) {
  // What a dialog does is part of the command that opened it.
  if (target.closest("[role=dialog]")) return;
  for (const menu of opened()) if (!menu.contains(target)) menu.open = false;
}
document.addEventListener("click", shutAllBut, true);
document.addEventListener("keyup", (event) => event.key === "Tab" && shutAllBut(event));

document.addEventListener("keydown", ({ key, target }) => {
  const open = key === "Escape" && target.closest("details.offer[open], .more[open]");
  if (!open) return;
  open.open = false;
  open.querySelector("summary").focus();
});
