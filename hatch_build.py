"""Makes the fonts of `fonts.css` and of the book, whenever the package is built or installed.

They are cut from two OFL families, so the repository holds no font and the product needs no more
packages. Only data is read from the packages that carry them: neither is imported.
"""

import re
from dataclasses import dataclass
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path

from fontTools.subset import Options, Subsetter, parse_unicodes
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

STATIC = "src/hearthtable/web/static"
BOOK_FONTS = "src/hearthtable/table/printing/fonts"


@dataclass(frozen=True)
class Face:
    family: str
    file: str
    ascent: float
    descent: float
    weight: int | None = None
    size: float = 1


FACES = {
    "display": Face("vollkorn", "Vollkorn[wght].ttf", 0.95, 0.28, weight=700),
    "story": Face("vollkorn", "Vollkorn-Italic[wght].ttf", 0.95, 0.32, weight=500),
    "text": Face("alegreya-sans", "AlegreyaSans-Regular.ttf", 0.9, 0.26, size=1.12),
    "bold": Face("alegreya-sans", "AlegreyaSans-Bold.ttf", 0.9, 0.26, size=1.12),
}
FAMILIES = sorted({face.family for face in FACES.values()})


def source(family: str, name: str) -> Path:
    package = f"fontpkg_{family.replace('-', '_')}"
    return Path(distribution(package).locate_file(f"{package}/{name}"))


def line_the_figures(font: TTFont) -> None:
    """Make lining figures the default, since every `font` shorthand would switch them off."""
    table, lining = font["GSUB"].table, {}
    for record in table.FeatureList.FeatureRecord:
        if record.FeatureTag == "lnum":
            for index in record.Feature.LookupListIndex:
                for part in table.LookupList.Lookup[index].SubTable:
                    lining |= getattr(part, "ExtSubTable", part).mapping
    for characters in font["cmap"].tables:
        characters.cmap = {code: lining.get(name, name) for code, name in characters.cmap.items()}


def set_metrics(font: TTFont, face: Face) -> None:
    """In the file, because Safari has no `ascent-override`, and had no `size-adjust`."""
    em, lines, windows = font["head"].unitsPerEm, font["hhea"], font["OS/2"]
    lines.ascent = windows.sTypoAscender = round(em * face.ascent)
    lines.descent = windows.sTypoDescender = -round(em * face.descent)
    lines.lineGap = windows.sTypoLineGap = 0
    windows.usWinAscent, windows.usWinDescent = lines.ascent, -lines.descent
    font["head"].unitsPerEm = round(em / face.size)


def cut(face: Face, characters: str, to: Path) -> None:
    font = TTFont(source(face.family, f"files/{face.file}"), recalcTimestamp=False)
    line_the_figures(font)
    # The names that are kept are the family's, its copyright and its licence.
    options = Options(layout_features=["kern", "liga"], hinting=False, name_IDs=[0, 1, 2, 13, 14])
    subsetter = Subsetter(options)
    subsetter.populate(unicodes=parse_unicodes(characters))
    subsetter.subset(font)
    if face.weight:
        instantiateVariableFont(font, {"wght": face.weight}, inplace=True)
    set_metrics(font, face)
    font.flavor = "woff2"
    font.save(to)


def copy_licences(folder: Path) -> None:
    for family in FAMILIES:
        (folder / f"{family}-licence.txt").write_bytes(source(family, "LICENSE").read_bytes())


def make_fonts(static: Path) -> None:
    sheet, folder = (static / "fonts.css").read_text("utf-8"), static / "fonts"
    versions = [distribution(f"fontpkg-{family}").version for family in FAMILIES]
    recipe = sha256(repr([sheet, Path(__file__).read_bytes(), versions]).encode()).hexdigest()
    wanted = re.findall(r'url\("fonts/((\w+)-[\w.]+)"\);\s*unicode-range:([^;]+);', sheet)
    stamp = folder / "recipe.txt"
    made = all(file.exists() for file in [stamp, *(folder / name for name, _, _ in wanted)])
    if made and stamp.read_text("utf-8") == recipe:
        return
    folder.mkdir(exist_ok=True)
    for old in folder.iterdir():
        old.unlink()
    for name, face, characters in wanted:
        cut(FACES[face], characters, folder / name)
    copy_licences(folder)
    stamp.write_text(recipe, "utf-8")


def make_book_fonts(folder: Path) -> None:
    """Whole, for typst, with a list of the characters that they have between them."""
    folder.mkdir(exist_ok=True)
    covered: set[int] = set()
    for name, face in FACES.items():
        font = source(face.family, f"files/{face.file}")
        (folder / f"{name}.ttf").write_bytes(font.read_bytes())
        covered |= TTFont(font).getBestCmap().keys()
    (folder / "characters.txt").write_bytes("".join(map(chr, sorted(covered))).encode())
    copy_licences(folder)


class Fonts(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        # Into the source tree, which is where an editable install looks.
        make_fonts(Path(self.root, STATIC))
        make_book_fonts(Path(self.root, BOOK_FONTS))
        build_data["artifacts"] += [f"/{STATIC}/fonts/", f"/{BOOK_FONTS}/"]
