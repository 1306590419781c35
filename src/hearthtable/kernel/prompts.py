"""Open questions. Each is a prompt in the state, so it outlasts a restart."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, TypedDict

from pydantic import Field, JsonValue

from hearthtable.kernel.commands import Command, Rolling, SeatCommand
from hearthtable.kernel.documents.model import Document, Id, Model
from hearthtable.kernel.offers import Blank, Offer, Style, offered
from hearthtable.kernel.play import Play
from hearthtable.kernel.refusal import Forbidden, Malformed, Refusal
from hearthtable.kernel.sight import Sight


class Payoff(TypedDict):
    """The number that an answer comes to, such as 9 "dealt", to compare answers by."""

    number: int
    word: str


@dataclass(slots=True)
class Option:
    """A legal answer together with what it does, so that the two cannot disagree."""

    id: str
    label: str
    # Gets the checked values of the blanks, by name.
    run: Callable[[Play[Any], Document], object]
    hint: str = ""
    blanks: Sequence[Blank] = ()
    style: Style = "plain"
    rolls: bool = False
    # False for an answer that changes the card and leaves it open.
    closes: bool = True
    group: str = ""
    payoff: Payoff | None = None


class Prompt(Model):
    kind: str
    id: str = ""
    # Its undo group.
    move: str = ""
    # The character whose player is asked; None asks the GM.
    to: Id | None = None

    # Whether those who are not asked see the title and card, or only who is being waited for.
    public: ClassVar[bool] = False
    # It is one of several that a move asks side by side, so cancelling it leaves the others.
    stands_alone: ClassVar[bool] = False
    # It asks what to make of its move's roll, whose moment stays up until it is answered.
    holds_roll: ClassVar[bool] = False

    def concerns(self, sight: Sight[Any]) -> bool:
        """False for a viewer who must not even know that the question is open."""
        return True

    def title(self, sight: Sight[Any]) -> str:
        raise NotImplementedError

    def options(self, sight: Sight[Any]) -> list[Option]:
        """The answers that are legal in the current state. Never empty."""
        raise NotImplementedError

    def card(self, sight: Sight[Any]) -> Document:
        """What the game's template shows above the answers, for this viewer."""
        return {}

    def extras(self, sight: Sight[Any]) -> list[Offer]:
        """Other commands that belong on the card, also for those not asked, such as helping."""
        return []

    def involves(self) -> set[str]:
        """The people without whom this question makes no sense. It is dropped with them."""
        return {self.to} if self.to else set()

    def faults(self, state: Any) -> Iterator[str]:
        """What is wrong with it in an imported state. Everyone whom it involves exists."""
        return iter(())

    def skip(self, play: Play[Any]) -> None:
        """Carry the move on without an answer."""

    def cancel(self, play: Play[Any]) -> None:
        """Tidy up when the whole move is dropped."""


def find_prompt(sight: Sight[Any], id: str) -> Prompt:
    prompt: Prompt | None = sight.state.prompts.get(id)
    if prompt is None:
        raise Refusal("stale_prompt", "That question is no longer open.")
    return prompt


class Answer(SeatCommand, Rolling):
    """Answer an open question with one of the choices that the view lists for it."""

    type: Literal["answer"] = "answer"
    prompt: Id
    choice: Id
    values: dict[Id, JsonValue] = Field(default_factory=dict, max_length=100)

    def authorise(self, sight: Sight[Any]) -> None:
        if not sight.controls(find_prompt(sight, self.prompt).to):
            raise Forbidden("not_yours", "That question is for someone else.")

    def run(self, play: Play[Any]) -> None:
        prompt = find_prompt(play, self.prompt)
        option = next((o for o in prompt.options(play) if o.id == self.choice), None)
        if option is None:
            raise Refusal("illegal_choice", "That is not one of the answers open now.")
        values = {blank.name: blank.read(self.values.get(blank.name)) for blank in option.blanks}
        if unknown := self.values.keys() - values.keys():
            raise Malformed("bad_value", f"This answer has no blank named {min(unknown)}.")
        play.undo_group = prompt.move
        if option.closes:
            del play.state.prompts[prompt.id]
        option.run(play, values)


class SkipPrompt(Command):
    """Pass over an open question, and let its move go on."""

    type: Literal["skip_prompt"] = "skip_prompt"
    prompt: Id

    def run(self, play: Play[Any]) -> None:
        prompt = find_prompt(play, self.prompt)
        play.undo_group = prompt.move
        del play.state.prompts[prompt.id]
        play.say("The {} skips a question.", play.game.gm_title)
        prompt.skip(play)


class CancelMove(Command):
    """Drop an open question and the rest of its move. What has already happened stands."""

    type: Literal["cancel_move"] = "cancel_move"
    prompt: Id

    def run(self, play: Play[Any]) -> None:
        cancelled = find_prompt(play, self.prompt)
        play.undo_group = cancelled.move
        what = "a question" if cancelled.stands_alone else "the rest of a move"
        prompts = play.state.prompts.values()
        going = {p.id: p for p in prompts if p is cancelled or _falls_with(p, cancelled)}
        # The lab's record leaves out a roll that was cancelled before it was accepted.
        dropped: list[JsonValue] = [
            [p.kind, who]
            for p in going.values()
            for who in ([p.to] if p.to else sorted(p.involves()))
        ]
        facts = {"dropped": dropped}
        play.say("The {} cancels {}.", play.game.gm_title, what, kind="cancel", facts=facts)
        drop_prompts(play, lambda prompt: prompt.id in going)


def _falls_with(prompt: Prompt, cancelled: Prompt) -> bool:
    return prompt.move == cancelled.move and not (prompt.stands_alone or cancelled.stands_alone)


def drop_prompts(play: Play[Any], unwanted: Callable[[Prompt], bool]) -> None:
    for prompt in list(play.state.prompts.values()):
        if unwanted(prompt) and play.state.prompts.pop(prompt.id, None):
            prompt.cancel(play)


class PromptView(TypedDict):
    id: str
    # "waiting" for a viewer who may know only who is being waited for.
    kind: str
    mine: bool
    waiting_for: str
    # The seat of the player who is asked, if one is.
    player: str | None
    title: str
    # The game's own, for its template `cards/KIND.html`.
    card: Document
    answers: list[Offer]
    # By the `choice` of the answers that have one.
    payoffs: dict[str, Payoff]
    extras: list[Offer]
    overrides: list[Offer]


def prompts_section(sight: Sight[Any]) -> list[PromptView]:
    """Every open question, with those for this viewer first."""
    views = [_prompt_view(sight, p) for p in sight.state.prompts.values() if p.concerns(sight)]
    return sorted(views, key=lambda view: not view["mine"])


def asked_section(sight: Sight[Any]) -> bool:
    """Whether the table waits for this viewer, for the pages that do not show the questions."""
    prompts = sight.state.prompts.values()
    mine = any(sight.answers_for(p.to) and p.concerns(sight) for p in prompts)
    return mine or sight.game.asks(sight)


def _prompt_view(sight: Sight[Any], prompt: Prompt) -> PromptView:
    state = sight.state
    asked = sight.controls(prompt.to)
    shown = asked or prompt.public
    who = state.characters[prompt.to].name if prompt.to else f"the {sight.game.gm_title}"
    options = prompt.options(sight) if asked and not state.aside.paused else []
    cancel = "Cancel the question" if prompt.stands_alone else "Cancel the move"
    return {
        "id": prompt.id,
        "kind": prompt.kind if shown else "waiting",
        "mine": sight.answers_for(prompt.to),
        "waiting_for": who,
        "player": sight.seat_playing(prompt.to),
        "title": prompt.title(sight) if shown else "",
        "card": prompt.card(sight) if shown else {},
        "answers": [_answer(prompt, option) for option in options],
        "payoffs": {option.id: option.payoff for option in options if option.payoff},
        "extras": prompt.extras(sight) if shown else [],
        "overrides": offered(
            sight.offer("Skip", SkipPrompt, prompt=prompt.id),
            sight.offer(cancel, CancelMove, prompt=prompt.id),
        ),
    }


def _answer(prompt: Prompt, option: Option) -> Offer:
    return Offer(
        option.label,
        {"type": "answer", "prompt": prompt.id, "choice": option.id},
        [replace(blank, name=f"values.{blank.name}") for blank in option.blanks],
        option.hint,
        option.style,
        option.rolls,
        group=option.group,
    )
