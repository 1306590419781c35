// Left to itself, a browser says nothing while the file is made, or of why it did not come.
import { download, whileBusy } from "./http.js";

// On the window, so that “View as player” has added to the address.
addEventListener("click", async (event) => {
  const link = event.target.closest("a[download][data-slow]");
  if (!link) return;
  event.preventDefault();
  await whileBusy(link.parentElement, async () => {
    link.dataset.taken = "";
    await download(link.href).finally(() => delete link.dataset.taken);
  });
});
