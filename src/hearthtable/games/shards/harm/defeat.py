"""An NPC at its damage limit, and what becomes of it."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight, State
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.content.words import DOES_NOT_FIT
from hearthtable.games.shards.harm.secrecy import SecretPrompt
from hearthtable.games.shards.sheet.npcs import limit_to_hold, npc_limit
from hearthtable.games.shards.sheet.people import Character, Npc
from hearthtable.kernel.documents.copies import those_that
from hearthtable.kernel.documents.model import Document, Id
from hearthtable.kernel.prompts import Option, drop_prompts
from hearthtable.kernel.stage.scenes import leave

Fate = Literal["dead", "fled", "captured"]

FATES: dict[Fate, str] = {"dead": "is dead", "fled": "has fled", "captured": "is captured"}


def seal_fate(play: Play, npc: Npc, fate: Fate) -> None:
    news = play.say_of(npc, "{} {}.", npc, FATES[fate], kind="defeat")
    # One who was taken out first has had their moment.
    if npc.taking_part:
        news.narrate("{} {}.", npc, FATES[fate], moment="defeat", word="Defeated")
    npc.fate = fate


def withdraw(play: Play, npc: Npc) -> None:
    """It leaves unbeaten, to come back in a later scene. With no scene to leave, it has fled."""
    if play.state.scene:
        leave(play, npc)
    else:
        npc.fate = "fled"


class TakenOut(SecretPrompt):
    kind: Literal["taken_out"] = "taken_out"
    npc: Id

    stands_alone = True

    def involves(self) -> set[str]:
        return {self.npc}

    def faults(self, state: State) -> Iterator[str]:
        if self.npc not in state.npcs:
            yield DOES_NOT_FIT

    def title(self, sight: Sight) -> str:
        return f"{sight.state.person(self.npc).name} is taken out. How?"

    def options(self, sight: Sight) -> list[Option]:
        return [Option(fate, fate.title(), partial(self._seal, fate)) for fate in FATES]

    def _seal(self, fate: Fate, play: Play, _: Document) -> None:
        seal_fate(play, play.state.npcs[self.npc], fate)


def _has_incarnations(character: Character) -> bool:
    return any(power.incarnation for power in character.powers.values())


def _falls(sight: Sight, npc: Npc) -> bool:
    return npc.taking_part and npc.damage > 0 and npc.damage >= npc_limit(sight, npc)


def _rises(sight: Sight, npc: Npc) -> bool:
    return npc.fate == "out" and npc.damage < npc_limit(sight, npc)


def settle_npcs(play: Play) -> None:
    def unsettled(npc: Npc) -> bool:
        return npc.held_limit != limit_to_hold(play, npc) or _falls(play, npc) or _rises(play, npc)

    npcs = play.state.npcs
    for npc in those_that(npcs, unsettled):
        npc.held_limit = limit_to_hold(play, npc)
        if _falls(play, npc):
            npc.fate = "out"
            news = "{} is taken out."
            play.say_of(npc, news, npc).narrate(news, npc, moment="defeat", word="Taken out")
            play.ask(TakenOut(npc=npc.id))
        elif _rises(play, npc):
            npc.fate = "active"
            play.say_of(npc, "{} is back on their feet.", npc)
    drop_prompts(play, lambda p: isinstance(p, TakenOut) and npcs[p.npc].fate != "out")
    for character in those_that(play.state.characters, _has_incarnations):
        ends = FATES if rulings_of(play).beaten_incarnations_return else ("dead",)
        for power in character.powers.values():
            if power.incarnation and npcs[power.incarnation].fate in ends:
                npcs[power.incarnation].maker = None
                power.incarnation = None
                play.say("{} regains {}.", character, power.name)
