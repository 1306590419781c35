"""Characters made to be measured. Their odds come from the plan that a real roll would use."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from hearthtable.games import all_games
from hearthtable.games.shards.aliases import Play
from hearthtable.games.shards.builder.grants import Picks, grant, wants
from hearthtable.games.shards.builder.outfit import blank_character
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.schema import Feature, Homebrew, Playbook
from hearthtable.games.shards.content.words import Die, MoveId, Origin, Stat, Tag
from hearthtable.games.shards.dice.odds import Odds, odds_of
from hearthtable.games.shards.moves.basic import move_of
from hearthtable.games.shards.moves.plan import plan_roll
from hearthtable.games.shards.sheet.people import Character, Power
from hearthtable.games.shards.sheet.records import RollOptions
from hearthtable.games.shards.sheet.repertoire import bands_of
from hearthtable.games.shards.state import State
from hearthtable.kernel import play as kernel
from hearthtable.kernel.dice.faces import Dice, RandomDice
from hearthtable.kernel.state import Actor

DEMON_LORD = Actor("lab", "The lab", "gm")


class Kind(NamedTuple):
    """All of a Power that matters to a roll."""

    die: Die
    tag: Tag
    origin: Origin


def kind_of(power: Power) -> Kind:
    return Kind(power.die, power.tag, power.origin)


def success(odds: Odds) -> Fraction:
    return 1 - odds.miss


def mean(chances: Iterable[Fraction]) -> Fraction:
    listed = list(chances)
    return sum(listed, Fraction(0)) / len(listed)


def playing(state: State, dice: Dice | None = None) -> Play:
    # The game declares its lab, so the lab cannot import the game.
    return kernel.Play(all_games()["shards"], state, DEMON_LORD, {}, dice or RandomDice(0))


def recruit(
    play: Play, book: Playbook, ability: Feature, array: int = 0, raised: int = 0
) -> Character:
    """A new character with this Ability and no Stunt."""
    character = blank_character(play.new_id("c"), ability.name, book, array)
    play.state.characters[character.id] = character
    for given in book.given:
        grant(play, character, given)
    grant(play, character, ability, Picks(raised=raised))
    return character


class Specimen:
    """A new character, out of any scene, under a table's rules, with a companion to Open Up to."""

    def __init__(
        self, table: State, book: Playbook, ability: Feature, array: int, raised: int = 0
    ) -> None:
        self.play = playing(State(homebrew=table.homebrew, house_rules=table.house_rules))
        self.content, self.book = content_of(self.play.state), book
        self.character = recruit(self.play, book, ability, array, raised)
        self.raised = raised
        self._companion = blank_character("companion", "Companion", book)
        self.play.state.characters[self._companion.id] = self._companion
        self._known: dict[tuple[object, ...], Odds] = {}

    def odds(self, move: MoveId, stat: Stat, die: Die, kind: Kind | None) -> Odds:
        """With this die in the Stat and this Power, whether or not they are on the sheet."""
        character = self.character
        key = (move, stat, die, kind, character.damage)
        if key not in self._known:
            sheet = character.stats, character.powers
            character.stats = {**character.stats, stat: die}
            character.powers = {"p": Power(id="p", name="", **kind._asdict())} if kind else {}
            options = RollOptions(
                stat=stat,
                power="p" if kind else None,
                target=self._companion.id if move_of(self.play, move).needs_ally else None,
            )
            pool = plan_roll(self.play, character, move, options).pool
            character.stats, character.powers = sheet
            self._known[key] = odds_of(pool, bands_of(self.play, move))
        return self._known[key]

    def best(
        self, stats: Mapping[Stat, Die] | None = None, kinds: Iterable[Kind] | None = None
    ) -> dict[MoveId, Odds]:
        """Each move with the Power, or none, and where it is free the Stat, that misses least."""
        stats = stats or self.character.stats
        own = map(kind_of, self.character.powers.values())
        choices = [None, *dict.fromkeys(own if kinds is None else kinds)]
        return {
            # Odds sort by their miss and then their partial, so the least is the best.
            id: min(
                self.odds(id, stat, stats[stat], kind)
                for stat in ([move.stat] if move.stat else stats)
                for kind in choices
            )
            for id, move in self.content.moves_for(self.book.id).items()
        }

    def mean_success(self) -> Fraction:
        return mean(map(success, self.best().values()))

    def strength(self, power: Power) -> Fraction:
        """The mean chance of success if this were the only Power."""
        return mean(map(success, self.best(kinds=[kind_of(power)]).values()))


def specimen(table: State, book: Playbook, ability: Feature, array: int) -> Specimen:
    """Where the player picks a Power to be a step higher, this one has picked best."""
    first = Specimen(table, book, ability, array)
    wanted = wants(first.content, blank_character("c", "", book), ability, Picks())
    places = range(1, len(wanted.powers)) if wanted.raised else ()
    others = (Specimen(table, book, ability, array, place) for place in places)
    return max([first, *others], key=Specimen.mean_success)


def specimens(table: State, book: Playbook, ability: Feature) -> list[Specimen]:
    return [specimen(table, book, ability, array) for array in range(len(book.arrays))]


def every_ability(homebrew: Homebrew) -> Iterator[tuple[Playbook, Feature]]:
    for book in content_of(State(homebrew=homebrew)).offered_playbooks():
        for ability in book.abilities:
            yield book, ability


def ability_mean(book: Playbook, ability: Feature, table: State | None = None) -> Fraction:
    """A new character's chance of 9+ with their best Power, over all the moves and the arrays.

    They have no Stunt and no damage. What applies by itself counts, and toggles do not.
    """
    return mean(one.mean_success() for one in specimens(table or State(), book, ability))
