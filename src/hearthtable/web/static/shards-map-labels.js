// Fits words onto the map: wraps them, and finds each label a spot that nothing else has taken.
const ruler = document.createElement("canvas").getContext("2d");
// A letter with its marks, a flag, or emoji that are joined into one.
const LETTER = /\p{RI}{2}|.(?:[\p{M}\p{Emoji_Modifier}\u{e0020}-\u{e007f}]|\u200d.?)*/gsu;
// A row may break between any two letters of the scripts that have no spaces.
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const lettersOf = (text) => text.match(LETTER) ?? [];
const widthOf = (text) => ruler.measureText(text).width;
// No label has room for more, so the rest of a long text is never measured.
const LONGEST = 200;
const wrapped = new Map();

// For when the fonts arrive, and every width changes.
export const forgetWidths = () => wrapped.clear();

// Words, and each sign or space between them.
function wordsOf(text) {
  const joins = (letter) => /^[\p{L}\p{N}'’]/u.test(letter) && !UNSPACED.test(letter);
  const words = [];
  for (const letter of lettersOf(text)) {
    if (joins(letter) && joins(words[words.length - 1] ?? "")) words[words.length - 1] += letter;
    else words.push(letter);
  }
  return words;
}

function shortened(text, width) {
  const letters = lettersOf(text);
  while (letters.length > 1 && widthOf(`${letters.join("")}…`) > width) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

export function wrap(text, font, width, most) {
  const key = JSON.stringify([text, font, width, most]);
  if (wrapped.has(key)) return wrapped.get(key);
  ruler.font = font;
  const all = [""];
  for (const word of wordsOf(text.slice(0, LONGEST))) {
    const last = all[all.length - 1];
    const breaks = /[\p{L}\p{N}]/u.test(word) && last && widthOf(last + word) > width;
    if (breaks) {
      // An opening bracket or quote goes down with its word.
      const [, row, opening] = all.pop().match(/^(.*?)([\p{Ps}\p{Pi}]*)$/su);
      all.push(...(row ? [row] : []), opening + word);
    } else all[all.length - 1] += word;
  }
  const rows = all.slice(0, most).map((row, place) => {
    const cut = (place === most - 1 && all.length > most) || widthOf(row.trim()) > width * 1.3;
    return cut ? shortened(row, width) : row.trim();
  });
  wrapped.set(key, { rows, width: Math.max(...rows.map(widthOf)) });
  return wrapped.get(key);
}

export class Room {
  boxes = [];

  constructor(width, height) {
    Object.assign(this, { width, height });
  }

  occupy(x, y, width, height) {
    this.boxes.push({ x, y, width, height });
  }

  // Takes the first free one of these centres, nudged inside the edges, and returns it.
  find(spots, width, height) {
    for (const spot of spots) {
      const x = Math.max(width / 2 + 2, Math.min(spot.x, this.width - width / 2 - 2));
      const { y } = spot;
      if (Math.abs(x - spot.x) > width / 2 || y < height / 2 || y > this.height - height / 2) {
        continue;
      }
      const clash = (box) =>
        Math.abs(box.x - x) * 2 < box.width + width &&
        Math.abs(box.y - y) * 2 < box.height + height;
      if (this.boxes.some(clash)) continue;
      this.occupy(x, y, width, height);
      return { x, y };
    }
    return null;
  }
}
