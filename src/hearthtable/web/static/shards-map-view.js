// The living map. The server says who stands where; this fits that to the screen and takes taps.
import { send } from "./commands.js";
import { showRefusal } from "./http.js";
import { caughtUp, connect } from "./live.js";
import { bounds, distance, draw } from "./shards-map-draw.js";
import { listen } from "./shards-map-gestures.js";
import { forgetWidths } from "./shards-map-labels.js";
import { download, drawOnPaper } from "./shards-map-paper.js";
import { coloursIn, SANS, SERIF } from "./shards-map-svg.js";

const frame = document.querySelector("[data-map]");
const svg = frame.querySelector("svg");
const source = () => document.querySelector("[data-map-data]").dataset.mapData;
// Below this scale there is no room for Aspects, and tapping someone shows only their circle.
const CRAMPED = 0.5;
const FONTS = [`400 1em ${SANS}`, `700 1em ${SERIF}`, `italic 500 1em ${SERIF}`];
const REACH = 20_000;
const TOOLS = frame.dataset.map === "live" ? 50 : 0;

let text;
let map;
let drawn = { nodes: [], links: [] };
let focus = new URLSearchParams(location.search).get("focus") ?? "";
// The person whose circle is shown in place of the whole map.
let circled = null;
// Set once the viewer pans, zooms or drags. Until then the map fits itself to the frame.
let view = null;
let waiting = false;
const moved = new Map();

function size() {
  const [width, height] = [frame.clientWidth, frame.clientHeight];
  // A television is read from across the room, so its map grows with its frame.
  const unit = frame.dataset.map === "still" ? Math.min(width / 900, height / 480) || 1 : 1;
  return { width: width / unit, height: height / unit };
}

// The margins hold half of the largest face, and a name.
function fitted() {
  const [box, { width, height }] = [bounds(map.people), size()];
  const across = Math.max(width - (width < 500 ? 76 : 150), 1) / Math.max(box.width, 1);
  const down = Math.max(height - (width < 500 ? 96 : 130) - TOOLS * 0.7, 1) /
    Math.max(box.height, 1);
  const [sx, sy] = [Math.min(across, down * 2, 1.5), Math.min(down, across * 1.7, 1.5)];
  return { sx, sy, x: width / 2 - box.x * sx, y: (height - TOOLS * 0.7) / 2 - box.y * sy };
}

// Faces shrink as people come closer together, but not to nothing.
const faceSizeAt = ({ sx, sy }) => Math.max(0.3, Math.min(Math.min(sx, sy) * 1.9, 1));
const cramped = ({ sx, sy }) => Math.sqrt(sx * sy) < CRAMPED;
const linesOf = (id) => map.lines.filter((line) => line.ends.some((end) => end.id === id));

function circle(centre, { width, height }) {
  const lines = linesOf(centre.id);
  const known = new Set(lines.flatMap((line) => line.ends.map(({ id }) => id)));
  const others = map.people.filter((p) => p !== centre && known.has(p.id));
  const middle = { x: width / 2, y: (height - TOOLS) / 2 };
  const round = others.map((person, place) => {
    const angle = (2 * Math.PI * (place + 0.5)) / others.length - Math.PI / 2 +
      (others.length === 2 ? 0.7 : 0);
    return {
      ...person,
      x: middle.x + Math.cos(angle) * (middle.x - 36),
      y: middle.y + Math.sin(angle) * (middle.y - 36),
    };
  });
  return {
    people: [{ ...centre, ...middle }, ...round],
    lines,
    faceSize: others.length > 12 ? 0.55 : 0.85,
  };
}

function paint() {
  waiting = false;
  if (frame.dataset.map === "paper") {
    const across = Math.max(0.6, Math.min(590 / bounds(map.people).width, 1.1));
    return drawOnPaper(svg, map, across, 0.74);
  }
  const room = size();
  if (!room.width && map.people.length && svg.firstChild) return;
  const covered = TOOLS
    ? [[48, room.height - 26, 96, 48], [room.width - 50, room.height - 26, 100, 48]]
    : [];
  const at = view ?? fitted();
  const centre = map.people.find(({ id }) => id === circled);
  const people = map.people.map((p) => ({ ...p, ...moved.get(p.id) })).map((p) => ({
    ...p,
    x: at.x + p.x * at.sx,
    y: at.y + p.y * at.sy,
  }));
  const scene = centre ? circle(centre, room) : {
    people,
    lines: map.lines,
    faceSize: faceSizeAt(at),
    small: cramped(at) && people.length > 8,
  };
  drawn = draw(svg, { ...scene, ...room, colours: coloursIn(frame), focus, covered });
}

function repaint() {
  if (!waiting) requestAnimationFrame(paint);
  waiting = true;
}

function read() {
  if (text === source()) return;
  const count = map?.people.length;
  text = source();
  map = JSON.parse(text);
  if (count !== map.people.length) view = null;
  repaint();
  refitToFonts();
}

// Accents and Cyrillic come in files of their own, and are wider than the letters that stand in.
async function refitToFonts() {
  const words = JSON.stringify(map);
  await Promise.allSettled(FONTS.map((font) => document.fonts.load(font, words)));
  forgetWidths();
  repaint();
}

function encircle() {
  if (map.people.some(({ id }) => id === focus)) {
    circled = frame.clientWidth && cramped(view ?? fitted()) ? focus : null;
  } else if (!linesOf(circled).some(({ id }) => id === focus)) circled = null;
}

// The server builds offers only for what the page's address says that it is about.
function choose(id, { follow = false } = {}) {
  const changed = id !== focus;
  focus = id;
  encircle();
  repaint();
  const address = new URL(location);
  if (id) address.searchParams.set("focus", id);
  else address.searchParams.delete("focus");
  history.replaceState(null, "", address);
  const show = () => {
    const heading = document.querySelector("[data-map-card] h2");
    if (follow) heading?.focus({ preventScroll: true });
    // A person's circle is itself the answer to a tap. A line's actions are on its card.
    if (follow || focus !== circled) heading?.parentElement.scrollIntoView({ block: "nearest" });
  };
  if (!changed) return show();
  document.addEventListener("table:updated", show, { once: true });
  connect();
}

function nearest(things, measure, within) {
  const measured = things.map((thing) => [measure(thing), thing]).filter(([gap]) => gap <= within);
  return measured.sort(([a], [b]) => a - b)[0]?.[1];
}

const personAt = (point) => nearest(drawn.nodes, (node) => distance(node, point) - node.r, 10);
const lineAt = (point) =>
  nearest(drawn.links, ({ path }) => Math.min(...path.points.map((p) => distance(p, point))), 22)
    ?.line;

function zoom(factor, about = { x: frame.clientWidth / 2, y: frame.clientHeight / 2 }) {
  const at = view ?? fitted();
  const by = Math.max(fitted().sx / 2 / at.sx, Math.min(factor, 3 / at.sx));
  view = {
    sx: at.sx * by,
    sy: at.sy * by,
    x: about.x + (at.x - about.x) * by,
    y: about.y + (at.y - about.y) * by,
  };
  circled = null;
  repaint();
}

const gestures = {
  grab: (point) => !circled && personAt(point)?.id,
  tap: (point) => choose((personAt(point) ?? lineAt(point))?.id ?? ""),
  zoom,
  pan(dx, dy) {
    if (circled) return;
    const at = view ?? fitted();
    view = { ...at, x: at.x + dx, y: at.y + dy };
    repaint();
  },
  drag(id, point) {
    view ??= fitted();
    const within = (value) => Math.max(-REACH, Math.min(Math.round(value), REACH));
    moved.set(id, {
      x: within((point.x - view.x) / view.sx),
      y: within((point.y - view.y) / view.sy),
    });
    repaint();
  },
  async drop(id, keep) {
    const place = moved.get(id);
    try {
      if (keep) await caughtUp((await send({ type: "move_on_map", who: id, ...place })).version);
    } catch (error) {
      showRefusal(document.querySelector(".map-side"), error);
    }
    if (moved.get(id) === place) moved.delete(id);
    repaint();
  },
};

function onClick(event) {
  const link = event.target.closest("[data-map-focus]");
  const factor = event.target.closest("[data-zoom]")?.dataset.zoom;
  if (link) {
    event.preventDefault();
    choose(link.dataset.mapFocus, { follow: true });
  } else if (factor === "0") {
    view = null;
    choose("");
  } else if (factor) zoom(Number(factor));
  else if (event.target.closest("[data-map-download]")) {
    const title = document.querySelector("[data-map-title]").textContent;
    download(map, title).catch((error) => showRefusal(event.target.parentElement, error));
  }
}

read();
encircle();
new ResizeObserver(repaint).observe(frame);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
document.addEventListener("table:updated", read);
document.addEventListener("click", onClick);
if (frame.dataset.map === "live") listen(svg, gestures);
