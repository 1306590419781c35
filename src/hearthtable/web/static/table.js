// Every page of a campaign starts here.
// Typing is put back first, so that a new question does not take the focus from it.
import "./unsent.js";
import "./attention.js";
import "./box.js";
import "./commands.js";
import "./door.js";
import "./double-tap.js";
import "./handouts.js";
import "./loaded.js";
import "./menus.js";
import "./picture-buttons.js";
import "./picture-viewer.js";
import "./presence.js";
import "./senses.js";
import "./summaries.js";
import "./downloads.js";
import { clearRefusals, post, showStalled } from "./http.js";
import { connect, hangUp } from "./live.js";
import { showLink } from "./new-link.js";

const page = document.body.dataset;
const origin = document.querySelector("[data-origin]")?.dataset.origin ?? location.origin;

for (const link of document.querySelectorAll(".top nav a")) {
  if (link.pathname === location.pathname && (!link.search || link.search === location.search)) {
    link.setAttribute("aria-current", "page");
  }
}
// A GM keeps several of these open, in tabs.
const current = document.querySelector(".page .menu [aria-current]");
if (current) document.title = `${current.textContent} · ${document.title}`;
for (const field of document.querySelectorAll("[data-link][value]")) {
  field.value = new URL(field.value, location.origin);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".overlay > .refusal")) clearRefusals();
  if (target.matches("[data-link]")) target.select();
  if (target.closest("[data-print]")) print();
  const link = target.closest("a[href]:not([data-own-view])");
  if (link?.origin === location.origin && "looking" in page) {
    const query = new URLSearchParams(link.search);
    query.set("as", page.seat);
    link.search = query;
  }
});

// A form that has just been opened is ready to be typed in.
document.addEventListener("toggle", ({ target }) => {
  if (!target.open || !target.matches(".offer, .asks")) return;
  // It was opened again by a push, and the typing is already somewhere.
  if (document.activeElement.matches("[data-kind]") && target.contains(document.activeElement)) {
    return;
  }
  const first = target.querySelector("[data-kind]");
  if (first?.matches("[data-kind=name], [data-kind=line], [data-kind=text]")) {
    first.focus({ preventScroll: true });
  }
  target.scrollIntoView({ block: "nearest" });
}, true);

document.addEventListener("table:sent", (event) => {
  const { reply } = event.detail;
  if (!reply.link) return;
  const read = showLink(new URL(reply.link, origin));
  if (reply.seat !== page.seat) return;
  // This device's own link was replaced: it needs the new cookie before it reconnects.
  event.preventDefault();
  hangUp();
  Promise.all([read, post("enter", { token: reply.token })]).then(() => location.reload());
});

const invitation = () => document.querySelector("[data-invitation]")?.dataset.invitation;
const invitationShown = invitation();
document.addEventListener(
  "table:updated",
  () => invitation() === invitationShown || location.reload(),
);

showStalled(false);
connect();
