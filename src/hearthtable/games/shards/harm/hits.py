"""A hit on anyone, and a character's choice of how to take it."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight, State
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.content.effects import Guard
from hearthtable.games.shards.content.words import DOES_NOT_FIT
from hearthtable.games.shards.effects.gains import trigger
from hearthtable.games.shards.effects.reactions import Reaction, open_reactions
from hearthtable.games.shards.harm.blows import Blow, Defence, Marking, impact, land
from hearthtable.games.shards.harm.brink import hit_npc
from hearthtable.games.shards.harm.conditions import (
    condition_effect,
    condition_key,
    condition_name,
    free_conditions,
)
from hearthtable.games.shards.harm.damage import heal, limit_of
from hearthtable.games.shards.harm.secrecy import SecretPrompt
from hearthtable.games.shards.sheet.circumstances import Occasion, conscious
from hearthtable.games.shards.sheet.people import Character, Npc, Person
from hearthtable.games.shards.sheet.relationships import relationships_of
from hearthtable.games.shards.story.strings import strain
from hearthtable.kernel.documents.model import Document, Id
from hearthtable.kernel.prompts import Option


def _shields(sight: Sight, person: Person, blow: Blow) -> list[tuple[Person, int]]:
    """Those to whom the blow can be diverted, each with the Strings that are held on them."""
    state = sight.state
    if not (blow.divertible and state.scene):
        return []
    ties = {r.other(person.id): r for r in relationships_of(sight, person.id)}
    held = {id: tie.strings[person.id] for id, tie in ties.items() if not tie.tested}
    if rulings_of(sight).divert_to_strangers:
        held |= {id: 0 for id in state.scene.present if id not in ties and id != person.id}
    return [
        (other, held[other.id])
        for other in map(state.person, held)
        if other.id != blow.attacker
        and state.in_scene(other.id)
        and conscious(sight, other)
        and not other.is_hidden
    ]


def _guards(sight: Sight, person: Character, blow: Blow) -> Iterator[Reaction[Guard]]:
    return open_reactions(sight, Guard, person, Occasion(target=blow.attacker), blow.guarded)


def _leaves_a_choice(sight: Sight, person: Character, blow: Blow) -> bool:
    defence = (
        free_conditions(sight, person)
        or person.working_armor
        or _shields(sight, person, blow)
        or any(_guards(sight, person, blow))
    )
    return bool(defence and impact(sight, person, blow).left and conscious(sight, person))


def hit(play: Play, person: Person, blow: Blow) -> None:
    """Deal a blow, asking how it is taken only if there is something to choose."""
    if isinstance(person, Npc):
        hit_npc(play, person, blow)
    elif _leaves_a_choice(play, person, blow):
        play.ask(Hit(to=person.id, who=person.id, blow=blow))
    else:
        land(play, person, blow, "take")


class Hit(SecretPrompt):
    kind: Literal["hit"] = "hit"
    who: Id
    blow: Blow

    def involves(self) -> set[str]:
        return {self.who}

    def faults(self, state: State) -> Iterator[str]:
        if self.to != self.who or not self.blow.fits(state):
            yield DOES_NOT_FIT

    def must_wait(self, sight: Sight) -> bool:
        """Another hit may have felled them since, or used up their last defence."""
        return _leaves_a_choice(sight, sight.state.characters[self.who], self.blow)

    def title(self, sight: Sight) -> str:
        state, blow = sight.state, self.blow
        person = state.person(self.who)
        by = sight.tell(" by {}", state.person(blow.attacker)) if blow.attacker else ""
        purified = " It purifies." if blow.purifying else ""
        return f"{person.name} is hit{by} for {impact(sight, person, blow).dealt}.{purified}"

    def options(self, sight: Sight) -> list[Option]:
        person = sight.state.characters[self.who]
        struck, limit = impact(sight, person, self.blow), limit_of(sight, person)
        after = min(max(person.damage + struck.left - self.blow.healing, 0), limit)
        only = ", only if you take it" if rulings_of(sight).breath_needs_the_hit else ""
        notes = (
            f"That leaves you at {after} damage of {limit}",
            f"Armor took {person.working_armor}" if person.working_armor else "",
            "Barrier falls by 1" if struck.barrier_falls else "",
            f"your Surge heals {self.blow.healing}{only}" if self.blow.healing else "",
        )
        hint = "; ".join(filter(None, notes))
        options = [
            Option(
                "take", f"Take {struck.left}", partial(self._defend, "take"), hint, style="primary"
            )
        ]
        if not struck.left:
            return options
        options += (option for helper, option in self.reactions(sight) if helper.id == self.who)
        if person.working_armor:
            hint = "No damage, and no Armor until a full rest"
            options.append(Option("trash", "Trash the Armor", partial(self._defend, "trash"), hint))
        for id in free_conditions(sight, person):
            hint = condition_effect(sight, id)
            run = partial(self._defend, Marking(id))
            options.append(
                Option(condition_key(id), condition_name(sight, id), run, hint, group=_MARK)
            )
        for other, strings in _shields(sight, person, self.blow):
            hint = "Lose a String on them" if strings else "Tests the Relationship"
            run = partial(self._divert, other.id)
            options.append(Option(f"divert_{other.id}", other.name, run, hint, group=_DIVERT))
        return options

    def reactions(self, sight: Sight) -> Iterator[tuple[Character, Option]]:
        """What the one who is hit, and their allies, can do about it."""
        person, blow = sight.state.characters[self.who], self.blow
        for guard in _guards(sight, person, blow):
            effect, character = guard.owned.effect, guard.character
            if character.id != blow.attacker:
                parts = {
                    "take it yourself": effect.intercept,
                    "cancel it": effect.cancel,
                    f"{effect.reduce} less": effect.reduce and not effect.cancel,
                }
                does = ", ".join(part for part, so in parts.items() if so)
                then = partial(self._guard, effect, character.id)
                yield character, guard.option(sight, does, blow.guarded, then)

    def _guard(self, effect: Guard, by: str, play: Play) -> None:
        del play.state.prompts[self.id]
        person, blow = play.state.person(self.who), self.blow
        if effect.cancel or effect.intercept:
            self._avoided(play)
        if effect.cancel:
            play.say("The hit on {} comes to nothing.", person)
            heal(play, person, blow.healing)
            if blow.purifying and isinstance(person, Character):
                trigger(play, person, "purified")
            return
        blow.amount, blow.size = (max(n - effect.reduce, 0) for n in (blow.amount, blow.size))
        if effect.intercept:
            heal(play, person, blow.healing)
            person, blow.healing, blow.divertible = play.state.person(by), 0, False
        play.say("The hit falls on {} for {}.", person, blow.amount)
        hit(play, person, blow)

    def skip(self, play: Play) -> None:
        self._defend("take", play, {})

    def cancel(self, play: Play) -> None:
        heal(play, play.state.person(self.who), self.blow.healing)

    def _avoided(self, play: Play) -> None:
        if self.blow.healing and rulings_of(play).breath_needs_the_hit:
            play.say("{} has no time to catch their breath.", play.state.person(self.who))
            self.blow.healing = 0

    def _defend(self, defence: Defence, play: Play, _: Document) -> None:
        if defence != "take":
            self._avoided(play)
        land(play, play.state.person(self.who), self.blow, defence)

    def _divert(self, to: str, play: Play, _: Document) -> None:
        person, other = play.state.person(self.who), play.state.person(to)
        play.say("{} lets the hit fall on {}.", person, other, kind="move")
        strain(play, person, other)
        self._avoided(play)
        heal(play, person, self.blow.healing)
        again = rulings_of(play).divert_again
        hit(play, other, self.blow.model_copy(update={"divertible": again, "healing": 0}))


_MARK = "Or cancel it with a Condition"
_DIVERT = "Or divert it to"
