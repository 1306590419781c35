// Talking to the server, and showing a refusal beside the control that caused it.

export const pause = (ms) => new Promise((done) => setTimeout(done, ms));

export class Refusal extends Error {}

export async function post(url, body, headers = {}) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal: body instanceof Blob ? null : AbortSignal.timeout(15000),
  });
  if (response.status === 500) throw new Refusal("Something broke on the server, and nothing changed.");
  // The command may have been stored all the same, so this is no refusal: its key makes a retry safe.
  if (response.status === 503) throw new Error("The table's database is not answering.");
  const reply = await response.json();
  if (!response.ok) throw new Refusal(reply.message);
  return reply;
}

export function clearRefusals() {
  document.querySelectorAll("[data-local].refusal").forEach((note) => note.remove());
}

export function showRefusal(place, error) {
  const note = document.createElement("p");
  note.className = "refusal";
  note.setAttribute("role", "alert");
  note.dataset.local = "";
  note.textContent = error instanceof Refusal ? error.message : "The table cannot be reached. Try again.";
  // The control may have gone with the state that the refusal is about.
  (place.isConnected ? place : document.querySelector(".overlay")).append(note);
  note.scrollIntoView({ block: "nearest" });
}

// Runs `work` unless the form is already at work, so a double tap acts once.
export async function whileBusy(form, work) {
  if (form.ariaBusy === "true") return;
  clearRefusals();
  form.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    showRefusal(form, error);
  } finally {
    form.ariaBusy = null;
  }
}

export const linkToken = () => decodeURIComponent(location.hash.slice(1));
