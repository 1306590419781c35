"""Making the Relationship map: each playbook's steps, round the table, with the Villain last."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, Literal

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.schema import MapStep
from hearthtable.games.shards.npcs import make_npc, put_on_map
from hearthtable.games.shards.people import Character, Npc, Person
from hearthtable.games.shards.story.lines import lines_of
from hearthtable.games.shards.story.relationships import relate, set_strings
from hearthtable.games.shards.words import MOST
from hearthtable.kernel.commands import Command
from hearthtable.kernel.model import Document, Id
from hearthtable.kernel.offers import Blank, one_of
from hearthtable.kernel.prompts import Option, Prompt
from hearthtable.kernel.refusal import Refusal

if TYPE_CHECKING:
    from hearthtable.games.shards.state import State

_TIE = Blank("aspect", "The Relationship’s Aspect", hint="what is between you, in a phrase")


def _mapped_npcs(sight: Sight) -> list[Npc]:
    """Those that every player can see on the map."""
    return [npc for npc in sight.state.npcs.values() if npc.on_map and not npc.hidden]


def _villains(sight: Sight) -> list[Npc]:
    return [npc for npc in _mapped_npcs(sight) if npc.rank == "villain" and npc.fate != "dead"]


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
    lines = lines_of(sight, character.id)
    others = (state.npcs.get(line.other(character.id)) for line in lines)
    tied = any(npc and npc.rank == "villain" and not npc.hidden for npc in others)
    return bool(_steps(sight, character)) and not tied


def count_as_mapped(play: Play, id: str) -> None:
    play.state.progress.map_steps_taken[id] = MOST


def unmapped(sight: Sight) -> list[Character]:
    """Who has steps to take, and is not yet going round the table."""
    idle = (c for c in sight.state.party() if c.id not in sight.state.progress.mapping)
    return [character for character in idle if has_steps_left(sight, character)]


def _enrol(play: Play, character: Character) -> None:
    play.state.progress.mapping.append(character.id)
    play.state.progress.map_steps_taken.setdefault(character.id, 0)


def join_the_map(play: Play, character: Character) -> None:
    """A new character takes their steps at once if the others have begun on theirs."""
    if play.state.progress.map_steps_taken or _villains(play):
        _enrol(play, character)


class MakeMap(Command):
    """Go round the table with everyone who has not yet taken their playbook's map steps."""

    type: Literal["make_map"] = "make_map"

    def check(self, sight: Sight) -> None:
        if not unmapped(sight):
            raise Refusal("map_made", "Nobody here has map steps left to take.")

    def run(self, play: Play) -> None:
        for character in unmapped(play):
            _enrol(play, character)
        play.say("The table makes the Relationship map.", kind="relationship")


class _MapPrompt(Prompt):
    public: ClassVar[bool] = True

    def cancel(self, play: Play) -> None:
        # It is also dropped when its character goes, and then the others carry on.
        if play.move == self.move:
            play.state.progress.mapping = []


class MapTurn(_MapPrompt):
    kind: Literal["map_turn"] = "map_turn"
    character: Id

    def involves(self) -> set[str]:
        return {self.character}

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
        }

    def options(self, sight: Sight) -> list[Option]:
        to = self._step(sight).to
        others = [
            c for c in sight.state.characters.values() if c.in_play and c.id != self.character
        ]
        npcs = [npc for npc in _mapped_npcs(sight) if npc.rank != "villain"]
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
            blanks = [one_of("who", "Who?", sight.choices(people[to])), _TIE]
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
        npc = make_npc(play, name, "major", aspect=about, on_map=True, by_player=True)
        play.say("{} joins the map: “{}”", npc, about, kind="relationship")
        self._draw(play, npc, values["aspect"])

    def _draw(self, play: Play, other: Person, aspect: str) -> None:
        character, string = play.state.characters[self.character], self._step(play).string
        line = relate(play, character, other, aspect)
        if string != "none":
            holder = character if string == "mine" else other
            set_strings(play, line, holder, line.strings[holder.id] + 1)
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
        for character in _round_the_table(play):
            count_as_mapped(play, character.id)


def _round_the_table(sight: Sight) -> list[Character]:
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
    waiting = _round_the_table(play)
    # Whoever is half way through an answer keeps the turn when a newcomer joins.
    waiting.sort(key=lambda character: asked is None or character.id != asked.to)
    due: Prompt | None = None
    if waiting:
        turn = MapTurn(to=waiting[0].id, character=waiting[0].id)
        due = turn if turn.options(play) else NameVillain()
    if asked and not (due and (due.kind, due.to) == (asked.kind, asked.to)):
        del state.prompts[asked.id]
    if due and not (asked and asked.id in state.prompts):
        # A move of its own, so that undo takes back one turn and not the whole map.
        play.ask(due).move = play.new_id("m")
    for character in map(state.characters.__getitem__, list(progress.mapping)):
        if not (character.in_play and has_steps_left(play, character)):
            count_as_mapped(play, character.id)
            progress.mapping.remove(character.id)
            if not progress.mapping:
                play.say("The Relationship map is drawn.", kind="relationship")


def faults(state: "State") -> Iterator[str]:
    turns = [prompt for prompt in state.prompts.values() if isinstance(prompt, MapTurn)]
    for turn in turns:
        character = state.characters.get(turn.character)
        book = character and content_of(state).playbooks.get(character.playbook)
        taken = state.progress.map_steps_taken.get(turn.character, 0)
        if not book or taken >= len(book.map_steps) or turn is not turns[0]:
            yield f"prompts.{turn.id}: it is not the turn of {turn.character} on the map."
