// Keeps the page current over a WebSocket, and mends the connection when it drops.
import { logPosition, updateLog } from "./log.js";
import { morph } from "./morph.js";

const RELOAD = 4000;
const page = document.body.dataset;
const query = (name) => new URLSearchParams(location.search).get(name) ?? "";
const regions = () => [...document.querySelectorAll("[data-live]")];
let socket;
let retry;
let failures = 0;

export function showOffline(offline) {
  document.querySelector("#offline").hidden = !offline;
}

function apply(update) {
  document.dispatchEvent(new Event("table:updating"));
  for (const element of regions()) {
    const region = update.regions[element.dataset.live];
    if (!region) continue;
    morph(element, region.html);
    element.dataset.digest = region.digest;
  }
  if (update.log) updateLog(update.log);
  page.version = update.version;
  page.connected = "";
  failures = 0;
  showOffline(false);
  document.dispatchEvent(new Event("table:updated"));
}

export function hangUp() {
  clearTimeout(retry);
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
}

export function connect() {
  hangUp();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/t/${page.campaign}/live`);
  socket.onopen = ({ target }) =>
    target.send(JSON.stringify({
      regions: Object.fromEntries(regions().map(({ dataset }) => [dataset.live, dataset.digest])),
      log: logPosition(),
      focus: query("focus"),
      looking_as: query("as"),
      screen: location.pathname.endsWith("/screen"),
    }));
  socket.onmessage = ({ data }) => apply(JSON.parse(data));
  socket.onclose = ({ code }) => {
    delete page.connected;
    // After a pause, so that a page whose own link was just replaced can follow the new one.
    if (code === RELOAD) retry = setTimeout(() => location.reload(), 700);
    else retry = setTimeout(connect, Math.min(250 * 2 ** failures++, 4000));
    showOffline(code !== RELOAD);
  };
}

// Resolves once the page shows this version. A socket that stays silent has died unnoticed.
export function caughtUp(version) {
  return new Promise((done) => {
    const check = () => Number(page.version) >= version && finish();
    const finish = () => {
      clearTimeout(patience);
      document.removeEventListener("table:updated", check);
      done();
    };
    const patience = setTimeout(() => (connect(), finish()), 4000);
    document.addEventListener("table:updated", check);
    check();
  });
}

// A phone that slept holds a socket that looks open and is not.
let hiddenAt = 0;
document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAt = Date.now();
  else if (Date.now() - hiddenAt > 5000 || socket.readyState !== WebSocket.OPEN) connect();
});
addEventListener("online", connect);
addEventListener("offline", () => showOffline(true));
