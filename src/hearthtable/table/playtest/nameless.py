"""Taking a table's names out of what people typed, however they spelt or bent them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from pydantic_core import to_json

from hearthtable.kernel.documents.model import TEXT_LIMIT
from hearthtable.kernel.game import Game
from hearthtable.kernel.state import Clock, Scene
from hearthtable.table.playtest.rules import original_rules
from hearthtable.table.snapshot import Snapshot

PLAYER, CHARACTER, STORY, ADDRESS = "[a player]", "[a character]", "[a name]", "[an address]"

# These scripts, and emoji, put no space round a name, so each character is a word.
_UNSPACED = "\u0e00-\u0eff\u2600-\u27bf\u3040-\u9fff\uac00-\ud7af\U0001f000-\U0001faff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+|\d+")
_PART = re.compile(r"[^\s,()/・·“”\"'’-]+")
_ADDRESS = re.compile(r"(?<!\S)(?=\S*?(?:@\w|://|\bwww\.))\S+")
_MARKS = re.compile("|".join(map(re.escape, (PLAYER, CHARACTER, STORY, ADDRESS))))
# A name of more letters than this is still known with another ending, such as a case's.
_BENDS_FROM, _LONGEST_ENDING = 4, 3

Words = tuple[str, ...]


def _plain(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _words(text: str) -> Words:
    return tuple(map(_plain, _WORD.findall(unicodedata.normalize("NFC", text))))


@cache
def _rules_text(game: Game[Any]) -> str:
    """The game's own rules as bare words. A remark on them needs these, and their phrases."""
    book = [rule for rule in original_rules(game).values() if not rule.is_commentary]
    return f" {' '.join(_words(to_json([book, game.gm_title]).decode()))} "


class Nameless:
    def __init__(self, snapshot: Snapshot, former_players: Iterable[str] = ()) -> None:
        state, self._rules = snapshot.state, _rules_text(snapshot.game)
        self._common = set(self._rules.split())
        self._marks: dict[Words, str] = {}
        # Names that are also words of the rules, such as Will. They are names only with a capital.
        self._capitalised: set[Words] = set()
        self._stems: dict[str, str] = {}
        seated = (seat.name for seat in snapshot.seats if seat.role != "screen")
        for name in {*seated, *former_players} - {snapshot.game.gm_title}:
            self._add_person(name, PLAYER, always=True)
        for person in (*state.characters.values(), *state.npcs.values()):
            for name in (person.name, *person.formerly):
                self._add_person(name, CHARACTER, always=person.id in state.characters)
        titled: list[Scene | Clock] = [*state.scenes(), *state.clocks.values()]
        pages = snapshot.notebook.pages.values()
        for title in (snapshot.campaign.name, *(t.name for t in titled), *(p.title for p in pages)):
            self._add(_words(title), STORY)
        self._longest = max(map(len, self._marks), default=1)

    def _add(self, words: Words, mark: str) -> None:
        in_rules = self._common.issuperset(words) and f" {' '.join(words)} " in self._rules
        if words and not in_rules:
            self._marks.setdefault(words, mark)

    def _add_person(self, name: str, mark: str, *, always: bool) -> None:
        whole = _words(name)
        self._add(whole, mark)
        if always and whole and whole not in self._marks:
            self._marks[whole] = mark
            self._capitalised.add(whole)
        for pair in pairwise(whole):
            self._add(pair, mark)
        for part in _PART.findall(name):
            words = _words(part)
            if len(part) > 1 and not part.isdecimal():
                self._add(words, mark)
            if len(words) == 1 and words in self._marks:
                (word,) = words
                self._add((f"{word}s",), mark)
                if len(word) > _BENDS_FROM and word not in self._common:
                    self._stems.setdefault(word[:-1], mark)

    def _bent(self, word: str) -> str | None:
        stems = (word[: len(word) - ending] for ending in range(_LONGEST_ENDING + 1))
        marks = (self._stems[stem] for stem in stems if stem in self._stems)
        return None if word in self._common else next(marks, None)

    def _name_in(self, words: Words, capital: bool) -> tuple[int, str | None]:
        """How many of the first words make a name, and what stands for it."""
        for length in range(len(words), 0, -1):
            name = words[:length]
            if name in self._marks and (capital or name not in self._capitalised):
                return length, self._marks[name]
        return 1, self._bent(words[0])

    def _pieces(self, text: str) -> Iterator[str]:
        typed, at, done = [*_WORD.finditer(text)], 0, 0
        words = tuple(_plain(word[0]) for word in typed)
        while at < len(typed):
            length, mark = self._name_in(words[at : at + self._longest], typed[at][0][0].isupper())
            if mark:
                yield text[done : typed[at].start()] + mark
                done = typed[at + length - 1].end()
            at += length
        yield text[done:]

    def __call__(self, text: str) -> str:
        text = _ADDRESS.sub(ADDRESS, unicodedata.normalize("NFC", text))
        # What stands for a name is left alone, so that doing this twice changes nothing.
        between, marks = _MARKS.split(text), [*_MARKS.findall(text), ""]
        pairs = zip(between, marks, strict=True)
        return "".join("".join(self._pieces(piece)) + mark for piece, mark in pairs)[:TEXT_LIMIT]
