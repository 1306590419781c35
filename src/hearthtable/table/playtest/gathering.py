"""All the feedback by rule, this table's and the pooled, beside the record of what was rolled."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypedDict

from hearthtable.kernel.dice.chance import Share, share
from hearthtable.kernel.events import Tone
from hearthtable.kernel.offers import Offer
from hearthtable.store.store import Store
from hearthtable.table.playtest.leaving import own_playtest
from hearthtable.table.playtest.pooling import RemovePlaytest
from hearthtable.table.playtest.records import (
    Pooled,
    Remark,
    RuleName,
    Tally,
    Told,
    count_rolls,
    filed,
)
from hearthtable.table.playtest.remarks import RemoveRemark
from hearthtable.table.playtest.rules import address_of, rules_of
from hearthtable.table.playtest.stretches import each_once
from hearthtable.table.snapshot import Snapshot


class _Heard(NamedTuple):
    told: Told
    # The writer at this table, or else the table that it came from.
    source: str
    remove: Offer | None = None


class RemarkView(TypedDict):
    id: str
    question: str
    text: str
    result: str
    version: str
    session: int
    source: str
    remove: Offer | None


class RecordView(TypedDict):
    rolls: int
    rolled: list[Share]
    expected: list[Share]


class RuleView(TypedDict):
    rule: RuleName
    # Where it is read, if this table's rules still have it.
    address: str | None
    remarks: list[RemarkView]
    # None for a rule that is not rolled.
    record: RecordView | None


class PooledView(TypedDict):
    id: str
    name: str
    versions: list[str]
    players: int
    sessions: int
    rolls: int
    remarks: int
    remove: Offer | None


class Gathered(TypedDict):
    versions: list[str]
    rolls: int
    remarks: int
    # The most remarked on first.
    rules: list[RuleView]
    # Those about no rule in particular.
    general: list[RemarkView]
    pooled: list[PooledView]


def _shares(counts: Iterable[Mapping[str, float]], outcomes: Mapping[str, Tone]) -> list[Share]:
    sums = dict.fromkeys(outcomes, Fraction(0))
    for count in counts:
        for word in outcomes:
            sums[word] += Fraction(str(count.get(word, 0)))
    whole = sum(sums.values()) or 1
    return [share(word, tone, sums[word] / whole) for word, tone in outcomes.items()]


def _record(tallies: Sequence[Tally], outcomes: Mapping[str, Tone]) -> RecordView:
    return {
        "rolls": count_rolls(tallies),
        "rolled": _shares((tally.rolled for tally in tallies), outcomes),
        "expected": _shares((tally.expected for tally in tallies), outcomes),
    }


def _remark_view(heard: _Heard) -> RemarkView:
    told = heard.told
    return {
        "id": told.id,
        "question": told.question,
        "text": told.text,
        "result": told.result,
        "version": told.version,
        "session": told.session,
        "source": heard.source,
        "remove": heard.remove,
    }


def _pooled_view(snapshot: Snapshot, pooled: Pooled) -> PooledView:
    playtest, sight = pooled.playtest, snapshot.sight(snapshot.gm.actor)
    goes = ["Its remarks and rolls leave this page. Its file can be pooled again."]
    return {
        "id": pooled.id,
        "name": pooled.name,
        "versions": playtest.versions,
        "players": playtest.players,
        "sessions": playtest.sessions,
        "rolls": count_rolls(playtest.rolls),
        "remarks": len(playtest.remarks),
        "remove": sight.offer(
            "Remove", RemovePlaytest, confirm=goes, style="danger", playtest=pooled.id
        ),
    }


def _heard(store: Store, snapshot: Snapshot, pooled: Sequence[Pooled]) -> list[_Heard]:
    sight, goes = snapshot.sight(snapshot.gm.actor), ["This cannot be undone."]
    heard = {}
    for remark in filed(store, snapshot.campaign.id, Remark):
        remove = sight.offer("Remove", RemoveRemark, confirm=goes, style="danger", remark=remark.id)
        as_typed = remark.told.model_copy(update={"text": remark.text})
        heard[remark.id] = _Heard(as_typed, remark.writer, remove)
    # A campaign that was exported and imported is another table, with some of the same remarks.
    for each in pooled:
        for told in each.playtest.remarks:
            heard.setdefault(told.id, _Heard(told, each.name))
    return [*heard.values()]


def gather(store: Store, snapshot: Snapshot, version: str = "") -> Gathered:
    """Of one version by its label, or of all."""
    playtesting, rules = snapshot.game.playtesting, rules_of(snapshot, snapshot.gm.actor)
    pooled = filed(store, snapshot.campaign.id, Pooled)
    heard = _heard(store, snapshot, pooled)
    tallies = each_once([own_playtest(store, snapshot, []), *(each.playtest for each in pooled)])
    versions = [*(tally.version for tally in tallies), *(each.told.version for each in heard)]
    tallies = [tally for tally in tallies if version in ("", tally.version)]
    heard = [each for each in heard if version in ("", each.told.version)]
    names = {id: rules[id].name for id in playtesting.rollable(snapshot.state) if id in rules}
    rolled: dict[str, list[Tally]] = {id: [] for id in names}
    remarks: dict[str, list[RemarkView]] = defaultdict(list)
    for tally in tallies:
        names[tally.rule.id] = tally.rule
        rolled.setdefault(tally.rule.id, []).append(tally)
    for each in reversed(heard):
        if rule := each.told.rule:
            names[rule.id] = rule
        remarks[rule.id if rule else ""].append(_remark_view(each))
    views: list[RuleView] = [
        {
            "rule": rules[id].name if id in rules else name,
            "address": address_of(id) if id in rules else None,
            "remarks": remarks[id],
            "record": _record(rolled[id], playtesting.outcomes) if id in rolled else None,
        }
        for id, name in names.items()
    ]
    views.sort(key=lambda v: (-len(v["remarks"]), -(v["record"]["rolls"] if v["record"] else 0)))
    return {
        "versions": [*dict.fromkeys(versions)],
        "rolls": count_rolls(tallies),
        "remarks": len(heard),
        "rules": views,
        "general": remarks[""],
        "pooled": [_pooled_view(snapshot, each) for each in pooled],
    }
