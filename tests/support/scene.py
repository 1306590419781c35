"""A campaign in memory, for writing a rule's test as a short scene with scripted dice."""

import dataclasses

import pytest
from pydantic_core import to_json

from hearthtable.kernel.decide import decide, faults, first_state
from hearthtable.kernel.dice.faces import RandomDice, TypedDice
from hearthtable.kernel.offers import Offer
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.sight import Sight
from hearthtable.kernel.state import Actor

GM = Actor("gm", "GM", "gm")
ONE = Actor("one", "Player one", "player")
TWO = Actor("two", "Player two", "player")
THREE = Actor("three", "Player three", "player")
SCREEN = Actor("screen", "Shared screen", "screen")
SEATS = {actor.seat: actor.name for actor in (ONE, TWO, THREE)}
PLAIN = {str, int, float, bool, type(None)}


def offers_in(view):
    """Every offer anywhere in a view, in order."""
    ahead = [view]
    while ahead:
        part = ahead.pop()
        if type(part) in PLAIN:
            continue
        if isinstance(part, Offer):
            yield part
        elif isinstance(part, dict):
            ahead += reversed(part.values())
        elif isinstance(part, list | tuple):
            ahead += reversed(part)
        elif dataclasses.is_dataclass(part):
            ahead += [getattr(part, field.name) for field in reversed(dataclasses.fields(part))]


class MemoryTable:
    def __init__(self, game, fill=None, seed=0):
        self.game = game
        self.events = []
        self._keep(first_state(game, GM, RandomDice(seed), fill))

    def _keep(self, decision):
        assert list(faults(self.game, decision.state)) == []
        self.last = decision
        self.state, self.document = decision.state, decision.document
        self.events += decision.events
        return decision

    def send(self, actor, body, dice):
        return self.run(actor, self.game.parse(body), dice)

    def run(self, actor, command, dice):
        decision = decide(self.game, self.document, actor, command, dice, SEATS, gm_seat=GM.seat)
        return self._keep(decision)

    def do(self, actor, type, /, dice=(), **fields):
        """Send a command. It must roll exactly the scripted `dice`."""
        script = TypedDice(dice)
        decision = self.send(actor, {"type": type, **fields}, script)
        assert not script.left, f"scripted dice were not rolled: {list(script.left)}"
        return decision

    def refused(self, actor, type, /, dice=(), **fields):
        """The code with which a command is refused."""
        with pytest.raises(Refusal) as refusal:
            self.do(actor, type, dice=dice, **fields)
        return refusal.value.code

    def prompt(self, kind=None):
        """The one open question, or the one of that kind."""
        (prompt,) = (p for p in self.state.prompts.values() if kind in (None, p.kind))
        return prompt

    def choices(self, actor, kind=None):
        return [option.id for option in self.prompt(kind).options(self.sight(actor))]

    def answer(self, actor, choice, /, dice=(), kind=None, **values):
        id = self.prompt(kind).id
        return self.do(actor, "answer", dice=dice, prompt=id, choice=choice, values=values)

    def arrange(self, change):
        """Set the scene by changing the state directly."""
        change(self.state)
        self.document = self.state.model_dump(mode="json")
        self.state = self.game.state_type.model_validate(self.document)

    def sight(self, actor, focus=""):
        return Sight(self.game, self.state, actor, SEATS, focus=focus, gm_seat=GM.seat)

    def view(self, actor, focus=""):
        sight = self.sight(actor, focus)
        return {name: build(sight) for name, build in self.game.sections.items()}

    def known_to(self, actor):
        """Every byte of the view and the log that this player gets."""
        log = [e.players for e in self.events if actor.seat in (e.readers or [actor.seat])]
        views = [self.view(actor, focus) for focus in ["", *self.state.npcs]]
        return to_json([views, log]).decode()
