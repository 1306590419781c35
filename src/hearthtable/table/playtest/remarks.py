"""“This confused me”, and a session's three questions. Each is for its writer and the GM."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Annotated, Literal

from pydantic import Field
from pydantic_core import to_json

from hearthtable.kernel.documents.model import SHORT_TEXT_LIMIT, Document, Id, Model, OptionalText
from hearthtable.kernel.events import Event
from hearthtable.kernel.refusal import Forbidden, Missing, Refusal
from hearthtable.kernel.state import Actor
from hearthtable.kernel.studies.study import Bench, LoggedRoll
from hearthtable.store import reading
from hearthtable.store.rolls import rolls
from hearthtable.store.store import Store
from hearthtable.table import limits
from hearthtable.table.effect import Effect, TableCommand
from hearthtable.table.log.paging import REACH
from hearthtable.table.log.story import Episode, episodes, story_lines
from hearthtable.table.notebook.summaries import require_played
from hearthtable.table.playtest.nameless import Nameless
from hearthtable.table.playtest.records import (
    Question,
    Remark,
    RuleName,
    Told,
    filed,
    find,
    to_file,
)
from hearthtable.table.playtest.rules import rule_at, rules_of
from hearthtable.table.seats.tokens import digest
from hearthtable.table.snapshot import Snapshot

QUESTIONS: Mapping[Question, str] = {
    "fun": "Which rule was the most fun?",
    "friction": "Which rule got in the way?",
    "change": "What one thing would you change?",
}

LAST_LINE = 2**30

Comment = Annotated[OptionalText, Field(max_length=SHORT_TEXT_LIMIT)]


def played_now(snapshot: Snapshot) -> str:
    playtesting = snapshot.game.playtesting
    return playtesting.played(snapshot.state) or playtesting.original


def logged_rolls(store: Store, snapshot: Snapshot) -> list[LoggedRoll]:
    return [LoggedRoll(*row) for row in rolls(store, snapshot.campaign.id, snapshot.gm.actor)]


def _played_in(snapshot: Snapshot, logged: Sequence[LoggedRoll]) -> str:
    """The version under which the last of these was rolled. The rules may have changed since."""
    playtesting = snapshot.game.playtesting
    rolled = [*playtesting.rolled(Bench(snapshot.state, logged))]
    return (rolled[-1].version or playtesting.original) if rolled else played_now(snapshot)


def result_at(store: Store, at: Snapshot, actor: Actor, line: int) -> tuple[Episode, list[Event]]:
    """The episode that has this line, as this seat reads it, and the events that it is made of."""
    id = at.campaign.id
    entries = reading.find(store, id, actor, 1, reading.numbered([line]))
    if not entries:
        raise Missing("not_found", "There is no such line in the log.")
    if move := entries[0].move:
        near = reading.after(line - REACH), reading.before(line + REACH)
        entries = reading.find(store, id, actor, 2 * REACH, reading.in_move(move), *near)
    for episode in episodes(story_lines(at.state, actor, entries)):
        if line in (numbers := {each["number"] for each in episode.lines}):
            return episode, [entry.event for entry in entries if entry.number in numbers]
    raise Missing("not_found", "There is no such line in the log.")


def _dice_alone(episode: Episode) -> str:
    """Such as “Miss, 7 (d6: 2; d8: 5)”. The log's own words would tell the story."""
    tale, dice = episode.headline["tale"], episode.headline["dice"]
    came_to = [tale["outcome"] and tale["outcome"]["word"], tale["total"]]
    thrown = "; ".join(
        f"d{sides}: {', '.join(str(die['face']) for die in same)}"
        for sides, same in groupby(dice[:100], lambda die: die["sides"])
    )
    said = ", ".join(str(part) for part in came_to if part is not None)
    return f"{said} ({thrown})" if said and thrown else said or thrown


def _rule_named(snapshot: Snapshot, actor: Actor, anchor: str | None) -> RuleName | None:
    if anchor is None:
        return None
    if rule := rule_at(rules_of(snapshot, actor), anchor):
        return rule.name
    raise Missing("not_found", "This table’s rules have no such passage.")


def _remark(snapshot: Snapshot, actor: Actor, told: Told) -> Remark:
    return Remark(
        id=told.id,
        number=snapshot.campaign.version + 1,
        seat=actor.seat,
        writer=actor.name,
        text=told.text,
        told=told.model_copy(update={"text": Nameless(snapshot)(told.text)}),
    )


def _id(snapshot: Snapshot, actor: Actor, *what: object) -> str:
    """The same remark, made twice, is one. Copies of a campaign have the same seats."""
    return digest(snapshot.campaign.id, actor.seat, *map(str, what))[:16]


def _filing(held: Sequence[Remark], actor: Actor, *new: Remark) -> list[Document]:
    own = [remark for remark in (*held, *new) if remark.seat == actor.seat]
    most, size = limits.MOST_REMARKS_EACH, limits.REMARKS_LIMIT_EACH
    if new and (len(own) > most or len(to_json(own)) > size):
        raise Refusal(
            "past_limit",
            f"One seat can leave {most} remarks, of {size // 1024} KB in all. "
            "Take some back first.",
        )
    return to_file(held, *new)


class Confused(TableCommand):
    """Say that a rule or a result was confusing. The remark is `made[0]`."""

    type: Literal["confused"] = "confused"
    rule: Id | None = Field(None, description="A chapter or passage, such as `moves.strike`.")
    line: int | None = Field(
        None, ge=1, le=LAST_LINE, description="A line of the result in the log."
    )
    text: Comment = ""

    gm_only = False

    def effect(self, snapshot: Snapshot, actor: Actor, store: Store) -> Effect:
        rule, session = _rule_named(snapshot, actor, self.rule), snapshot.state.session
        result, version = "", played_now(snapshot)
        if self.line:
            episode, events = result_at(store, snapshot, actor, self.line)
            result, session = _dice_alone(episode), episode.headline["session"]
            version = _played_in(snapshot, [LoggedRoll(session, False, e.facts) for e in events])
        if not (rule or result or self.text):
            raise Refusal("says_nothing", "Pick a rule, or say in a few words what it was.")
        id = _id(snapshot, actor, session, version, rule and rule.id, self.line, self.text)
        told = Told(
            id=id, question="confused", version=version, session=session,
            rule=rule, result=result, text=self.text,
        )  # fmt: skip
        held = filed(store, snapshot.campaign.id, Remark)
        new = [] if any(r.id == id for r in held) else [_remark(snapshot, actor, told)]
        return Effect(filed=_filing(held, actor, *new), made=[id])


class Answer(Model):
    rule: Id | None = None
    text: Comment = ""


class AnswerQuestions(TableCommand):
    """Answer any of the three questions about a session. An empty answer takes back the earlier."""

    type: Literal["answer_questions"] = "answer_questions"
    session: int = Field(ge=0)
    fun: Answer | None = Field(None, description=QUESTIONS["fun"])
    friction: Answer | None = Field(None, description=QUESTIONS["friction"])
    change: Answer | None = Field(None, description=QUESTIONS["change"])

    gm_only = False

    def effect(self, snapshot: Snapshot, actor: Actor, store: Store) -> Effect:
        require_played(snapshot, self.session)
        held = filed(store, snapshot.campaign.id, Remark)
        earlier = answers_of(held, actor, self.session)
        logged = [roll for roll in logged_rolls(store, snapshot) if roll.session == self.session]
        version, new, gone = _played_in(snapshot, logged), [], []
        for question in QUESTIONS:
            answer, was = getattr(self, question), earlier.get(question)
            if answer is None or answer == answer_in(was):
                continue
            gone += [was.id] if was else []
            if answer == Answer():
                continue
            # The rule of an earlier answer may have gone since.
            same_rule = was and answer.rule == answer_in(was).rule
            told = Told(
                id=_id(snapshot, actor, self.session, question),
                question=question,
                version=version,
                session=self.session,
                rule=was.told.rule
                if was and same_rule
                else _rule_named(snapshot, actor, answer.rule),
                text=answer.text,
            )
            new.append(_remark(snapshot, actor, told))
            new[-1].held_back = bool(was and was.held_back)
        staying = [remark for remark in held if remark.id not in gone]
        return Effect(filed=_filing(staying, actor, *new), unfiled=gone)


def answers_of(remarks: Sequence[Remark], actor: Actor, session: int) -> dict[Question, Remark]:
    own = (r for r in remarks if r.seat == actor.seat and r.told.session == session)
    return {remark.told.question: remark for remark in own if remark.told.question in QUESTIONS}


def answer_in(remark: Remark | None) -> Answer:
    if remark is None:
        return Answer()
    return Answer(rule=remark.told.rule.id if remark.told.rule else None, text=remark.text)


class RewordRemark(TableCommand):
    """Change how a remark reads in the playtest's file, or keep it out. The table's copy stays."""

    type: Literal["reword_remark"] = "reword_remark"
    remark: Id
    text: Comment | None = None
    held_back: bool | None = None

    def effect(self, snapshot: Snapshot, actor: Actor, store: Store) -> Effect:
        held = filed(store, snapshot.campaign.id, Remark)
        remark = find(held, self.remark, Remark)
        if self.text is not None:
            remark.told.text = Nameless(snapshot)(self.text)
        if self.held_back is not None:
            remark.held_back = self.held_back
        return Effect(filed=to_file(held, remark))


class RemoveRemark(TableCommand):
    """Take back a remark of your own. The GM can remove anyone's."""

    type: Literal["remove_remark"] = "remove_remark"
    remark: Id

    gm_only = False

    def effect(self, snapshot: Snapshot, actor: Actor, store: Store) -> Effect:
        held = filed(store, snapshot.campaign.id, Remark)
        if not (actor.is_gm or any((r.id, r.seat) == (self.remark, actor.seat) for r in held)):
            raise Forbidden("not_yours", "You have no such remark. It may have been taken back.")
        return Effect(unfiled=[find(held, self.remark, Remark).id])
