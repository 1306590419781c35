// A book shows its contents, one chapter, or what a search found. The address names the chapter or
// the passage, and all of them stay in the page, so that it prints whole.
import { counted, element } from "./elements.js";
import { focusOn } from "./focus.js";
import { mark, plain } from "./words.js";

const book = document.querySelector(".book");
const field = book.querySelector("[type=search]");
const matches = book.querySelector(".matches");
const chapters = [...book.querySelectorAll(".chapter")];
const soughtWords = () => plain(field.value).split(/\s+/).filter(Boolean);
let passages;

function named() {
  const found = document.getElementById(location.hash.slice(1));
  return found?.closest(".chapter") && found;
}

function show() {
  const target = named();
  const open = target?.closest(".chapter") ?? chapters[0];
  book.dataset.shows = target ? "chapter" : soughtWords().length ? "matches" : "contents";
  for (const chapter of chapters) chapter.classList.toggle("open", chapter === open);
  for (const link of book.querySelectorAll(".contents li a")) {
    const current = link.hash === `#${open.id}` && book.dataset.shows !== "matches";
    if (current) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
  return target;
}

function follow() {
  const left = book.querySelector(".contents [aria-current]");
  const target = show();
  if (!target) return book.dataset.shows === "contents" && left?.focus();
  const whole = chapters.includes(target);
  if (whole) scrollTo(0, 0);
  else target.scrollIntoView({ block: "start" });
  focusOn(whole ? target.querySelector("h2") : target);
}

function* passagesOf(chapter) {
  const title = chapter.querySelector("h2 bdi").textContent;
  let heading = "";
  for (const block of chapter.querySelector(".passages").children) {
    const isHeading = block.matches("h3");
    if (isHeading) heading = block.firstChild.textContent;
    const place = heading && !isHeading ? `${title} · ${heading}` : title;
    const name = isHeading ? heading : block.querySelector(".term")?.textContent ?? "";
    const [text, around, called] = [block.textContent, place, name].map(plain);
    yield { block, place, text, around, called, opens: !block.previousElementSibling };
  }
}

// Where a passage stands can supply some of the words, and all of them for a chapter's first.
function fits({ text, around, opens }, words) {
  return words.every((word) => text.includes(word) || around.includes(word)) &&
    (opens || words.some((word) => text.includes(word)));
}

// What is called by the words comes before what only mentions them.
function rank({ called, around, opens }, words) {
  const names = opens ? [called, around] : [called];
  return names.includes(words.join(" ")) * words.length +
    words.filter((word) => names.some((name) => name.includes(word))).length;
}

function drawn({ block, place }, words) {
  const shown = block.matches("h3") ? [block, block.nextElementSibling] : [block];
  const copies = shown.filter(Boolean).map((each) => each.cloneNode(true));
  for (const copy of copies) {
    copy.removeAttribute("id");
    copy.removeAttribute("tabindex");
    mark(copy, words);
  }
  const where = element("span", { className: "eyebrow" }, place);
  const link = element("a", { href: `#${block.id}`, className: "passages" }, where, ...copies);
  return element("li", {}, link);
}

function search() {
  const words = soughtWords();
  passages ??= chapters.flatMap((chapter) => [...passagesOf(chapter)]);
  const found = words.length ? passages.filter((passage) => fits(passage, words)) : [];
  found.sort((one, other) => rank(other, words) - rank(one, words));
  matches.querySelector("ol").replaceChildren(...found.map((passage) => drawn(passage, words)));
  matches.querySelector("[role=status]").textContent = found.length
    ? counted(found.length, "passage")
    : `Nothing here says “${field.value.trim()}”. Try fewer words, or the start of one.`;
}

function showMatches() {
  if (location.hash) history.pushState(null, "", location.pathname + location.search);
  search();
  show();
}

field.addEventListener("input", showMatches);
field.form.addEventListener("submit", (event) => {
  event.preventDefault();
  showMatches();
  matches.querySelector("a")?.focus();
});
book.addEventListener("click", ({ target }) => {
  if (target.closest(".to-contents")) field.value = "";
});
addEventListener("hashchange", follow);
// A browser that comes back to the page may put the words back in the field.
addEventListener("pageshow", () => field.value && (search(), show()));
follow();
