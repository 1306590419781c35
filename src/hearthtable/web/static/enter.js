// Exchanges the token in a link's fragment for a cookie.
import { linkToken, post } from "./http.js";

try {
  location.replace((await post(location.pathname, { token: linkToken() })).go);
} catch (error) {
  document.querySelector("h1").textContent = "That link did not open";
  Object.assign(document.querySelector(".refusal"), { textContent: error.message, hidden: false });
}
