// The forms of the first page and of the backups.
import { readForm } from "./blanks.js";
import { post, whileBusy } from "./http.js";

function reloadAt(fold) {
  if (fold) location.hash = fold.id;
  location.reload();
}

function showLink(link, fold) {
  const dialog = document.querySelector("#new-link");
  const field = dialog.querySelector("input");
  field.value = new URL(link, location.origin);
  dialog.addEventListener("close", () => reloadAt(fold));
  dialog.showModal();
  field.select();
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.post) return;
  event.preventDefault();
  whileBusy(form, async () => {
    const upload = form.querySelector("[data-upload]");
    // As a Blob it has no time limit, and restoring a long campaign may take a while.
    const body = upload ? upload.files[0] : new Blob([JSON.stringify(await readForm(form))]);
    const reply = await post(form.dataset.post, body);
    const fold = form.closest(".fold[id]");
    if ("showsLink" in form.dataset) showLink(reply.link, fold);
    else if (reply.link ?? form.dataset.then) location.assign(reply.link ?? form.dataset.then);
    else reloadAt(fold);
  });
});

document.getElementById(location.hash.slice(1))?.closest(".fold")?.setAttribute("open", "");
for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "day" in time.dataset ? undefined : "short" });
}
