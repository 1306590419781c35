"""Reading a long JSON object a piece at a time, so that memory does not grow with the file."""

import codecs
import gzip
import json
import math
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any, cast

from pydantic_core import PydanticSerializationError, to_json

from hearthtable.kernel.documents.model import NAME_LIMIT, Document
from hearthtable.kernel.documents.slices import in_slices
from hearthtable.kernel.refusal import Malformed, TooLarge
from hearthtable.table import limits

DEEPEST = 64
_GZIP = b"\x1f\x8b"
_CHUNK = 64 * 1024
_CONTENT = re.compile(r"[^ \t\r\n]")


def damaged(place: str, cause: str) -> Malformed:
    message = f"{place}: {cause}" if place else cause
    return Malformed("damaged_file", message.encode(errors="replace").decode())


@contextmanager
def unpacked(file: IO[bytes], name: str = "The file") -> Iterator[IO[bytes]]:
    """An export as it is, or the export in a backup. Browsers rename and unpack downloads."""
    packed = False
    if file.seekable():
        file.seek(0)
        packed = file.read(len(_GZIP)) == _GZIP
        file.seek(0)
    if not packed:
        yield file
        return
    try:
        with gzip.open(file) as content:
            # Skipping through is far quicker than parsing, and also tests the checksum.
            if content.seek(limits.IMPORT_LIMIT + 1) > limits.IMPORT_LIMIT:
                raise too_large(", unpacked")
            content.seek(0)
            yield cast(IO[bytes], content)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise damaged("", f"{name} is damaged or cut short.") from error


def _once_each(pairs: list[tuple[str, Any]]) -> Document:
    document = dict(pairs)
    if len(document) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"The key {key[:NAME_LIMIT]!r} appears twice in one object")
    return document


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:NAME_LIMIT]} is not a finite number")
    return number


_DECODER = json.JSONDecoder(
    object_pairs_hook=_once_each, parse_float=_finite, parse_constant=_finite
)


@dataclass(frozen=True)
class LongList:
    """A list that stays in its file, and is read from there each time it is gone through."""

    file: IO[bytes]
    place: str
    start: int

    def __iter__(self) -> Iterator[Any]:
        return JsonStream(self.file, self.start).items(self.place)


class JsonStream:
    def __init__(self, file: IO[bytes], start: int = 0) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")()
        self._file = file
        self._text, self._at = "", 0
        # The lines before `_text`, and the bytes that have been read.
        self._lines, self._bytes = 0, start

    def members(self, long: Mapping[str, int]) -> Iterator[tuple[str, Any]]:
        """The object's keys and values. `long` has the most items that each `LongList` can have."""
        seen = set()
        if self._peek() != "{":
            raise Malformed("unknown_file", "This is no exported campaign, character or playtest.")
        for _ in self._parts("{}", ""):
            key = self._value("")
            if not isinstance(key, str) or key in seen:
                raise self._mistake("", f"The key {key!r:.{NAME_LIMIT}} is repeated or not text")
            seen.add(key)
            place = key[:NAME_LIMIT]
            self._take(":", place)
            yield key, self._passed(place, long[key]) if key in long else self._value(place)
        if self._peek():
            raise self._mistake("", "There is more after the end of the export")

    def _passed(self, place: str, most: int) -> LongList:
        unread = len(self._text[self._at :].encode()) + len(self._decoder.getstate()[0])
        passed = LongList(self._file, place, self._bytes - unread)
        for count, _ in enumerate(self.items(place), 1):
            if count > most:
                raise TooLarge("too_large", f"{place}: There can be at most {most:,}.")
        return passed

    def items(self, place: str) -> Iterator[Any]:
        for index in self._parts("[]", place):
            yield self._value(f"{place}.{index}")

    def _parts(self, brackets: str, place: str) -> Iterator[int]:
        opening, closing = brackets[0], brackets[1]
        self._take(opening, place)
        index = 0
        while self._peek() != closing:
            if index:
                self._take(",", place)
            yield index
            index += 1
        self._at += 1

    def _take(self, mark: str, place: str) -> None:
        found = self._peek()
        if found != mark:
            raise self._mistake(place, f"Expected {mark!r}" if found else "The file is cut short")
        self._at += 1

    def _peek(self) -> str:
        while not (found := _CONTENT.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_more():
                return ""
        self._at = found.start()
        return found[0]

    def _value(self, place: str) -> Any:
        self._peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                # A word or an escape that the text stops in is reported from its start.
                unfinished = error.pos > len(self._text) - 12 or "Unterminated" in error.msg
                if unfinished and self._read_more(place):
                    continue
                cut = (unfinished and not self._text.rstrip().endswith("}")) or error.pos >= len(
                    self._text
                )
                self._at = error.pos
                raise self._mistake(place, "The file is cut short" if cut else error.msg) from error
            except ValueError as error:
                raise self._mistake(place, str(error).partition(";")[0]) from error
            except RecursionError as error:
                raise self._mistake(place, f"It is nested more than {DEEPEST} deep") from error
            # A number might go on in what has not been read yet.
            if end < len(self._text) or not self._read_more(place):
                self._check(value, place, end)
                self._at = end
                return value

    def _check(self, value: Any, place: str, end: int) -> None:
        brackets = sum(self._text.count(mark, self._at, end) for mark in "[{")
        if brackets > DEEPEST and limits.deeper_than(value, DEEPEST):
            raise self._mistake(place, f"It is nested more than {DEEPEST} deep")
        try:
            (in_slices if end - self._at > _CHUNK else to_json)(value)
        except PydanticSerializationError as error:
            raise self._mistake(place, "Its text has half of a surrogate pair") from error

    def _read_more(self, place: str = "") -> bool:
        pending = len(self._text) - self._at
        # An editor's indentation and escapes can triple a piece.
        most = 3 * limits.STATE_LIMIT
        if pending >= most:
            raise TooLarge("too_large", f"{place}: This part is larger than a campaign can be.")
        # Another stream may have read the same file meanwhile.
        self._file.seek(self._bytes)
        chunk = self._file.read(max(_CHUNK, min(pending, most - pending)))
        self._bytes += len(chunk)
        if self._bytes > limits.IMPORT_LIMIT:
            raise too_large()
        if not chunk:
            return False
        try:
            more = self._decoder.decode(chunk)
        except UnicodeDecodeError as error:
            raise Malformed("not_utf8", "The file is not UTF-8 text. Save it as UTF-8.") from error
        self._lines += self._text.count("\n", 0, self._at)
        self._text, self._at = self._text[self._at :] + more, 0
        return True

    def _mistake(self, place: str, cause: str) -> Malformed:
        line = self._lines + self._text.count("\n", 0, self._at) + 1
        return damaged(place, f"{cause.removesuffix(' at')} (line {line}).")


def too_large(how: str = "") -> TooLarge:
    most = limits.IMPORT_LIMIT // limits.MB
    return TooLarge("too_large", f"An import can be at most {most:,} MB{how}.")
