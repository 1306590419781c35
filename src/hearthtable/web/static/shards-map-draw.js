// Draws the Relationship map: its lines, and the words that there is room for.
import { colourOf, drawPerson, radiusOf } from "./shards-map-faces.js";
import { Room, wrap } from "./shards-map-labels.js";
import { add, SANS, SERIF } from "./shards-map-svg.js";

const BENDS = [0, 0.1, -0.1, 0.2, -0.2, 0.32, -0.32];
// Past this many people, lines run straight: steering each round everybody would be slow.
const CROWD = 120;

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function curve(a, b, bend) {
  const via = { x: (a.x + b.x) / 2 - (b.y - a.y) * bend, y: (a.y + b.y) / 2 + (b.x - a.x) * bend };
  const along = (t, axis) => (1 - t) ** 2 * a[axis] + 2 * t * (1 - t) * via[axis] + t * t * b[axis];
  const at = (t) => ({ x: along(t, "x"), y: along(t, "y") });
  const length = Math.max(distance(a, b), 1);
  const count = Math.min(Math.ceil(length / 10), 150);
  const points = Array.from({ length: count + 1 }, (_, step) => at(step / count));
  return { at, length, points, d: `M${a.x} ${a.y}Q${via.x} ${via.y} ${b.x} ${b.y}` };
}

// The gentlest curve that does not run through somebody else.
function route(a, b, nodes) {
  const near = nodes.length > CROWD
    ? []
    : nodes.filter((n) =>
      n !== a && n !== b && distance(n, a) + distance(n, b) < distance(a, b) * 1.3
    );
  let best;
  for (const bend of BENDS) {
    const path = curve(a, b, bend);
    path.hits = near.filter((n) =>
      path.points.some((point) => distance(n, point) < n.r + 7)
    ).length;
    if (!best || path.hits < best.hits) best = path;
    if (!best.hits) break;
  }
  return best;
}

function write(parent, rows, spot, size, attributes, paper) {
  const text = add(parent, "text", {
    "font-size": size,
    "text-anchor": "middle",
    stroke: paper,
    "stroke-width": 6,
    "stroke-linejoin": "round",
    "paint-order": "stroke",
    ...attributes,
  });
  const top = spot.y - (rows.length - 1) * size * 0.58 + size * 0.35;
  rows.forEach((row, place) =>
    add(text, "tspan", { x: spot.x, y: top + place * size * 1.16 }, row)
  );
}

function drawName(parent, node, room, colours, small, brief = false) {
  const main = node.kind !== "npc";
  const size = (main ? 17 : 14) - (small ? 3 : 0);
  const [weight, family] = main ? [700, SERIF] : [400, SANS];
  const name = node.note ? `${node.name} (${node.note})` : node.name;
  const { rows, width } = wrap(
    name,
    `${weight} ${size}px ${family}`,
    brief ? 46 : small ? 76 : 124,
    brief ? 1 : 2,
  );
  const height = rows.length * size * 1.16;
  const [dx, dy] = [node.r + width / 2 + 8, node.r + height / 2 + 6];
  // The side with the fewest lines leaving it comes first, unless lines are everywhere anyway.
  const busy = ([x, y]) =>
    node.ways.filter((way) => (way.x * x + way.y * y) / Math.hypot(x, y) > (x ? 0.85 : 0.45))
      .length;
  const sides = [[0, dy], [0, -dy], [dx, 0], [-dx, 0]].sort((
    a,
    b,
  ) => (main && small ? 0 : busy(a) - busy(b)));
  // Failing those, it slides along a side, or round a corner.
  const slid = [0.5, -0.5, 1, -1].flatMap((by) =>
    sides.map(([x, y]) => [x || by * dx, y || by * dy])
  );
  const spots = [...sides, ...main ? slid : []].map(([x, y]) => ({ x: node.x + x, y: node.y + y }));
  const spot = room.find(spots, width + 2, height);
  if (spot) {
    write(parent, rows, spot, size, {
      fill: node.dim ? colours.edge : colours.ink,
      "font-family": family,
      "font-weight": weight,
    }, colours.card);
  } else if (main && !brief) drawName(parent, node, room, colours, small, true);
}

// An arrow by each holder, pointing at the one on whom they hold Strings.
function drawStrings(parent, { line, path, ends }, room, colours, small) {
  line.ends.forEach(({ strings }, side) => {
    if (!strings || (small && path.length < 75)) return;
    const out = Math.min((ends[side].r + (small ? 9 : 24)) / path.length, 0.42);
    const beads = [0, 0.05, 0.1, 0.15, 0.2, 0.27, 0.35].map((more) => out + more).filter((t) =>
      t <= (line.ends[1 - side].strings ? 0.45 : 0.7)
    );
    const place = (t) => path.at(side ? 1 - t : t);
    const t = small ? out : (beads.find((at) => room.find([place(at)], 18, 18)) ?? out);
    const [spot, ahead] = [place(t), place(t + 0.02)];
    const turn = (Math.atan2(ahead.y - spot.y, ahead.x - spot.x) * 180) / Math.PI;
    const transform = `translate(${spot.x} ${spot.y}) rotate(${turn}) scale(${
      small ? 0.45 : 1.15
    })`;
    add(parent, "path", {
      d: "M15 0L4 7A8 8 0 1 1 4 -7Z",
      transform,
      fill: colourOf(ends[side], colours),
      stroke: colours.bone,
    });
    const digit = {
      x: spot.x,
      y: spot.y + 4.2,
      "text-anchor": "middle",
      "font-size": 13,
      "font-weight": 700,
      fill: colours.bone,
    };
    if (!small) add(parent, "text", digit, String(strings));
  });
}

function drawAspects(parent, { line, path }, room, colours) {
  const words = [
    ...(line.tested ? ["Tested"] : []),
    ...line.aspects.map((a) => (a.hidden ? `(secret) ${a.text}` : a.text)),
  ].join(" · ");
  if (!words) return;
  const spots = [0.5, 0.58, 0.42, 0.66, 0.34, 0.74, 0.26].map(path.at);
  for (const [most, limit] of [[3, 140], [3, 90], [1, 90]]) {
    const { rows, width } = wrap(words, `italic 500 13px ${SERIF}`, limit, most);
    const spot = room.find(spots, width + 4, rows.length * 15 + 2);
    if (!spot) continue;
    const style = {
      "font-family": SERIF,
      "font-style": "italic",
      "font-weight": 500,
      fill: line.tested ? colours.bad : colours.faint,
    };
    return write(parent, rows, spot, 13, style, colours.card);
  }
}

// `people` have their places in pixels. Returns what was drawn where, for finding what a tap hit.
export function draw(
  svg,
  { people, lines, width, height, colours, focus = "", small = false, faceSize = 1, covered = [] },
) {
  const nodes = new Map(
    people.map((p) => [p.id, { ...p, r: radiusOf(p) * faceSize, ways: [] }]),
  );
  const all = [...nodes.values()];
  const links = lines.flatMap((line) => {
    const ends = line.ends.map(({ id }) => nodes.get(id));
    const lit = line.id === focus || line.ends.some(({ id }) => id === focus);
    return ends.every(Boolean) ? [{ line, ends, lit, path: route(...ends, all) }] : [];
  });
  for (const { ends } of links) {
    for (const [from, to] of [ends, [...ends].reverse()]) {
      const length = distance(from, to) || 1;
      from.ways.push({ x: (to.x - from.x) / length, y: (to.y - from.y) / length });
    }
  }
  const focused = nodes.has(focus) || links.some(({ lit }) => lit);
  const close = new Set(links.filter(({ lit }) => lit).flatMap(({ ends }) => ends));
  for (const node of all) node.dim = focused && node.id !== focus && !close.has(node);
  // Each face is a request, so those of a crowd wait until the viewer zooms in on a few of them.
  const inView = all.filter(({ x, y, r }) => x > -r && y > -r && x < width + r && y < height + r);
  const faced = new Set(inView.length > CROWD ? inView.filter((n) => n.kind !== "npc") : inView);
  for (const node of all) node.faceless = !faced.has(node);

  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.setAttribute("font-family", SANS);
  if (!all.length) return { nodes: all, links };
  const [wires, words, faces] = [
    add(svg, "g", { fill: "none", "stroke-linecap": "round" }),
    add(svg, "g"),
    add(svg, "g"),
  ];
  const room = new Room(width, height);
  for (const box of covered) room.occupy(...box);
  for (const { line, path, lit } of links) {
    add(wires, "path", {
      "data-line": line.id,
      d: path.d,
      stroke: line.tested ? colours.bad : lit ? colours.accent : colours.edge,
      "stroke-width": (line.tested ? 3 : lit ? 2.5 : 1.6) * (small ? 0.7 : 1),
      "stroke-dasharray": line.tested ? "9 7" : line.provisional || line.hidden ? "1 5" : null,
      opacity: focused && !lit ? 0.2 : null,
    });
  }
  for (const node of all) {
    room.occupy(node.x, node.y, node.r * 2 + 8, node.r * 2 + 8);
    drawPerson(faces, node, colours, node.id === focus);
  }
  // Whatever is written first gets the room, and the rest shows on zooming in.
  const names = add(svg, "g");
  const name = (wanted) =>
    all.filter(wanted).forEach((node) => drawName(names, node, room, colours, small));
  for (const kind of ["villain", "pc", "npc"]) name((node) => !node.dim && node.kind === kind);
  const shown = links.filter(({ lit }) => lit || !focused).sort((a, b) =>
    b.line.tested - a.line.tested
  );
  const arrows = add(svg, "g");
  for (const link of shown) drawStrings(arrows, link, room, colours, small && !link.lit);
  for (const link of shown) if (!small || link.lit) drawAspects(words, link, room, colours);
  name((node) => node.dim && (!small || node.kind !== "npc"));
  return { nodes: all, links };
}

export function bounds(people) {
  const span = (
    axis,
  ) => [Math.min(...people.map((p) => p[axis])), Math.max(...people.map((p) => p[axis]))];
  const [[left, right], [top, bottom]] = people.length ? [span("x"), span("y")] : [[0, 0], [0, 0]];
  return {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    width: right - left,
    height: bottom - top,
  };
}
