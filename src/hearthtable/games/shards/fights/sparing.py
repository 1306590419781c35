"""Whom a character who Acted Under Pressure spares from the round's onslaught."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.sheet.people import Character
from hearthtable.games.shards.sheet.records import Round
from hearthtable.games.shards.sheet.rounds import has_a_move, standing_characters
from hearthtable.kernel.documents.model import Document, Id
from hearthtable.kernel.prompts import Option, Prompt, drop_prompts


def would_spare(sight: Sight, character: Character) -> int:
    """How many a success at Act Under Pressure would let them spare now."""
    counts = has_a_move(sight, character) and not rulings_of(sight).no_onslaught
    return content_of(sight.state).numbers.spared_each if counts else 0


def offer_sparing(play: Play, character: Character) -> None:
    if fight := play.state.fight:
        for _ in range(would_spare(play, character)):
            play.ask(Sparing(to=character.id, round=fight.round.number))


def _unspared(sight: Sight, sparer: str, spared: list[str]) -> list[Character]:
    """The sparer first, which is who is spared if they do not say."""
    exposed = (c for c in standing_characters(sight) if c.id not in spared)
    return sorted(exposed, key=lambda character: character.id != sparer)


class Sparing(Prompt):
    kind: Literal["sparing"] = "sparing"
    to: Id
    round: int

    stands_alone = True

    def _round(self, sight: Sight) -> Round | None:
        rounds = sight.state.fight.rounds() if sight.state.fight else []
        return next((round for round in rounds if round.number == self.round), None)

    def choices(self, sight: Sight) -> list[Character]:
        round = self._round(sight)
        return _unspared(sight, self.to, round.spared) if round else []

    def title(self, sight: Sight) -> str:
        return f"Whom does {sight.state.characters[self.to].name} spare from the onslaught?"

    def options(self, sight: Sight) -> list[Option]:
        options = [
            Option(f"spare_{c.id}", f"Spare {c.name}", partial(self._spare, c.id))
            for c in self.choices(sight)
        ]
        return options or [Option("nobody", "Nobody needs it", lambda play, _: None)]

    def _spare(self, id: str, play: Play, _: Document) -> None:
        if round := self._round(play):
            round.spared.append(id)
        sparer, spared = play.state.characters[self.to], play.state.characters[id]
        whom = "themselves" if spared is sparer else spared
        play.say("{} spares {} from the onslaught.", sparer, whom, kind="move")

    def skip(self, play: Play) -> None:
        self.options(play)[0].run(play, {})


def undecided(sight: Sight, round: Round) -> Iterator[Sparing]:
    prompts = list(sight.state.prompts.values())
    return (p for p in prompts if isinstance(p, Sparing) and p.round == round.number)


def spared_in(sight: Sight, round: Round) -> list[str]:
    """As it would be if everyone who has yet to choose were passed over."""
    spared = [*round.spared]
    for sparing in undecided(sight, round):
        spared += [character.id for character in _unspared(sight, sparing.to, spared)[:1]]
    return spared


def drop_needless_sparing(play: Play) -> None:
    def needless(prompt: Prompt) -> bool:
        if not isinstance(prompt, Sparing):
            return False
        return not (play.state.characters[prompt.to].taking_part and prompt.choices(play))

    drop_prompts(play, needless)
