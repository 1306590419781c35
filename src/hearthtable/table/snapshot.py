"""A campaign at one version. It is never changed, so any number of viewers can share it."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar, get_args

from pydantic import ValidationError

from hearthtable.games import all_games
from hearthtable.kernel.commands import Command
from hearthtable.kernel.decide import Decision, decide
from hearthtable.kernel.dice.faces import Dice
from hearthtable.kernel.documents.encoding import encoded
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.documents.slices import in_slices, read_in_slices
from hearthtable.kernel.game import Game
from hearthtable.kernel.refusal import Missing, Unrecognised
from hearthtable.kernel.sight import Sight
from hearthtable.kernel.state import Actor, AnyState, Role
from hearthtable.store.failures import Damaged
from hearthtable.store.records import Campaign, Change, Entry, Knock, Seat, Step, Stored
from hearthtable.store.store import RECENT
from hearthtable.store.upkeep import newer_data
from hearthtable.table.formats import newest_format
from hearthtable.table.notebook.index import Notebook
from hearthtable.table.seats.tokens import digest

# Characters of state. A campaign of the usual size is a fraction of this.
LARGE = 64 * 1024
# Seconds for which a table may lately have kept the other tables waiting.
PATIENCE = 0.03
# What the most tangled Markdown takes to draw, in seconds a character.
TANGLED = 5e-6

T = TypeVar("T")


@dataclass
class Effort:
    """Processor time spent on a campaign's rules and updates. Half is forgotten at each version."""

    seconds: float = 0

    def on(self, work: Callable[[], T]) -> T:
        began = time.thread_time()
        try:
            return work()
        finally:
            self.seconds += time.thread_time() - began


@dataclass(frozen=True)
class Snapshot:
    campaign: Campaign
    game: Game[Any]
    document: Document
    state: AnyState
    seats: Sequence[Seat]
    recent: Sequence[Entry]
    tail: Sequence[Step]
    # Until its state has been written, a campaign may be of any size or cost.
    large: bool = True
    effort: Effort = field(default_factory=Effort, compare=False)
    notebook: Notebook = field(default_factory=Notebook)
    knocks: Sequence[Knock] = ()

    @classmethod
    def of(cls, stored: Stored, known: Notebook | None = None) -> "Snapshot":
        """`known` is the notebook whose mark the store was given."""
        game = all_games().get(stored.campaign.game)
        if stored.campaign.format > newest_format():
            raise newer_data()
        roles = [seat.role for seat in stored.seats]
        # Only damage keeps a campaign from being upgraded at start.
        behind = stored.campaign.format < newest_format()
        if game is None or behind or roles.count("gm") != 1 or set(roles) - set(get_args(Role)):
            raise Damaged
        try:
            state = read_in_slices(game.state_type, stored.state)
        except ValidationError as error:
            raise Damaged from error
        if known is None or stored.pages is not None:
            known = Notebook.of(stored.pages or (), stored.pages_mark)
        return cls(
            stored.campaign,
            game,
            stored.state,
            state,
            stored.seats,
            stored.recent,
            stored.tail,
            notebook=known,
            knocks=stored.knocks,
        )

    def after(
        self, change: Change, decision: Decision[AnyState] | None, tail: Sequence[Step]
    ) -> "Snapshot":
        recent = [replace(e, undone=True) if e.version in change.undoes else e for e in self.recent]
        # A long note is quick to write, and its drawing is still to come.
        longest = max((len(entry.event.gm.text) for entry in change.entries), default=0)
        return Snapshot(
            change.campaign,
            self.game,
            decision.document if decision else self.document,
            decision.state if decision else self.state,
            self.seats if change.seats is None else change.seats,
            [*recent, *change.entries][-RECENT:],
            tail,
            self.large if change.state is None else len(change.state) > LARGE,
            Effort(max(self.effort.seconds / 2, longest * TANGLED)),
            self.notebook.after(change),
            self.knocks if change.knocks is None else change.knocks,
        )

    def unless_deleted(self) -> "Snapshot":
        if self.campaign.status == "deleted":
            raise Missing(
                "deleted", "This campaign was deleted. Its GM or the host can bring it back."
            )
        return self

    @property
    def last_number(self) -> int:
        return self.recent[-1].number if self.recent else 0

    @property
    def slow(self) -> bool:
        """Whether its work belongs in a thread, where it cannot hold up other tables."""
        return self.large or self.effort.seconds >= PATIENCE

    def encode(self, value: object) -> bytes:
        return in_slices(value) if self.large else encoded(value)

    @cached_property
    def players(self) -> Mapping[str, str]:
        return {seat.id: seat.name for seat in self.seats if seat.role == "player"}

    @cached_property
    def gm(self) -> Seat:
        return next(seat for seat in self.seats if seat.role == "gm")

    def seat(self, id: str) -> Seat:
        for seat in self.seats:
            if seat.id == id:
                return seat
        raise Missing("not_found", "There is no such seat at this table.")

    def seat_of(self, token: str) -> Seat:
        hashed = digest(token)
        for seat in self.seats:
            if seat.token_hash == hashed:
                return seat
        raise Unrecognised("bad_token", "That link does not open this table, or no longer does.")

    def sight(self, actor: Actor, focus: str = "") -> Sight[Any]:
        return Sight(self.game, self.state, actor, self.players, focus=focus, gm_seat=self.gm.id)

    def decide(self, actor: Actor, command: Command, dice: Dice) -> Decision[AnyState]:
        return decide(
            self.game,
            self.document,
            actor,
            command,
            dice,
            self.players,
            self.state,
            self.gm.id,
            self.large,
        )
