"""Making the Relationship map: each playbook's steps, round the table, with the Villain last."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from hearthtable.games.shards.aliases import Play, Sight, State
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.content.schema import Feature, MapStep
from hearthtable.games.shards.content.words import MOST
from hearthtable.games.shards.sheet.features import partner_picks
from hearthtable.games.shards.sheet.npcs import make_npc, put_on_map
from hearthtable.games.shards.sheet.people import Character, Npc, Person
from hearthtable.games.shards.sheet.relationships import (
    between,
    relate,
    relationships_of,
    set_strings,
)
from hearthtable.kernel.commands import Command
from hearthtable.kernel.documents.model import Document, Id
from hearthtable.kernel.offers import Blank, one_of
from hearthtable.kernel.prompts import Option, Prompt
from hearthtable.kernel.refusal import Refusal

_TIE = Blank("aspect", "The Relationship’s Aspect", hint="what is between you, in a phrase")


def _mapped_npcs(sight: Sight) -> list[Npc]:
    """The living whom every player can see on the map."""
    npcs = sight.state.npcs.values()
    return [npc for npc in npcs if npc.on_map and not npc.hidden and npc.fate != "dead"]


def _villains(sight: Sight) -> list[Npc]:
    return [npc for npc in _mapped_npcs(sight) if npc.rank == "villain"]


def _steps(sight: Sight, character: Character) -> list[MapStep]:
    steps = content_of(sight.state).playbooks[character.playbook].map_steps
    return sorted(steps, key=lambda step: step.to == "villain")


def _taken(sight: Sight, id: str) -> int:
    return sight.state.progress.map_steps_taken.get(id, 0)


def has_steps_left(sight: Sight, character: Character) -> bool:
    """Someone who was tied to the Villain by hand, without going round the table, has none."""
    state = sight.state
    if character.id in state.progress.map_steps_taken:
        return _taken(sight, character.id) < len(_steps(sight, character))
    relationships = relationships_of(sight, character.id)
    others = (state.npcs.get(relationship.other(character.id)) for relationship in relationships)
    tied = any(npc and npc.rank == "villain" and not npc.hidden for npc in others)
    return bool(_steps(sight, character)) and not tied


def count_as_mapped(play: Play, id: str) -> None:
    play.state.progress.map_steps_taken[id] = MOST


def unmapped(sight: Sight) -> list[Character]:
    """Who has steps to take, and is not yet going round the table."""
    idle = (c for c in sight.state.party() if c.id not in sight.state.progress.mapping)
    return [character for character in idle if has_steps_left(sight, character)]


def awaits_villain(sight: Sight, character: Character) -> bool:
    """For someone with steps left: they have come to the Villain's, and no Villain is named."""
    begun = character.id in sight.state.progress.map_steps_taken
    step = _steps(sight, character)[_taken(sight, character.id)]
    return begun and step.to == "villain" and not _villains(sight)


def _enrol(play: Play, character: Character) -> None:
    play.state.progress.mapping.append(character.id)
    play.state.progress.map_steps_taken.setdefault(character.id, 0)


def join_the_map(play: Play, character: Character) -> None:
    """A new character takes their steps at once if the others have begun on theirs."""
    if play.state.progress.map_steps_taken or _villains(play):
        _enrol(play, character)


class _MapCommand(Command):
    def check(self, sight: Sight) -> None:
        if not unmapped(sight):
            raise Refusal("map_made", "Nobody here has map steps left to take.")


class MakeMap(_MapCommand):
    """Go round the table with everyone who has not yet taken their playbook's map steps."""

    type: Literal["make_map"] = "make_map"

    def run(self, play: Play) -> None:
        # Absent characters are listed too, and are asked when they are back.
        for character in play.state.characters.values():
            idle = character.in_play and character.id not in play.state.progress.mapping
            if idle and has_steps_left(play, character):
                _enrol(play, character)
        play.say("The table makes the Relationship map.", kind="map")


class DropMapSteps(_MapCommand):
    """Give up for good the map steps that have been put off, as in a story with no Villain."""

    type: Literal["drop_map_steps"] = "drop_map_steps"

    def run(self, play: Play) -> None:
        for character in unmapped(play):
            count_as_mapped(play, character.id)
            play.say("{} takes no more steps on the map.", character, kind="map")


class _MapPrompt(Prompt):
    public: ClassVar[bool] = True

    def cancel(self, play: Play) -> None:
        # Cancelling ends the map-making. If it is dropped because its character left, it goes on.
        if play.undo_group == self.move:
            play.state.progress.mapping = []


class MapTurn(_MapPrompt):
    kind: Literal["map_turn"] = "map_turn"
    character: Id

    def involves(self) -> set[str]:
        return {self.character}

    def faults(self, state: State) -> Iterator[str]:
        character = state.characters.get(self.character)
        book = character and content_of(state).playbooks.get(character.playbook)
        taken = state.progress.map_steps_taken.get(self.character, 0)
        first = next(prompt for prompt in state.prompts.values() if isinstance(prompt, MapTurn))
        if not book or taken >= len(book.map_steps) or first.id != self.id:
            yield f"it is not the turn of {self.character} on the map"

    def _step(self, sight: Sight) -> MapStep:
        return _steps(sight, sight.state.characters[self.character])[_taken(sight, self.character)]

    def title(self, sight: Sight) -> str:
        return f"{sight.state.characters[self.character].name}: {self._step(sight).text}"

    def card(self, sight: Sight) -> Document:
        character = sight.state.characters[self.character]
        return {
            "name": character.name,
            "step": _taken(sight, character.id) + 1,
            "steps": len(_steps(sight, character)),
            "string": self._step(sight).string,
            "picks_for": (feature := self._picks_for(sight)) and feature.name,
        }

    def _picks_for(self, sight: Sight) -> Feature | None:
        """The Ability or Stunt whose partner this step names, if there is anyone to name."""
        picks = partner_picks(content_of(sight.state), sight.state.characters[self.character])
        return picks.get(self._step(sight).bond or "") if self._others(sight) else None

    def _others(self, sight: Sight) -> list[Character]:
        others = (c for c in sight.state.characters.values() if c.id != self.character)
        return [c for c in others if c.in_play and self._can_name(sight, c)]

    def _can_name(self, sight: Sight, other: Person) -> bool:
        strangers = rulings_of(sight).map_steps_need_strangers
        return not (strangers and between(sight, self.character, other.id))

    def options(self, sight: Sight) -> list[Option]:
        to, others = self._step(sight).to, self._others(sight)
        npcs = [
            npc
            for npc in _mapped_npcs(sight)
            if npc.rank != "villain" and self._can_name(sight, npc)
        ]
        if to == "pc" and not others:
            to = "npc"
        people: dict[str, list[Person]] = {
            "pc": [*others],
            "npc": [*npcs],
            "anyone": [*others, *npcs],
            "villain": [*_villains(sight)],
        }
        options = []
        if people[to]:
            partners = sight.state.characters[self.character].partners
            picked = partners.get(self._step(sight).bond or "")
            blanks = [one_of("who", "Who?", sight.choices(people[to]), picked), _TIE]
            label = "Draw the line" if to in ("pc", "villain") else "Someone on the map"
            options.append(Option("choose", label, self._choose, blanks=blanks, style="primary"))
        if to in ("npc", "anyone"):
            blanks = [
                Blank("name", "Their name", "name"),
                Blank("about", "An Aspect for them"),
                _TIE,
            ]
            options.append(Option("invent", "Make a new NPC", self._invent, blanks=blanks))
        return options

    def _choose(self, play: Play, values: Document) -> None:
        self._draw(play, play.state.person(values["who"]), values["aspect"])

    def _invent(self, play: Play, values: Document) -> None:
        name, about = values["name"], values["about"]
        npc = make_npc(
            play, name, "major", side="bystander", aspect=about, on_map=True, by_player=True
        )
        play.say("{} joins the map: “{}”", npc, about, kind="relationship")
        self._draw(play, npc, values["aspect"])

    def _draw(self, play: Play, other: Person, aspect: str) -> None:
        character, step = play.state.characters[self.character], self._step(play)
        relationship = relate(play, character, other, aspect)
        if step.string != "none":
            holder = character if step.string == "mine" else other
            set_strings(play, relationship, holder, relationship.strings[holder.id] + 1)
        if step.bond and isinstance(other, Character) and (feature := self._picks_for(play)):
            character.partners[step.bond] = other.id
            play.say("{} picks {} for {}.", character, other, feature.name)
        self.skip(play)

    def skip(self, play: Play) -> None:
        play.state.progress.map_steps_taken[self.character] = _taken(play, self.character) + 1


class NameVillain(_MapPrompt):
    kind: Literal["name_villain"] = "name_villain"

    def title(self, sight: Sight) -> str:
        return "Who is the Villain?"

    def options(self, sight: Sight) -> list[Option]:
        name = Blank("name", "The Villain’s name", "name", hint="all that the players learn")
        options = [Option("name", "Name the Villain", self._name, blanks=[name], style="primary")]
        ready = [n for n in sight.state.npcs.values() if n.rank == "villain" and n.fate != "dead"]
        if choices := sight.choices(ready):
            who = one_of("who", "Who?", choices)
            options.insert(0, Option("reveal", "One whom I prepared", self._reveal, blanks=[who]))
        return options

    def _name(self, play: Play, values: Document) -> None:
        self._place(play, make_npc(play, values["name"], "villain"))

    def _reveal(self, play: Play, values: Document) -> None:
        self._place(play, play.state.npcs[values["who"]])

    def _place(self, play: Play, villain: Npc) -> None:
        villain.hidden = False
        put_on_map(play, villain)
        play.say("The Villain is {}.", villain, kind="reveal")

    def skip(self, play: Play) -> None:
        play.say("The ties to the Villain wait until one is named.", kind="map")
        for character in going_round(play):
            play.state.progress.mapping.remove(character.id)


def going_round(sight: Sight) -> list[Character]:
    """Those with a step to take, in the order of their turns."""

    def turn(character: Character) -> tuple[bool, int]:
        taken = _taken(sight, character.id)
        return _steps(sight, character)[taken].to == "villain", taken

    enrolled = (c for c in sight.state.party() if c.id in sight.state.progress.mapping)
    return sorted((c for c in enrolled if has_steps_left(sight, c)), key=turn)


def pass_the_turn(play: Play) -> None:
    """Keep exactly the right question open, whoever has come, gone or answered."""
    state, progress = play.state, play.state.progress
    asked = next((p for p in state.prompts.values() if isinstance(p, _MapPrompt)), None)
    if not progress.mapping and asked is None:
        return
    waiting = going_round(play)
    # Whoever is half way through an answer keeps the turn when a newcomer joins.
    waiting.sort(key=lambda character: asked is None or character.id != asked.to)
    due: Prompt | None = None
    if waiting:
        turn = MapTurn(to=waiting[0].id, character=waiting[0].id)
        due = turn if turn.options(play) else NameVillain()
    if asked and not (due and (due.kind, due.to) == (asked.kind, asked.to)):
        del state.prompts[asked.id]
    if due and not (asked and asked.id in state.prompts):
        # Apart, so that undo takes back one turn and not the whole map.
        play.ask_apart(due)
    enrolled = [state.characters[id] for id in progress.mapping]
    done = [c for c in enrolled if not (c.in_play and has_steps_left(play, c))]
    for character in done:
        count_as_mapped(play, character.id)
        progress.mapping.remove(character.id)
    if not waiting and (done or asked):
        away = ", ".join(state.characters[id].name for id in progress.mapping)
        later = f" Asked on returning: {away}." if away else ""
        play.say("The Relationship map is drawn.{}", later, kind="map")
