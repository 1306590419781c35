"""Dying, and how those left behind redefine their Relationships."""

from collections.abc import Iterator
from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight, State
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.content.words import DOES_NOT_FIT
from hearthtable.games.shards.harm.secrecy import SecretPrompt
from hearthtable.games.shards.sheet.aspects import drop_aspects
from hearthtable.games.shards.sheet.people import Character
from hearthtable.games.shards.sheet.relationships import relate, relationships_of
from hearthtable.kernel.documents.model import Document, Id
from hearthtable.kernel.offers import Blank
from hearthtable.kernel.prompts import Option
from hearthtable.kernel.stage.scenes import leave


class Mourning(SecretPrompt):
    kind: Literal["mourning"] = "mourning"
    mourner: Id
    dead: Id

    stands_alone = True

    def involves(self) -> set[str]:
        return {self.mourner, self.dead}

    def faults(self, state: State) -> Iterator[str]:
        if len(self.involves()) != 2:
            yield DOES_NOT_FIT

    def title(self, sight: Sight) -> str:
        people = map(sight.state.person, (self.dead, self.mourner))
        return sight.tell("{} is dead. How does {} take it?", *people)

    def options(self, sight: Sight) -> list[Option]:
        blank = Blank("text", "The Relationship’s new Aspect")
        return [Option("redefine", "Redefine it", self._redefine, blanks=[blank], style="primary")]

    def _redefine(self, play: Play, values: Document) -> None:
        mourner, dead = map(play.state.person, (self.mourner, self.dead))
        relationship = relate(play, mourner, dead)
        if not rulings_of(play).mourning_keeps_aspects:
            drop_aspects(play, lambda aspect: aspect.on == relationship.id and not aspect.hidden)
        relationship.tested = False
        relate(play, mourner, dead, values["text"])


def die(play: Play, character: Character) -> None:
    character.fate = "dead"
    died = play.say("{} dies.", character, kind="death")
    died.narrate("{} dies.", character, moment="death", word="Farewell")
    leave(play, character)
    for relationship in relationships_of(play, character.id):
        other = play.state.person(relationship.other(character.id))
        if isinstance(other, Character):
            if other.in_play and not other.dying:
                play.ask(Mourning(to=other.id, mourner=other.id, dead=character.id))
        elif other.fate != "dead":
            play.ask(Mourning(mourner=other.id, dead=character.id))
