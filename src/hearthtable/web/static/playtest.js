// The pages of versions and feedback. They are too large for regions, and so are asked for again.
import { send } from "./commands.js";
import { element } from "./elements.js";
import { takeFiles } from "./file-sending.js";
import { getHtml, Refusal } from "./http.js";
import { morph } from "./morph.js";
import { keepUnsent } from "./through-reloads.js";

const redrawn = document.querySelector("[data-redrawn]");
const pool = document.querySelector("[data-pool]");
let asked = 0;

function showDates() {
  for (const time of document.querySelectorAll("main time")) {
    time.textContent = new Date(time.dateTime).toLocaleDateString([], { dateStyle: "medium" });
  }
}

async function redraw() {
  const mine = ++asked;
  const html = await getHtml(location.href);
  if (mine !== asked) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  morph(redrawn, page.querySelector("[data-redrawn]").innerHTML);
  showDates();
}

function thank() {
  const thanks = document.querySelector("[data-thanks]");
  document.querySelector("[data-asks]").hidden = true;
  thanks.hidden = false;
  thanks.focus();
}

document.addEventListener("table:sent", ({ detail: { command } }) => {
  if (["confused", "answer_questions"].includes(command.type)) thank();
  else if (redrawn) redraw();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-compares] select")) {
    history.replaceState(null, "", `?${new URLSearchParams(new FormData(target.form))}`);
    redraw();
  } else if (target.matches(".suspects input")) {
    for (const words of document.querySelectorAll("[data-words-of]")) {
      words.hidden = words.dataset.wordsOf !== target.value;
    }
    target.scrollIntoView({ block: "nearest" });
  }
});

async function pooled(file) {
  try {
    const { name, replaced } = await send({ type: "pool_playtest", text: await file.text() });
    return replaced ? `It takes the place of the older file from ${name}.` : `Pooled as ${name}.`;
  } catch (error) {
    return error instanceof Refusal ? error.message : "It could not be read.";
  }
}

async function poolAll(files) {
  const lines = [];
  for (const file of files) {
    lines.push(element("p", {}, element("b", {}, file.name), ": ", await pooled(file)));
  }
  await redraw();
  pool.querySelector("[role=status]").replaceChildren(...lines);
}

if (pool) {
  pool.append(element("div", { className: "stack hint" }));
  pool.lastChild.setAttribute("role", "status");
  pool.lastChild.dataset.local = "";
  takeFiles(pool, poolAll);
}
showDates();

const remark = document.querySelector("[data-asks] > form");
if (remark) keepUnsent(remark, sessionStorage, `${location.search} ${remark.dataset.command}`);
