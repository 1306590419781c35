// Sitting down with an invitation, or asking for an old seat back.
import { Refusal, linkToken, pause, post, showRefusal, whileBusy } from "./http.js";

const token = linkToken();
const form = document.querySelector("#join");
const returning = document.querySelector("#returning");
const waiting = document.querySelector("#waiting");

form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(form, async () => location.replace((await post("join", { token, name: form.elements.name.value })).go));
});

async function askToReturn(seat) {
  waiting.querySelector("b").textContent = (await post("return", { token, seat })).code;
  waiting.hidden = false;
  try {
    for (;;) {
      await pause(700);
      // A phone may doze or lose the network while the GM finds the button.
      const status = await fetch("return").then((reply) => reply.json(), () => ({ waiting: true }));
      if (status.seated) return location.replace("./");
      if (!status.waiting) throw new Refusal("The request was turned away. You can ask again.");
    }
  } finally {
    waiting.hidden = true;
  }
}

try {
  const invitation = await post("invitation", { token });
  document.querySelector("h1").textContent = invitation.name;
  for (const [seat, name] of Object.entries(invitation.players)) {
    const button = Object.assign(document.createElement("button"), { textContent: name });
    button.addEventListener("click", () => whileBusy(returning, () => askToReturn(seat)));
    returning.lastElementChild.append(button);
    returning.hidden = false;
  }
} catch (error) {
  showRefusal(form, error);
}
