"""From a file's text to its TOML document, with the line of every key.

tomllib tells no lines, so the text is scanned for them first. The same pass accepts what people
type and TOML does not: `d8` or `True` without quotes, curly quotes, spaces of any width,
and keys in any letter case.
"""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from hearthtable.games.shards.content.schema import MOST_CHARACTERS
from hearthtable.games.shards.homebrew.mistakes import Place
from hearthtable.kernel.documents.model import Document, folded
from hearthtable.kernel.documents.toml import QUOTED, syntax_mistake
from hearthtable.kernel.refusal import Malformed, TooLarge, not_utf8

DEEPEST = 12
# The tables whose keys are ids, in which - and _ are not the same.
BY_ID = ("moves", "conditions", "passages")

_TOKEN = re.compile(
    rf"""
      (?P<comment> \#[^\n]* )
    | (?P<space> [^\S\n]+ | [\ufeff\u200b] )
    | (?P<text> {QUOTED} )
    | (?P<curly> [“„] [^\n“”„]* [”“] )
    | (?P<word> [\w+-]+ )
    | (?P<mark> . )
    """,
    re.VERBOSE | re.DOTALL,
)
# It comes along when a file is copied from a manual or a chat.
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


@dataclass
class _Open:
    """An inline table, or with an `index` an array, whose end has not come yet."""

    place: Place
    index: int | None


@dataclass
class _Scan:
    lines: dict[Place, int] = field(default_factory=dict)
    line: int = 1
    table: Place = ()
    opened: list[_Open] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    # Where the next value goes. None while a key is being read.
    value: Place | None = None
    brackets: int = 0
    repeats: Counter[Place] = field(default_factory=Counter)

    def token(self, match: re.Match[str]) -> str:
        """Note the token, and return it as TOML wants it."""
        kind, token = match.lastgroup, match[0]
        if kind == "space":
            return " "
        if kind == "curly":
            token = '"' + token[1:-1].replace('"', '\\"') + '"'
        if kind == "mark":
            (self._in_key if self.value is None else self._in_value)(token)
        elif kind != "comment" and self.value is None:
            self.keys.append(self._key(folded(token.strip("\"'"))))
            self.line += token.count("\n")
            return json.dumps(self.keys[-1], ensure_ascii=False)
        elif kind != "comment":
            self._note(self.value or ())
            if kind == "word" and not re.fullmatch("[+-]?(0|[1-9][0-9]{0,8})", token):
                token = token.lower() if token.lower() in ("true", "false") else f'"{token}"'
        self.line += token.count("\n")
        return token

    def _key(self, typed: str) -> str:
        within = () if self.brackets else self.opened[-1].place if self.opened else self.table
        path = (*within, *self.keys)
        is_id = (len(path) == 1 and path[0] in BY_ID) or path[:1] == ("passages",)
        return typed.replace(" ", "-") if is_id else re.sub("[ -]", "_", typed)

    def _note(self, place: Place) -> None:
        for end in range(1, len(place) + 1):
            self.lines.setdefault(place[:end], self.line)

    def _in_key(self, mark: str) -> None:
        if len(self.keys) + len(self.opened) > DEEPEST:
            raise RecursionError
        if mark == "=":
            self.value = (*(self.opened[-1].place if self.opened else self.table), *self.keys)
            self.keys = []
            self._note(self.value)
        elif mark == "[":
            self.brackets += 1
        elif mark == "]" and self.brackets:
            self._header()
        elif mark == "}":
            self._in_value(mark)

    def _header(self) -> None:
        self.table = ()
        for number, key in enumerate(self.keys, 1):
            self.table += (key,)
            if self.brackets > 1 and number == len(self.keys):
                self.repeats[self.table] += 1
            if self.table in self.repeats:
                self.table += (self.repeats[self.table] - 1,)
        self._note(self.table)
        self.keys, self.brackets = [], 0

    def _in_value(self, mark: str) -> None:
        place = self.value or ()
        if mark in "[{":
            if len(self.opened) > DEEPEST:
                raise RecursionError
            self._note(place)
            self.opened.append(_Open(place, 0 if mark == "[" else None))
            self.value = (*place, 0) if mark == "[" else None
        elif mark in "]}" and self.opened:
            self.value = self.opened.pop().place
        elif mark == "," and self.opened:
            inner = self.opened[-1]
            inner.index = None if inner.index is None else inner.index + 1
            self.value = None if inner.index is None else (*inner.place, inner.index)
        elif mark == "\n" and not self.opened:
            self.value = None


def unwrapped(text: str) -> str:
    """Without what an editor or a chat puts round a file, and with each line where it was."""
    return _FENCE.sub("", re.sub("\r\n?", "\n", text.removeprefix("\ufeff")))


def _leaves(table: Document, *keys: str) -> Iterator[tuple[tuple[str, ...], object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, *keys, key)
        else:
            yield (*keys, key), value


def read_toml(name: str, text: str) -> tuple[Document, dict[Place, int]]:
    if len(text) > MOST_CHARACTERS:
        raise TooLarge("too_large", f"{name}: homebrew can be {MOST_CHARACTERS:,} characters long.")
    if "\ufffd" in text or "\0" in text:
        raise not_utf8(name)
    scan = _Scan()
    try:
        mended = _TOKEN.sub(scan.token, unwrapped(text) + "\n")
        document = tomllib.loads(mended)
    except RecursionError:
        raise Malformed("bad_homebrew", f"{name}, line {scan.line}: Nested too deeply.") from None
    except ValueError as error:
        mistake = syntax_mistake(error, scan.line - 1)
        raise Malformed("bad_homebrew", f"{name}, {mistake}") from error
    if isinstance(passages := document.get("passages"), dict):
        # Their ids have dots, which TOML takes for tables unless they are in quotation marks.
        document["passages"] = {}
        for keys, words in _leaves(passages):
            document["passages"][id := ".".join(keys)] = words
            scan.lines["passages", id] = scan.lines.get(("passages", *keys), 0)
    return document, scan.lines
