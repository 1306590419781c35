"""The rulebook's fixed words, and how each is written for people."""

from typing import Annotated, Literal, get_args

from pydantic import Field, StringConstraints

from hearthtable.kernel.events import tell

Die = Literal[4, 6, 8, 10, 12]
Stat = Literal["brash", "compassionate", "thoughtful", "cold"]
Tag = Literal["replace", "discard-lowest", "keep", "keep+2"]
Origin = Literal["innate", "artifact"]
Tier = Literal["miss", "partial", "full"]
Rank = Literal["minor", "major", "incarnation", "villain"]
Difficulty = Literal["skirmish", "fight", "showdown", "finale"]
Moon = Literal["new", "full"]
BarrierKind = Literal["holy", "demonic"]
# What players do not know of an NPC until it is revealed. Each Aspect is hidden by itself.
Fact = Literal["threat", "limit", "conditions", "powers"]
# What the table can carry out of a move that answers a miss.
Consequence = Literal["harm", "condition", "strain", "string", "setback", "aspect"]
# "used" is a forward. The others are ongoing, and all of them lapse at Adventure End.
Until = Literal["used", "scene", "rest", "session", "adventure"]
Period = Literal["scene", "session", "adventure"]


MOST = 999
Count = Annotated[int, Field(ge=0, le=MOST)]
# The id of a piece of content. It is short enough to be a part of other ids.
Key = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,49}$")]
# `names` tells a reader or a form which of a table's own things an id stands for.
MoveId = Annotated[Key, Field(json_schema_extra={"names": "move"})]
MOST_MOVES_NAMED = 60
ConditionId = Key
MOST_CONDITIONS = 12
# Of a Stat's or a Condition's name, which has to fit under a die and in a tag.
WORD_LIMIT = 30

LADDER: tuple[Die, ...] = get_args(Die)
STATS: tuple[Stat, ...] = get_args(Stat)
# From the weakest to the best.
TAGS: tuple[Tag, ...] = get_args(Tag)
TIERS: tuple[Tier, ...] = get_args(Tier)

TAG_NAMES: dict[Tag, str] = {
    "replace": "Replace",
    "discard-lowest": "Discard Lowest",
    "keep": "Keep",
    "keep+2": "Keep +2",
}
TIER_NAMES: dict[Tier, str] = {"miss": "Miss", "partial": "Partial success", "full": "Full success"}
RANK_NAMES: dict[Rank, str] = {
    "minor": "Minor NPC",
    "major": "Major NPC",
    "incarnation": "Incarnation",
    "villain": "Villain",
}

# Said of an open question in a damaged file.
DOES_NOT_FIT = "the people or dice in it do not fit that kind of question"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def spelled(count: int) -> str:
    """A small count as a word, and a larger one in figures."""
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    return words[count] if count < len(words) else str(count)


def in_sentences(*parts: str) -> str:
    """Join those that are not empty, with a full stop after each that lacks one but the last."""
    said = [part for part in parts if part]
    return " ".join([*(tell(True, "{}.", part) for part in said[:-1]), *said[-1:]])
