"""The forms in which a seat leaves remarks, and those in which the GM goes over them."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from hearthtable.kernel.offers import Blank, Choice, Offer, one_of
from hearthtable.kernel.state import Actor
from hearthtable.store.store import Store
from hearthtable.table.log.story import Episode
from hearthtable.table.notebook.summaries import require_played
from hearthtable.table.playtest.leaving import Leaving
from hearthtable.table.playtest.records import Playtest, Remark, Told, filed
from hearthtable.table.playtest.remarks import (
    QUESTIONS,
    AnswerQuestions,
    Confused,
    RemoveRemark,
    RewordRemark,
    answer_in,
    answers_of,
    result_at,
)
from hearthtable.table.playtest.rules import Rule, chapters_in, rule_at, rules_of, rules_under
from hearthtable.table.snapshot import Snapshot


class ConfusedView(TypedDict):
    result: Episode | None
    # What it may have been, the likeliest first.
    rules: list[Rule]
    offer: Offer | None


def confused_view(
    store: Store, at: Snapshot, actor: Actor, anchors: Sequence[str], line: int | None
) -> ConfusedView:
    rules, sight = rules_of(at, actor), at.sight(actor)
    words = Blank("text", "What was unclear?", "text", required=False, hint="Optional")
    if line is None:
        named = rules_under(rules, anchors) or chapters_in(rules)
        return {"result": None, "rules": named, "offer": sight.offer("Send", Confused, words)}
    episode, events = result_at(store, at, actor, line)
    events.sort(key=lambda event: event.kind != "roll")
    behind = (rule_at(rules, id) for event in events for id in at.game.playtesting.behind(event))
    return {
        "result": episode,
        "rules": [*{rule.name.id: rule for rule in behind if rule}.values()],
        "offer": sight.offer("Send", Confused, words, line=line),
    }


class QuestionsView(TypedDict):
    session: int
    # Its blanks are a rule and a text for each question in turn.
    offer: Offer | None
    # All that this seat has left, newest first, each with the way to take it back.
    left: list[tuple[Remark, Offer | None]]


def questions_view(store: Store, at: Snapshot, actor: Actor, session: int) -> QuestionsView:
    require_played(at, session)
    remarks, rules, sight = (
        filed(store, at.campaign.id, Remark),
        rules_of(at, actor),
        at.sight(actor),
    )
    earlier, rolled = answers_of(remarks, actor, session), at.game.playtesting.rollable(at.state)
    listed = [rules[id] for id in rolled if id in rules]
    names = [rule.name for rule in (*listed, *chapters_in(rules))]
    blanks = []
    for question, asked in QUESTIONS.items():
        was = earlier.get(question)
        titles = {name.id: name.title for name in (*names, was and was.told.rule) if name}
        choices = [
            Choice(None, "No rule in particular"),
            *(Choice(*each) for each in titles.items()),
        ]
        blanks += [
            one_of(f"{question}.rule", asked, choices, answer_in(was).rule),
            Blank(f"{question}.text", "In your words", "text", answer_in(was).text, required=False),
        ]
    own = (remark for remark in reversed(remarks) if remark.seat == actor.seat)
    return {
        "session": session,
        "offer": sight.offer("Send", AnswerQuestions, *blanks, session=session),
        "left": [(r, sight.offer("Take back", RemoveRemark, remark=r.id)) for r in own],
    }


class LeavingRemark(TypedDict):
    told: Told
    held_back: bool
    reword: Offer | None
    hold: Offer | None


class LeavingView(TypedDict):
    playtest: Playtest
    # The outcomes, by version and rule's title.
    rolled: dict[tuple[str, str], Counter[str]]
    remarks: list[LeavingRemark]


def leaving_view(store: Store, at: Snapshot) -> LeavingView:
    remarks, sight = filed(store, at.campaign.id, Remark), at.sight(at.gm.actor)
    leaving = Leaving(store, at, remarks)

    def view(remark: Remark) -> LeavingRemark:
        told, held = leaving.told(remark), remark.held_back
        words = Blank("text", "As the author will read it", "text", told.text, required=False)
        label = "Put back" if held else "Leave out"
        return {
            "told": told,
            "held_back": held,
            "reword": None
            if held or not remark.text
            else sight.offer("Reword", RewordRemark, words, remark=remark.id),
            "hold": sight.offer(label, RewordRemark, remark=remark.id, held_back=not held),
        }

    playtest, rolled = leaving.playtest(), dict[tuple[str, str], Counter[str]]()
    for tally in playtest.rolls:
        rolled.setdefault((tally.version, tally.rule.title), Counter()).update(tally.rolled)
    return {"playtest": playtest, "rolled": rolled, "remarks": [*map(view, reversed(remarks))]}
