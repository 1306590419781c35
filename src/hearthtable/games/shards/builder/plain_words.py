"""What a choice means in play, in words that need no figures."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from hearthtable.games.shards.content import Content
from hearthtable.games.shards.content.moves import MoveRule
from hearthtable.games.shards.content.words import STATS, Die, Origin, Stat, Tag, spelled
from hearthtable.kernel.events import listed

_TAG_TEXTS: dict[Tag, str] = {
    "replace": "You roll it in place of your Stat.",
    "discard-lowest": "You roll it as well, and drop the lowest of the three dice.",
    "keep": "You roll it as well, and count all three dice.",
    "keep+2": "You roll it as well, count all three dice, and add 2.",
}
_TAKES_HIGHER = "You roll it beside your Stat, and the higher of the two counts."
# A rise in the chance of a success that a player will feel in one evening.
_GREAT_HELP = Fraction(1, 6)


def how_rolled(tag: Tag, *, takes_higher: bool) -> str:
    return _TAKES_HIGHER if takes_higher else _TAG_TEXTS[tag]


def powers_named(count: int, origin: Origin) -> str:
    one, several = {
        "innate": ("Power that is part of you", "Powers that are part of you"),
        "artifact": ("Power in a thing you carry", "Powers in things you carry"),
    }[origin]
    return f"{spelled(count).title()} {one if count == 1 else several}"


def worth(gains: Sequence[Fraction]) -> str:
    """`gains` are what a Power adds to the chance of a success, with a weak Stat and a strong."""
    if min(gains) > 0:
        return "A great help on any roll." if min(gains) >= _GREAT_HELP else "Helps on any roll."
    if max(gains) > 0:
        return "Helps where you are weak, and not where you are strong."
    return "No surer than your Stats, so it is for what it lets you do."


def _occasion(move: MoveRule) -> str:
    first, _, rest = move.trigger.partition(" ")
    return f"when {rest.rstrip('.')}" if first == "When" else f"at {move.short_name}"


def temperament(content: Content, playbook: str, stats: Mapping[Stat, Die]) -> dict[str, str]:
    """A row of Stats: what it is called, and when it is at its best and its worst."""
    ends = {"best": max(stats.values()), "worst": min(stats.values())}
    if ends["best"] == ends["worst"]:
        return {"name": "Even-handed", "best": "As good at one move as at another.", "worst": ""}

    def when(end: str, lead: str) -> str:
        moves = content.moves_for(playbook).values()
        cases = ", or ".join(_occasion(m) for m in moves if m.stat and stats[m.stat] == ends[end])
        return f"{lead} {cases}." if cases else ""

    strongest = listed(content.stat_name(stat) for stat in STATS if stats[stat] == ends["best"])
    return {
        "name": f"{strongest} above all",
        "best": when("best", "At your best"),
        "worst": when("worst", "Weakest"),
    }
