// The phone's tabs, and bringing a new question to the viewer's attention.
const tabs = [...document.querySelectorAll("[data-tab]")];
const remembered = `tab-${document.body.dataset.campaign}`;

function showTab(name) {
  for (const tab of tabs) {
    const current = tab.dataset.tab === name;
    tab.ariaCurrent = current ? "true" : null;
    document.querySelector(`#tab-${tab.dataset.tab}`).hidden = !current;
  }
  sessionStorage.setItem(remembered, name);
}

for (const tab of tabs) {
  tab.addEventListener("click", () => {
    showTab(tab.dataset.tab);
    scrollTo(0, 0);
  });
}

const questions = () => [...document.querySelectorAll(".prompt.mine, [data-attention]")];
const typing = () => document.activeElement.matches("textarea, input:not([type=checkbox], [type=radio])");
let known;
let holder;

// What an answer changed is shown where its card was, which a long card may have scrolled away.
function returnToTop() {
  if (!holder || holder.hidden || questions().length) return;
  (holder.matches(".tab") ? window : holder).scrollTo(0, 0);
}

if (tabs.length && !questions().length) showTab(sessionStorage.getItem(remembered) ?? "play");

document.addEventListener("table:updating", () => {
  known = new Set(questions());
  holder = questions()[0]?.closest(".tab, .column");
});
document.addEventListener("table:updated", () => {
  const fresh = questions().find((card) => !known.has(card));
  if (typing()) return;
  if (!fresh) return returnToTop();
  const tab = fresh.closest(".tab");
  if (tab) showTab(tab.id.replace("tab-", ""));
  fresh.scrollIntoView({ block: "start" });
  // The control that was just used has gone, so the keyboard carries on from the new card.
  if (document.activeElement === document.body || fresh.matches("[data-attention]")) {
    const start = fresh.querySelector("h2") ?? fresh;
    start.tabIndex = -1;
    start.focus({ preventScroll: true });
  }
});
