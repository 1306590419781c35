// A player's screen. Its stylesheet decides which panels a wider window shows beside the chosen tab.
import { isShown } from "./focus.js";

const tabs = [...document.querySelectorAll("[data-tab]")];
const panelOf = (tab) => document.querySelector(`#tab-${tab.dataset.tab}`);
const remembered = `tab-${document.body.dataset.campaign}`;
const actingAs = `acting-${document.body.dataset.campaign}`;

// A dot marks a tab that hides a question.
export function markTabs() {
  for (const tab of tabs) {
    const panel = panelOf(tab);
    tab.querySelector(".dot").hidden = !panel.querySelector(".prompt.mine") || isShown(panel);
  }
}

function showTab(name) {
  document.body.dataset.showing = name;
  sessionStorage.setItem(remembered, name);
  markCurrent();
  markTabs();
}

// A panel that is always in view has no tab, and Play is then the one beside it.
function markCurrent() {
  const chosen = tabs.find((tab) => tab.dataset.tab === document.body.dataset.showing);
  const current = chosen && isShown(chosen) ? chosen : tabs[0];
  for (const tab of tabs) {
    if (tab === current) tab.setAttribute("aria-current", "true");
    else tab.removeAttribute("aria-current");
  }
}

export function showTabOf(part) {
  const panel = part.closest(".tab");
  if (panel && !isShown(panel)) showTab(panel.id.replace("tab-", ""));
}

export function restoreTab() {
  if (tabs.length) showTab(sessionStorage.getItem(remembered) ?? "play");
}

// Of a player's several characters, all but one are `resting`.
function markActing() {
  const mine = [...document.querySelectorAll("[data-act-as]")].map((it) => it.dataset.actAs);
  const acting = mine.find((id) => id === sessionStorage.getItem(actingAs)) ?? mine[0];
  for (const part of document.querySelectorAll("[data-me], [data-moves-of]")) {
    const id = part.dataset.me ?? part.dataset.movesOf;
    part.classList.toggle("resting", mine.includes(id) && id !== acting);
  }
}

function arrange() {
  markActing();
  const asked = document.querySelector(".questions :is(.prompt.mine, [data-attention])");
  document.body.classList.toggle("answering", Boolean(asked));
  document.body.classList.toggle("drafting", Boolean(asked?.matches(".draft")));
  document.body.classList.toggle("at-a-board", Boolean(document.querySelector("[data-board]")));
  // The party is drawn once for all the players, so it comes with the viewer's own in it.
  for (const mate of document.querySelectorAll("[data-mate]")) {
    mate.hidden = Boolean(document.querySelector(`[data-me="${CSS.escape(mate.dataset.mate)}"]`));
  }
}

document.addEventListener("table:updated", arrange);
arrange();
for (const tab of tabs) {
  tab.addEventListener("click", () => {
    showTab(tab.dataset.tab);
    panelOf(tab).scrollTo(0, 0);
  });
}
document.addEventListener("click", ({ target }) => {
  const id = target.closest("[data-act-as]")?.dataset.actAs;
  if (!id) return;
  sessionStorage.setItem(actingAs, id);
  markActing();
  document.querySelector(".resting > [data-act-as]").focus();
});
addEventListener("resize", () => {
  markCurrent();
  markTabs();
});
