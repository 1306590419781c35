"""Giving a newcomer their emblem and colour."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from hearthtable.kernel.art.catalogue import Art
from hearthtable.kernel.art.designs import DYES, MOST_SEED, Emblem, EmblemDesign, first_seed
from hearthtable.kernel.documents.copies import as_they_stand
from hearthtable.kernel.play import Play
from hearthtable.kernel.state import Character, Npc, Person

_MOST_REDRAWS = 100


def _rarest_dye(wanted: int, taken: Iterable[int]) -> int:
    """The one that is wanted, or the next after it that as few others have as any."""
    worn = Counter(taken)
    return min(((wanted + step) % len(DYES) for step in range(len(DYES))), key=worn.__getitem__)


def first_emblem(
    game: str, art: Art, id: str, asked: EmblemDesign, party: Iterable[int] = (), name: str = ""
) -> Emblem:
    """What was asked for, as far as this game draws it and the `party` has left the colour free."""
    seed = first_seed(id) if asked.seed is None else asked.seed
    figure = asked.figure if asked.figure in art.figures else art.figure_for(name)
    dye = _rarest_dye(seed if asked.dye is None else asked.dye, party)
    return Emblem(game=game, figure=figure, seed=seed, dye=dye)


def hero_emblem(game: str, art: Art, id: str, asked: EmblemDesign, party: list[Emblem]) -> Emblem:
    """A first emblem, redrawn until it is unlike the party's, while any motif is left."""
    first = first_emblem(game, art, id, asked, (each.dye or 0 for each in party))
    taken, seed = {*map(art.motif_of, party)}, first.seed or 0
    seeds = ((seed + step) % (MOST_SEED + 1) for step in range(_MOST_REDRAWS))
    redrawn = (first.model_copy(update={"seed": each}) for each in seeds)
    return next((emblem for emblem in redrawn if art.motif_of(emblem) not in taken), first)


def _party(play: Play[Any], but: str) -> list[Character]:
    characters = as_they_stand(play.state.characters).values()
    return [each for each in characters if each.in_play and each.id != but]


def give_character_emblem(play: Play[Any], character: Character) -> None:
    game, party = play.game, [each.emblem for each in _party(play, character.id)]
    character.emblem = hero_emblem(game.id, game.art, character.id, character.emblem, party)


def give_npc_emblem(play: Play[Any], npc: Npc) -> None:
    """Other NPCs' colours are not counted, since one that was skipped would betray them."""
    game, party = play.game, _party(play, npc.id) if npc.emblem.dye is None else []
    dyes = (each.dye for each in party)
    npc.emblem = first_emblem(game.id, game.art, npc.id, npc.emblem, dyes, npc.name)


def follow_renaming(play: Play[Any], person: Person, old: str) -> None:
    """A figure that a hidden NPC's old name suggested would give that name away."""
    art = play.game.art
    if person.is_hidden and person.emblem.figure == art.figure_for(old):
        person.emblem.figure = art.figure_for(person.name)
