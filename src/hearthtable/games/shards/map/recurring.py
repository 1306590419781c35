"""Which NPCs return. Each joins the map once a player has drawn a line to them."""

from typing import ClassVar, Literal

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.sheet.npcs import put_on_map
from hearthtable.games.shards.sheet.people import Npc
from hearthtable.games.shards.sheet.relationships import (
    relate,
    say_of_relationship,
    set_strings,
    unrelate,
)
from hearthtable.kernel.commands import Command
from hearthtable.kernel.documents.model import Document, Id
from hearthtable.kernel.offers import Blank, Choice, Offer, one_of
from hearthtable.kernel.prompts import Option, Prompt, drop_prompts
from hearthtable.kernel.refusal import Refusal


def _nominated(sight: Sight) -> set[str]:
    return {p.npc for p in sight.state.prompts.values() if isinstance(p, RecurringLine)}


def _candidates(sight: Sight) -> list[Choice]:
    """The survivors whom the players have met, those with a provisional line first."""
    state, nominated = sight.state, _nominated(sight)
    tied = {
        end
        for r in state.relationships.values()
        if r.provisional and not state.characters.keys().isdisjoint(r.strings)
        for end in r.strings
    }
    npcs = [
        npc
        for npc in reversed(state.npcs.values())
        if not (npc.on_map or npc.hidden or npc.fate == "dead" or npc.id in nominated)
    ]
    npcs.sort(key=lambda npc: npc.id not in tied)
    return [Choice(n.id, n.name, "has a provisional line" if n.id in tied else "") for n in npcs]


def _drawer(sight: Sight) -> Blank:
    return one_of("character", "Who draws the line?", sight.choices(sight.state.party()))


def _talking(sight: Sight) -> bool:
    return any(isinstance(prompt, RecurringNpcs) for prompt in sight.state.prompts.values())


def _drop_provisional_lines(play: Play) -> None:
    """They last while the adventure and its talk do, or while their NPC waits for a line."""
    if _talking(play) or not play.state.progress.between_adventures:
        return
    nominated = _nominated(play)
    for relationship in list(play.state.relationships.values()):
        ends = [play.state.person(id) for id in relationship.strings]
        leaving = any(isinstance(e, Npc) and not e.on_map and e.id not in nominated for e in ends)
        if relationship.provisional and leaving:
            say_of_relationship(play, relationship, "{} and {} drift apart.", *ends)
            unrelate(play, relationship)


class _Talk(Prompt):
    stands_alone = True

    def skip(self, play: Play) -> None:
        _drop_provisional_lines(play)

    def cancel(self, play: Play) -> None:
        _drop_provisional_lines(play)


class RecurringNpcs(_Talk):
    kind: Literal["recurring_npcs"] = "recurring_npcs"
    public: ClassVar[bool] = True

    def title(self, sight: Sight) -> str:
        return "Does anyone from this adventure return?"

    def card(self, sight: Sight) -> Document:
        return {"candidates": _candidates(sight)}

    def options(self, sight: Sight) -> list[Option]:
        npc = one_of("npc", "Who returns?", _candidates(sight))
        drawer = _drawer(sight)
        lapsing = "Provisional lines to the rest lapse"
        options = [Option("done", "Nobody else", lambda play, _: self.skip(play), lapsing)]
        if npc.choices and drawer.choices:
            label, blanks = "Add someone to the map", [npc, drawer]
            add = Option("add", label, self._add, blanks=blanks, style="primary", closes=False)
            options.insert(0, add)
        return options

    def _add(self, play: Play, values: Document) -> None:
        who = values["character"]
        play.ask_apart(RecurringLine(to=who, character=who, npc=values["npc"]))


class RecurringLine(_Talk):
    kind: Literal["recurring_line"] = "recurring_line"
    character: Id
    npc: Id

    def involves(self) -> set[str]:
        return {self.character, self.npc}

    def title(self, sight: Sight) -> str:
        people = map(sight.state.person, (self.npc, self.character))
        return sight.tell("{} will be back. What are they to {}?", *people)

    def options(self, sight: Sight) -> list[Option]:
        blank = Blank("aspect", "The Relationship’s Aspect")
        return [Option("draw", "Draw the line", self._draw, blanks=[blank], style="primary")]

    def _draw(self, play: Play, values: Document) -> None:
        npc = play.state.npcs[self.npc]
        put_on_map(play, npc)
        play.say_of(npc, "{} joins the map as a recurring character.", npc, kind="relationship")
        character = play.state.characters[self.character]
        tie = relate(play, character, npc, values["aspect"])
        if strings := rulings_of(play).recurring_strings:
            set_strings(play, tie, character, tie.strings[character.id] + strings)
        _drop_provisional_lines(play)

    def cancel(self, play: Play) -> None:
        """If its character has gone, the NPC is not lost with them: someone else can be asked."""
        character, npc = play.state.characters[self.character], play.state.npcs[self.npc]
        if character.taking_part:
            super().cancel(play)
            return
        play.say_of(npc, "{} is not here to draw the line to {}.", character, npc)
        if play.state.progress.between_adventures and not _talking(play):
            open_recurring(play)


class NominateNpc(Command):
    """Ask a player character for the line that puts an NPC on the map, at any time."""

    type: Literal["nominate_npc"] = "nominate_npc"
    npc: Id
    character: Id

    def check(self, sight: Sight) -> None:
        npc = sight.find(sight.state.npcs, self.npc, "NPC")
        if npc.on_map or npc.id in _nominated(sight):
            raise Refusal("no_change", f"{npc.name} is on the map, or waiting for a line.")
        if npc.hidden:
            raise Refusal("hidden", f"Nobody can draw a line to {npc.name} before you reveal them.")

    def run(self, play: Play) -> None:
        character = play.find(play.state.characters, self.character, "character")
        character.require_taking_part()
        npc = play.state.npcs[self.npc]
        play.say("{} is asked for a line to {}.", character, npc, kind="move")
        play.ask(RecurringLine(to=character.id, character=character.id, npc=npc.id))


def nominate_offer(sight: Sight, npc: Npc) -> Offer | None:
    hint = "They join it once that player has said what is between them."
    return sight.offer("Put on the map", NominateNpc, _drawer(sight), hint=hint, npc=npc.id)


def open_recurring(play: Play) -> None:
    if _candidates(play) and play.state.party():
        play.ask_apart(RecurringNpcs())
    _drop_provisional_lines(play)


def close_recurring(play: Play) -> None:
    """The next adventure's provisional lines must not be swept away by this one's talk."""
    drop_prompts(play, lambda prompt: isinstance(prompt, _Talk))
