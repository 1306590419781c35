"""The shape of a move: its words, its bands, and what each outcome offers and gives."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Literal

from pydantic import Field

from hearthtable.games.shards.content.effects import ContentModel, Gain
from hearthtable.games.shards.content.numbers import Numbers
from hearthtable.games.shards.content.words import Key, Stat, Tier
from hearthtable.kernel.documents.model import NAME_LIMIT, Name, OptionalShortText, ShortText

MOST_OWN_MOVES = 50
MOST_CHOICES = 10

# An ally is another player character, who need not be in the scene.
Aim = Literal["nobody", "ally", "npc", "anyone"]
Given = Annotated[tuple[Gain, ...], Field(max_length=10)]
Picks = Annotated[int, Field(ge=0, le=MOST_CHOICES)]
Total = Annotated[int, Field(ge=1, le=99)]


class MoveChoice(ContentModel):
    text: ShortText = Field(title="Choice", description="What the player reads and picks.")
    gains: Given = Field((), title="It gives", description="With none, it is words alone.")


class MoveRule(ContentModel):
    name: Name = Field(title="Name", description="As the rules and the log call it.")
    short: OptionalShortText = Field(
        "", max_length=NAME_LIMIT, title="Short name", description="Where a long name has no room."
    )
    stat: Stat | None = Field(None, title="Stat", description="With none, the approach decides.")
    trigger: ShortText = Field(title="Trigger", description="When to roll it: “When you…”.")
    miss: OptionalShortText = Field(
        "", title="On a miss", description="With no words here, the Demon Lord makes a move."
    )
    partial: ShortText = Field(title="On a partial success", description="What happens.")
    full: ShortText = Field(title="On a full success", description="What happens.")
    more: OptionalShortText = Field("", title="More", description="A note under it in the rules.")
    partial_at: Total | None = Field(
        None, title="Partial success at", description="The lowest total, if not the usual one."
    )
    full_at: Total | None = Field(
        None, title="Full success at", description="The lowest total, if not the usual one."
    )
    aim: Aim = Field(
        "nobody", title="Aimed at", description="Its target, who is “them” in what it gives."
    )
    choices: tuple[MoveChoice, ...] = Field(
        (), max_length=MOST_CHOICES, title="Choices", description="What the player picks from."
    )
    miss_picks: Picks = Field(0, title="Picks on a miss", description="How many of the choices.")
    partial_picks: Picks = Field(
        0, title="Picks on a partial success", description="How many of the choices."
    )
    full_picks: Picks = Field(
        0, title="Picks on a full success", description="How many of the choices."
    )
    miss_gains: Given = Field((), title="A miss gives", description="The table hands it out.")
    partial_gains: Given = Field(
        (), title="A partial success gives", description="The table hands it out."
    )
    full_gains: Given = Field(
        (), title="A full success gives", description="The table hands it out."
    )
    playbook: Key | None = Field(
        None,
        title="Only for",
        description="The one playbook that has it. With none, everyone does.",
        json_schema_extra={"names": "playbook"},
    )
    off: bool = Field(False, title="Switched off", description="Nobody can roll it.")

    @property
    def short_name(self) -> str:
        return self.short or self.name

    def is_for(self, playbook: str | None) -> bool:
        return not self.off and self.playbook in (None, playbook)

    def words(self, tier: Tier) -> str:
        return {"miss": self.miss, "partial": self.partial, "full": self.full}[tier]

    def picks(self, tier: Tier) -> int:
        picks = {"miss": self.miss_picks, "partial": self.partial_picks, "full": self.full_picks}
        return picks[tier]

    def gains(self, tier: Tier) -> tuple[Gain, ...]:
        gains = {"miss": self.miss_gains, "partial": self.partial_gains, "full": self.full_gains}
        return gains[tier]

    @property
    def has_own_bands(self) -> bool:
        return self.partial_at is not None or self.full_at is not None

    def banded(self, numbers: Numbers) -> Numbers:
        """A table's numbers, with this move's own bands in place of the usual ones."""
        if not self.has_own_bands:
            return numbers
        partial, full = self.partial_at or numbers.partial, self.full_at or numbers.full
        return numbers.model_copy(update={"partial": partial, "full": full})


def with_new_names(
    text: str,
    old: Mapping[str, MoveRule],
    own: Mapping[str, MoveRule],
    written: Callable[[str], str] = str,
) -> str:
    names: dict[str, str] = {}
    for id, was in old.items():
        if id in own and (now := own[id]).name != was.name:
            names |= {was.short_name: now.short_name, was.name: now.name}
    if not names:
        return text
    # One of the table's own names may have an old one within it.
    names = {move.name: move.name for move in own.values()} | names
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"\b({longest_first})(?=s?(?!\w))", lambda found: written(names[found[1]]), text)
