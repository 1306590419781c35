import { post, whileBusy } from "./http.js";

for (const form of document.querySelectorAll("[data-webhook]")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(form, async () => {
      await post(`/api/campaigns/${document.body.dataset.campaign}/discord`, { url: form.elements.url.value });
      location.reload();
    });
  });
}
