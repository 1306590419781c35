// Makes room on the GM's screen for what is being asked, so that nobody in the scene is pushed out
// of sight. desk-fit.css says what each step gives up.
const STEPS = ["short-rows", "two-across", "low-picture"];
const ASKED = ".prompt, .draft, [data-board], .ballot";
const column = document.querySelector(".desk > .column:nth-child(2)");

function fit() {
  column.classList.remove(...STEPS);
  for (const step of column.querySelector(ASKED) ? STEPS : []) {
    if (column.scrollHeight > column.clientHeight) column.classList.add(step);
  }
}

function refit() {
  fit();
  if (document.fonts.status === "loading") document.fonts.ready.then(fit);
}

document.addEventListener("table:updated", refit);
addEventListener("resize", fit);
refit();
