"""Makes one file of a drawn page: its styles and pictures go in, and what needs the table goes."""

import re
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import PurePath
from xml.etree.ElementTree import Element, TreeBuilder, tostring

from hearthtable.web.art import drawn
from hearthtable.web.static_files import FOLDER, TYPES, joined_styles

_VOID = {"br", "hr", "img", "input", "link", "meta", "wbr"}
_NEED_THE_TABLE = {"script", "noscript", "template", "form", "input", "select", "textarea"}
_FONT = re.compile(r"@font-face \{[^}]*unicode-range: ([^;]+);[^}]*\}")


def data_address(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def static_address(name: str) -> str:
    return data_address((FOLDER / name).read_bytes(), TYPES[PurePath(name).suffix])


def shipped_picture(address: str) -> str | None:
    """One of our own files or drawings, which anyone may see."""
    match address.split("/"):
        case ["", "static", name]:
            return static_address(name)
        case ["", "art", game, kind, name]:
            return data_address(drawn(game, kind, name).encode(), "image/svg+xml")
    return None


class _Parser(HTMLParser):
    """Only for what our own templates draw, where every element is closed."""

    def __init__(self) -> None:
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tree.start(tag, {name: value or "" for name, value in attrs})
        if tag in _VOID:
            self.tree.end(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID:
            self.tree.end(tag)

    def handle_data(self, data: str) -> None:
        self.tree.data(data)


def _classes(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def _is_control(element: Element) -> bool:
    classes = _classes(element)
    return (
        element.tag in _NEED_THE_TABLE
        or (element.tag == "link" and element.get("rel") not in ("stylesheet", "icon"))
        or (element.tag == "button" and "own-face" not in classes)
        or (
            element.tag == "details" and "line" not in classes and bool(classes & {"offer", "more"})
        )
        or bool(classes & {"offers", "button", "own-dice"})
        or "data-unfold" in element.attrib
        or any(part.get("href") == "#icon-edit" for part in element.findall("use"))
    )


def _is_hollow(element: Element) -> bool:
    """A fold, a card or a part of a sheet with nothing left in it but its heading."""
    if element.tag != "section" and "fold" not in _classes(element):
        return False
    rest = [part for part in element if part.tag not in ("summary", "h2", "h3")]
    return not any(
        "".join(part.itertext()).strip() or part.find(".//img") is not None for part in rest
    )


def _remove(parent: Element, child: Element) -> None:
    place = list(parent).index(child)
    if place:
        parent[place - 1].tail = (parent[place - 1].tail or "") + (child.tail or "")
    else:
        parent.text = (parent.text or "") + (child.tail or "")
    del parent[place]


def _unfold(line: Element) -> None:
    """A line that opened only to its controls is now just its words."""
    words = line[0]
    classes = (_classes(line) | _classes(words)) - {"offer"}
    if "offer" in _classes(line):
        for hint in [part for part in words if "unseen" in _classes(part)]:
            _remove(words, hint)
    line.tag, line.attrib = "p", {"class": " ".join(sorted(classes))}
    line.text, line[:] = words.text, list(words)


def _styles(address: str, letters: set[str]) -> str:
    def if_used(font: re.Match[str]) -> str:
        spans = (span.strip().removeprefix("U+").split("-") for span in font[1].split(","))
        used = any(int(s[0], 16) <= ord(c) <= int(s[-1], 16) for s in spans for c in letters)
        return font[0] if used else ""

    css = _FONT.sub(if_used, joined_styles(address.removeprefix("/static/")).decode())
    return re.sub(r'url\("([\w/.-]+)"\)', lambda url: f'url("{static_address(url[1])}")', css)


@dataclass(frozen=True)
class Packer:
    # Gives a `data:` address for a picture's, or None to leave it out.
    picture: Callable[[str], str | None]
    # Gives the id in this file that a link leads to, or None to leave only its words.
    place: Callable[[str], str | None]

    def pack(self, html: str) -> str:
        parser = _Parser()
        parser.feed(html.strip())
        root = parser.tree.close()
        self._still(root)
        letters, ids = set("".join(root.itertext())), {each.get("id") for each in root.iter()}
        for element in root.iter():
            if element.get("rel") == "stylesheet":
                element.tag, element.text = "style", _styles(element.attrib["href"], letters)
                element.attrib.clear()
            elif element.tag == "a":
                self._link(element, ids)
        return "<!DOCTYPE html>\n" + tostring(root, "unicode", method="html")

    def _still(self, parent: Element) -> None:
        for child in list(parent):
            if _is_control(child) or not self._embed(child):
                _remove(parent, child)
                continue
            self._still(child)
            if child.tag == "button":
                child.tag, child.attrib = "span", {"class": "own-face"}
            elif _is_hollow(child):
                _remove(parent, child)
            elif child.tag == "details" and len(child) == 1:
                _unfold(child)
            for name in [name for name in child.attrib if name.startswith("data-")]:
                if name != "data-faced":
                    del child.attrib[name]

    def _embed(self, element: Element) -> bool:
        name = "src" if element.tag == "img" else "href"
        if element.tag not in ("img", "image") and element.get("rel") != "icon":
            return True
        for needless in ("role", "tabindex", "aria-label", "loading"):
            element.attrib.pop(needless, None)
        element.set(name, self.picture(element.attrib[name]) or "")
        return bool(element.get(name))

    def _link(self, link: Element, ids: set[str | None]) -> None:
        address = link.get("href", "")
        place = address[1:] if address.startswith("#") else self.place(address)
        if place and place in ids:
            link.attrib = {"href": f"#{place}"}
        else:
            link.tag, link.attrib = "span", {}
