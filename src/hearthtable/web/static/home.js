import { readForm } from "./blanks.js";
import { post, whileBusy } from "./http.js";

document.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  whileBusy(form, async () => {
    const upload = form.querySelector("[data-upload]");
    const reply = await post(form.dataset.post, upload ? upload.files[0] : await readForm(form));
    if (reply.link) location.assign(reply.link);
    else location.reload();
  });
});
