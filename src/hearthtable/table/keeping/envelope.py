"""What the files that a table exports share: a kind, a format and a game."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import IO, Annotated, Any, Literal, TypeVar

from pydantic import (
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    Field,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)

from hearthtable.games import all_games
from hearthtable.kernel.documents.mistakes import explain
from hearthtable.kernel.documents.model import Document, Id, Model
from hearthtable.kernel.documents.slices import in_slices, read_in_slices
from hearthtable.kernel.game import Game
from hearthtable.kernel.refusal import Malformed, Refusal, TooLarge
from hearthtable.table import formats, limits
from hearthtable.table.keeping.json_stream import JsonStream, LongList, damaged

_MOST_MEMBERS = 100
_ELSEWHERE = {
    "character": "This is one character. Import them on a campaign's Export page, or with --into.",
    "campaign": "This is a whole campaign. Import it on the first page, or without --into.",
    "adventure": "This is an adventure. Bring it in on a campaign's Prepare page.",
    "playtest": "This is a playtest. Pool it on a campaign's Feedback page.",
}

# An adventure is TOML, and the others are JSON.
_ADVENTURE = re.compile(rb"(?im)^[^\w\n#]{0,20}+hearthtable[^\w=]{0,20}+=\W{0,20}+adventure")
_HEAD_BYTES = 64 * 1024

_AWARE = TypeAdapter[datetime](AwareDatetime)

M = TypeVar("M", bound=BaseModel)


def _in_utc(given: object, timespec: str = "seconds") -> str:
    moment = _AWARE.validate_python(given)
    if not 1970 <= moment.year < 9999:
        raise ValueError("The year is out of range")
    return moment.astimezone(UTC).isoformat(timespec=timespec)


# As times are stored, however the file spells it.
Moment = Annotated[str, BeforeValidator(_in_utc)]
FineMoment = Annotated[str, BeforeValidator(lambda given: _in_utc(given, "microseconds"))]
Key = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,64}$")]


Kind = Literal["campaign", "character", "adventure", "playtest"]


class Head(Model):
    hearthtable: Kind
    format: int = Field(ge=1)
    game: Id


def is_adventure(start: bytes) -> bool:
    return bool(_ADVENTURE.search(start, 0, _HEAD_BYTES))


def require_kind(found: object, kind: Kind) -> None:
    if found != kind:
        one = "an adventure" if kind == "adventure" else f"a {kind}"
        advice = _ELSEWHERE.get(str(found), f"This is not {one} that hearthtable exported.")
        raise Malformed("unknown_file", advice)


def read_at(place: str, kind: type[M], given: object) -> M:
    try:
        return read_in_slices(kind, given)
    except ValidationError as error:
        said = explain(error, most=1)
        joint = "." if error.errors()[0]["loc"] else ": "
        raise damaged("", f"{place}{joint}{said}" if place else said) from error


def game_of(members: Document) -> Game[Any]:
    """Checked before the rest of a file, whose shape a newer version may have changed."""
    format, game = members.get("format"), members.get("game")
    if isinstance(format, int) and format > formats.newest_format():
        raise Refusal(
            "newer_data",
            f"format: This file is from a newer hearthtable. This one reads up to format "
            f"{formats.newest_format()}; upgrade to open it.",
        )
    if not isinstance(game, str) or game not in all_games():
        raise damaged("game", f"This hearthtable plays {' and '.join(all_games())}.")
    return all_games()[game]


def members_of(file: IO[bytes]) -> Iterator[tuple[str, Any]]:
    long = {"pictures": limits.MOST_PICTURES, "pages": limits.MOST_PAGES, "log": limits.MOST_LINES}
    return JsonStream(file).members(long | {"playtesting": limits.MOST_FILED})


def read_members(file: IO[bytes], kind: Literal["campaign", "character", "playtest"]) -> Document:
    """A file's parts. Its long lists stay in the file, each as a `LongList`."""
    file.seek(0)
    if is_adventure(file.read(_HEAD_BYTES)):
        require_kind("adventure", kind)
    members: Document = {}
    size = 0
    for key, value in members_of(file):
        members[key] = value
        size += len(key) + (0 if isinstance(value, LongList) else len(in_slices(value)))
        if size > limits.CHARACTER_LIMIT or len(members) > _MOST_MEMBERS:
            raise TooLarge("too_large", f"{key[:100]}: This is more than a {kind} can hold.")
    require_kind(members.get("hearthtable"), kind)
    return members


@contextmanager
def of_format(place: str, format: int) -> Iterator[None]:
    """Around an upgrade, which trusts a document to have the shape of its format."""
    try:
        yield
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise damaged(place, f"It does not have the shape of format {format}.") from error
