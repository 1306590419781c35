"""Keep Your Ear To The Ground."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight, State
from hearthtable.games.shards.content import Content, content_of
from hearthtable.games.shards.content.effects import Change, Questions, When
from hearthtable.games.shards.content.words import DOES_NOT_FIT
from hearthtable.games.shards.moves.move import FollowUp, Move
from hearthtable.games.shards.moves.result import Result
from hearthtable.games.shards.sheet.boons import UNTIL, give_boon
from hearthtable.games.shards.sheet.circumstances import require_able
from hearthtable.games.shards.sheet.features import adjustment, effects_of
from hearthtable.games.shards.sheet.limits import capped
from hearthtable.games.shards.sheet.people import Boon, Character
from hearthtable.kernel.commands import CharacterCommand
from hearthtable.kernel.documents.model import Document, Id
from hearthtable.kernel.events import counted
from hearthtable.kernel.offers import Blank, Offer, offered
from hearthtable.kernel.prompts import Option, Prompt
from hearthtable.kernel.refusal import Refusal

# Where a question has this, the player fills it in.
GAP = "…"


class Asking(FollowUp):
    kind: Literal["asking"] = "asking"
    to: Id
    left: int = Field(ge=1, le=99)
    may_hold: bool = False

    stands_alone = True
    ends_with_adventure = True

    def title(self, sight: Sight) -> str:
        return f"{sight.state.characters[self.to].name} may ask {counted(self.left, 'question')}."

    def options(self, sight: Sight) -> list[Option]:
        content = content_of(sight.state)
        own = effects_of(content, sight.state.characters[self.to], Questions)
        questions = [
            *content.rules.questions,
            *(q for owned in own for q in owned.effect.questions),
        ]
        options = [
            Option(
                f"ask_{place}",
                question,
                partial(self._ask, question),
                blanks=[Blank("gap", "Fill the gap", "name")] if GAP in question else [],
            )
            for place, question in enumerate(questions, 1)
        ]
        if self.may_hold:
            options.append(Option("hold", "Hold one for later", self._hold, "Until Adventure End"))
        return [*options, Option("done", "No more questions", lambda play, _: None)]

    def _ask(self, question: str, play: Play, values: Document) -> None:
        question = question.replace(GAP, values.get("gap", ""), 1)
        play.say("{} asks: {}", play.state.characters[self.to], question, kind="move")
        play.ask(Reply(character=self.to, question=question))
        self._go_on(play, self.may_hold)

    def _hold(self, play: Play, _: Document) -> None:
        character = play.state.characters[self.to]
        character.held_questions = capped(
            play, character, character.held_questions + 1, "questions"
        )
        play.say("{} holds a question for later.", character)
        self._go_on(play, may_hold=False)

    def _go_on(self, play: Play, may_hold: bool) -> None:
        if self.left > 1:
            play.ask(Asking(to=self.to, left=self.left - 1, may_hold=may_hold))


class Reply(Prompt):
    kind: Literal["reply"] = "reply"
    character: Id
    question: str

    stands_alone = True

    def involves(self) -> set[str]:
        return {self.character}

    def faults(self, state: State) -> Iterator[str]:
        if self.character not in state.characters:
            yield DOES_NOT_FIT

    def title(self, sight: Sight) -> str:
        return f"{sight.state.characters[self.character].name} asks: {self.question}"

    def options(self, sight: Sight) -> list[Option]:
        blank = Blank("text", "Your answer", "text")
        return [
            Option("reply", "Answer", self._reply, blanks=[blank], style="primary"),
            Option("aloud", "I’ve answered aloud", lambda play, _: None),
        ]

    def _reply(self, play: Play, values: Document) -> None:
        play.say("{}\n{}", self.question, values["text"], kind="answer")


class AskHeldQuestion(CharacterCommand):
    """Ask a question that was held from Keep Your Ear To The Ground."""

    type: Literal["ask_held_question"] = "ask_held_question"

    def check(self, sight: Sight) -> None:
        character = sight.state.characters[self.character]
        require_able(sight, character)
        if not character.held_questions:
            raise Refusal("no_hold", f"{character.name} holds no question.")

    def run(self, play: Play) -> None:
        character = play.state.characters[self.character]
        character.held_questions -= 1
        play.say("{} takes up a held question.", character)
        play.ask(Asking(to=self.character, left=1, may_hold=True))


class KeepYourEarToTheGround(Move):
    does = "keeps an ear to the ground"
    prompts = (Asking, Reply)
    commands = (AskHeldQuestion,)

    def endings(self, sight: Sight, roll: Result) -> list[Option]:
        content, character = content_of(sight.state), sight.state.characters[roll.to]
        numbers, full = content.numbers, roll.tier(sight) == "full"
        count = numbers.full_questions if full else numbers.partial_questions
        count = min(max(count + adjustment(content, character, "questions"), 1), 99)
        steps = min(
            max(numbers.insight_steps + adjustment(content, character, "insight_steps"), 0), 5
        )

        def accept(play: Play, _: Document) -> None:
            when = When(declared="I act on the answers")
            change = Change(stat_steps=steps)
            insight = Boon(
                key="insight",
                name="Insight",
                change=change,
                when=when,
                until=content.own.rulings.insight_lasts,
            )
            give_boon(play, play.state.characters[roll.to], insight)
            play.ask(Asking(to=roll.to, left=count, may_hold=full))

        hint = "Your Stat is stepped up when you act on the answers"
        return [Option("accept", f"Ask {counted(count, 'question')}", accept, hint)]

    def offers(self, sight: Sight, character: Character) -> list[Offer]:
        return offered(
            sight.offer("Ask your held question", AskHeldQuestion, character=character.id)
        )

    def figures(self, content: Content) -> str:
        n, lasts = content.numbers, UNTIL[content.own.rulings.insight_lasts]
        return (
            f"The answers are worth {counted(n.insight_steps, 'step')}, {lasts}. Ask "
            f"{counted(n.partial_questions, 'question')}, or {n.full_questions} on a full success."
        )

    def questions(self, content: Content) -> Sequence[str]:
        return content.rules.questions


MOVE = KeepYourEarToTheGround("ear")
