"""One command being carried out: a private copy of the state, the dice, and the log so far."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, LiteralString, TypeVar

from pydantic import JsonValue

from hearthtable.kernel.dice.faces import Dice, TypedDice
from hearthtable.kernel.documents.copies import as_they_stand
from hearthtable.kernel.events import Event, Outcome, ShownDie, Wording, people_among, tell
from hearthtable.kernel.sight import Sight
from hearthtable.kernel.state import PEOPLE, Character, Person, S

if TYPE_CHECKING:
    from hearthtable.kernel.commands import Command
    from hearthtable.kernel.prompts import Prompt

Asked = TypeVar("Asked", bound="Prompt")


@dataclass
class Play(Sight[S]):
    dice: Dice
    typed: TypedDice | None = None
    events: list[Event] = field(default_factory=list)
    # Commands that share it are undone together, and an answer joins that of its prompt.
    # Stored data and the API call it `move`.
    undo_group: str = ""
    # The one made for this command, which no earlier step can be in.
    own_group: str = field(init=False)
    rolled: bool = False
    # Set by a rule that shows a player something hidden, which they cannot then take back.
    revealed: bool = False
    # Ids made by this command, which the API's reply lists.
    made: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.own_group = "" if self.undo_group else self._next("m")
        self.undo_group = self.undo_group or self.own_group

    def _next(self, prefix: str) -> str:
        self.state.aside.serial += 1
        return f"{prefix}{self.state.aside.serial}"

    def new_id(self, prefix: str) -> str:
        self.made.append(self._next(prefix))
        return self.made[-1]

    @property
    def physical(self) -> bool:
        return self.typed is not None

    def roll(self, sides: int, label: str = "") -> int:
        """A die of the sender's own, which they may have rolled on the real table."""
        self.rolled = True
        return (self.typed or self.dice).roll(sides, label)

    def roll_for_table(self, sides: int) -> int:
        """A die that is not the sender's to type in, such as the foe's answer to their roll."""
        self.rolled = True
        return self.dice.roll(sides)

    def do(self, command: "Command") -> None:
        command.admit(self)
        command.run(self)

    def finds(self, question: Callable[[Sight[S]], object]) -> bool:
        """Whether a question that changes nothing finds anything. It copies nobody to ask."""
        state = self.state
        people = state.characters, state.npcs
        vars(state).update(zip(PEOPLE, map(as_they_stand, people), strict=True))
        try:
            return bool(question(self))
        finally:
            vars(state).update(zip(PEOPLE, people, strict=True))

    def ask(self, prompt: Asked) -> Asked:
        prompt.id = self.new_id("q")
        prompt.move = self.undo_group
        self.state.prompts[prompt.id] = prompt
        return prompt

    def ask_apart(self, prompt: "Prompt") -> None:
        """Ask a question whose answer can be undone without undoing what led to it."""
        self.ask(prompt).move = self.new_id("m")

    def say(
        self,
        template: LiteralString,
        *parts: object,
        kind: str = "change",
        dice: Sequence[ShownDie] = (),
        secret_dice: Sequence[ShownDie] = (),
        outcome: Outcome | None = None,
        physical: bool | None = None,
        facts: Mapping[str, JsonValue] | None = None,
    ) -> Event:
        """Log for everyone. Pass people themselves as parts, so that hidden ones are masked."""

        def wording(gm: bool, shown: list[ShownDie]) -> Wording:
            typed = bool(shown) and (self.physical if physical is None else physical)
            text, people = tell(gm, template, *parts), people_among(gm, parts)
            return Wording(text=text, dice=shown, outcome=outcome, physical=typed, people=people)

        event = Event(
            kind=kind,
            gm=wording(True, [*dice, *secret_dice]),
            players=wording(False, [*dice]),
            about=list(dict.fromkeys(p.id for p in parts if isinstance(p, Character))),
            facts=dict(facts or {}),
        )
        self.events.append(event)
        return event

    def whisper(
        self,
        template: LiteralString,
        *parts: object,
        kind: str = "change",
        dice: Sequence[ShownDie] = (),
    ) -> Event:
        """Log for the GM alone."""
        event = self.say(template, *parts, kind=kind, dice=dice)
        event.players = None
        return event

    def say_of(
        self, person: Person, template: LiteralString, *parts: object, kind: str = "change"
    ) -> Event:
        """Log news that players get only if they know of this person at all."""
        log = self.whisper if person.is_hidden else self.say
        return log(template, *parts, kind=kind)
