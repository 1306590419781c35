"""A character travels with their Aspects and homebrew. Their ties to other people stay behind."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, count

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.bestiary import saved
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.effects import GrantAbility
from hearthtable.games.shards.content.moves import MOST_OWN_MOVES, MoveRule
from hearthtable.games.shards.content.schema import OwnRules, Playbook
from hearthtable.games.shards.content.stats import StatNames
from hearthtable.games.shards.content.words import STATS, Key
from hearthtable.games.shards.gm import kits
from hearthtable.games.shards.harm.conditions import drop_unknown_conditions
from hearthtable.games.shards.homebrew.playbook_checks import named_moves
from hearthtable.games.shards.sheet.aspects import add_aspect, aspects_by_owner
from hearthtable.games.shards.sheet.people import Character, Npc
from hearthtable.games.shards.sheet.repertoire import as_it_came
from hearthtable.games.shards.state import State
from hearthtable.kernel.documents.model import Document, Model, folded, read_model, with_ending
from hearthtable.kernel.people import transfer
from hearthtable.kernel.refusal import Forbidden


class OwnAspect(Model):
    text: str = Field(min_length=1)
    hidden: bool = False
    gm_written: bool = False
    key: Key | None = None


class Belongings(transfer.Belongings[Character]):
    aspects: list[OwnAspect] = Field(max_length=20_000)
    homebrew: list[Playbook] = Field(max_length=50)
    moves: dict[Key, MoveRule] = Field(default_factory=dict, max_length=MOST_OWN_MOVES)
    # What their table called them. The table that they come to keeps its own names.
    stats: StatNames = StatNames()


def _draws_on(character: Character, book: Playbook) -> bool:
    features = {*character.abilities, *character.stunts}
    return character.playbook == book.id or any(f.id in features for f in book.features())


def _homebrew_of(state: State, character: Character) -> list[Playbook]:
    books = state.homebrew.playbooks.values()
    needed = [book for book in books if _draws_on(character, book)]
    # The list grows as it is read: a playbook can lend an Ability from yet another.
    for book in needed:
        effects = (effect for feature in book.features() for effect in feature.effects)
        lent = {
            id for effect in effects if isinstance(effect, GrantAbility) for id in effect.one_of
        }
        needed += [b for b in books if b not in needed and any(f.id in lent for f in b.features())]
    return needed


def _moves_of(own: Mapping[Key, MoveRule], books: list[Playbook]) -> dict[Key, MoveRule]:
    """The table's new moves that belong to these playbooks, or that they name."""
    new = {id: move for id, move in own.items() if not as_it_came(id)}
    needed = [id for id, move in new.items() if move.playbook in {book.id for book in books}]
    needed += (id for _, id in named_moves(tuple(books)) if id in new)
    # The list grows as it is read: a move can give a bonus on yet another.
    for id in needed:
        needed += [other for _, other in named_moves(new[id]) if other in new.keys() - needed]
    return {id: new[id] for id in needed}


def _adopt_moves(play: Play, moves: dict[Key, MoveRule], books: list[Playbook]) -> None:
    """Those that the table lacks come with a playbook that it has just taken in."""
    for id, move in _moves_of(moves, books).items():
        content = content_of(play.state)
        if here := content.rules.moves.get(id):
            if here != move:
                play.say("This table keeps its own {}, in place of {}.", here.name, move.name)
            continue
        taken = {folded(other.name) for other in content.rules.moves.values()}
        names = chain([move.name], (with_ending(move.name, f" ({n})") for n in count(2)))
        name = next(name for name in names if folded(name) not in taken)
        own = content.own.moves | {id: move.model_copy(update={"name": name})}
        rules = read_model(OwnRules, dict(content.own) | {"moves": own})
        play.state.homebrew = play.state.homebrew.model_copy(update={"rules": rules})
        called = "" if name == move.name else f", as {name}"
        play.say("The homebrew move {} comes to the table{}.", move.name, called)


def _drop_stray_boons(play: Play, character: Character) -> None:
    known = content_of(play.state).rules.moves.keys()
    for boon in [boon for boon in character.boons.values() if set(boon.when.moves) - known]:
        del character.boons[boon.id]
        play.say("{} loses {}, which is for a move that this table lacks.", character, boon.name)


def _cut_loose(character: Character) -> None:
    character.partners, character.quarry, character.last_total = {}, None, None
    character.last_struck = None
    for power in character.powers.values():
        power.incarnation = None
    # Plot Points belong to a session, and the new table has its own Session Start.
    character.plot_points = character.started_session = 0
    character.moonlit = False


def _fit_conditions(play: Play, character: Character) -> None:
    content = content_of(play.state)
    if drop_unknown_conditions(content, character):
        play.say("{} leaves behind the Conditions that this table does not have.", character)
    if len(character.locks) > (most := content.most_shards_in_use):
        character.locks = dict(list(character.locks.items())[:most])
        play.say("{} puts away the shards that this table does not let them use.", character)


def _adopt(play: Play, book: Playbook) -> bool:
    """The table's own version of a playbook stays, if it has homebrewed it or is playing it."""
    state = play.state
    here = content_of(state).playbooks.get(book.id)
    if here == book:
        return False
    if here is None and not play.is_gm:
        raise Forbidden(
            "needs_homebrew",
            f"This character needs the homebrew playbook {book.name}, which this table does not "
            f"have. Ask the {play.game.gm_title} to import them.",
        )
    if here is not None and (
        not play.is_gm
        or book.id in state.homebrew.playbooks
        or any(_draws_on(other, here) for other in state.characters.values())
    ):
        play.say("This table keeps its own version of {}.", here.name)
        return False
    playbooks = state.homebrew.playbooks | {book.id: book}
    state.homebrew = state.homebrew.model_copy(update={"playbooks": playbooks})
    play.say("The homebrew playbook {} comes to the table.", book.name)
    return True


class Transfer(transfer.Transfer[State, Belongings]):
    belongings = Belongings
    npc_kit, scene_kit = kits.NpcKit, kits.SceneKit

    def is_a_players(self, npc: Npc) -> bool:
        return npc.maker is not None

    def pack_npc(self, sight: Sight, npc: Npc) -> Document:
        return kits.pack_npc(sight, npc)

    def unpack_npc(self, play: Play, npc: Npc, kit: kits.NpcKit) -> None:
        kits.unpack_npc(play, npc, kit)

    def pack_scene(self, sight: Sight, scene: str) -> Document:
        return kits.pack_scene(sight, scene)

    def unpack_scene(self, play: Play, scene: str, kit: kits.SceneKit) -> None:
        kits.unpack_scene(play, scene, kit)

    def retold(self, sight: Sight, text: str, written: Callable[[str], str]) -> str:
        return content_of(sight.state).retold(text, written)

    def not_played(self, sight: Sight, text: str) -> Iterator[str]:
        for id, move in content_of(sight.state).own.moves.items():
            was = as_it_came(id)
            if was and move.off and (was.short_name in text or move.short_name in text):
                yield f"It calls for {move.name}, which is switched off at this table."

    def saved_foes(self, sight: Sight) -> list[kits.NpcKit]:
        return [*saved.saved_foes(sight).values()]

    def saving(self, kits: Sequence[kits.NpcKit]) -> saved.TakeInFoes:
        return saved.TakeInFoes(kits=[*kits])

    def pack(self, sight: Sight, id: str) -> Belongings:
        character = sight.state.characters[id].model_copy(deep=True)
        _cut_loose(character)
        aspects = [
            OwnAspect(text=a.text, hidden=a.hidden, gm_written=a.gm_written, key=a.key)
            for a in aspects_by_owner(sight)[id]
        ]
        homebrew = _homebrew_of(sight.state, character)
        own = content_of(sight.state).own
        moves = _moves_of(own.moves, homebrew)
        return Belongings(
            character=character, aspects=aspects, homebrew=homebrew, moves=moves, stats=own.stats
        )

    def unpack(self, play: Play, belongings: Belongings) -> None:
        character = belongings.character
        _cut_loose(character)
        character.powers = transfer.renumbered(play, character.powers, "p")
        character.boons = transfer.renumbered(play, character.boons, "b")
        taken_in = [book for book in belongings.homebrew if _adopt(play, book)]
        _adopt_moves(play, belongings.moves, taken_in)
        _drop_stray_boons(play, character)
        _fit_conditions(play, character)
        for aspect in belongings.aspects:
            add_aspect(play, character.id, **dict(aspect))

    def describe(self, belongings: Belongings) -> Iterator[str]:
        character = belongings.character
        yield character.billing or character.playbook
        yield ", ".join(f"{getattr(belongings.stats, s)} d{character.stats[s]}" for s in STATS)
        yield from (f"Power: {p.name}, {p.summary()}" for p in character.powers.values())
        yield from (
            f"Aspect: {a.text}{' (hidden)' if a.hidden else ''}" for a in belongings.aspects
        )
        yield from (f"Homebrew playbook: {book.name}" for book in belongings.homebrew)
        yield from (f"Homebrew move: {move.name}" for move in belongings.moves.values())
