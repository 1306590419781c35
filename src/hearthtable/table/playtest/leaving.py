"""This table's playtest, and the file that it leaves in: counts and remarks, with no names."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from pydantic_core import to_json

from hearthtable.kernel.playtesting import Rolled
from hearthtable.kernel.state import PUBLIC
from hearthtable.kernel.studies.study import Bench
from hearthtable.store.reading import writers
from hearthtable.store.store import Store
from hearthtable.table.formats import newest_format
from hearthtable.table.playtest.nameless import Nameless
from hearthtable.table.playtest.records import Playtest, Remark, RuleName, Tally, Told
from hearthtable.table.playtest.remarks import logged_rolls, played_now
from hearthtable.table.playtest.rules import original_rules, rules_of
from hearthtable.table.playtest.stretches import by_stretch
from hearthtable.table.seats.tokens import digest
from hearthtable.table.snapshot import Snapshot

# Such as a move that was made up for one moment, whose name is part of the story.
UNLISTED = RuleName(id="unlisted", title="One-off rolls")


def table_id(snapshot: Snapshot) -> str:
    """A campaign's own id is part of its address, and so stays here."""
    return digest("playtest", snapshot.campaign.id)[:16]


def _gone(id: str) -> RuleName:
    """Of a rule that has been removed, the log has only the id."""
    title = id.rpartition(".")[2].replace("-", " ").title()
    return RuleName(id=id, title=title) if id else UNLISTED


def _tallies(store: Store, snapshot: Snapshot) -> Iterator[Tally]:
    playtesting, rules = snapshot.game.playtesting, rules_of(snapshot, PUBLIC)
    groups: dict[tuple[str, str, str], list[Rolled]] = defaultdict(list)
    for stretch, logged in by_stretch(store, snapshot, logged_rolls(store, snapshot)).items():
        for roll in playtesting.rolled(Bench(snapshot.state, logged)):
            groups[stretch, roll.version or playtesting.original, roll.rule].append(roll)
    for (stretch, version, rule), same in groups.items():
        counts, words = Counter(roll.outcome for roll in same), playtesting.outcomes
        yield Tally(
            stretch=stretch,
            version=version,
            rule=rules[rule].name if rule in rules else _gone(rule),
            rolled={word: counts[word] for word in words},
            expected={word: round(sum(r.chances[word] for r in same), 2) for word in words},
        )


def _versions(tallies: Sequence[Tally], remarks: Sequence[Told]) -> list[str]:
    return [*dict.fromkeys([*(t.version for t in tallies), *(r.version for r in remarks)])]


def own_playtest(store: Store, snapshot: Snapshot, remarks: Sequence[Told]) -> Playtest:
    tallies = [*_tallies(store, snapshot)]
    return Playtest(
        hearthtable="playtest",
        format=newest_format(),
        game=snapshot.game.id,
        table=table_id(snapshot),
        as_of=snapshot.campaign.version,
        versions=_versions(tallies, remarks) or [played_now(snapshot)],
        players=len(snapshot.players),
        sessions=snapshot.state.session,
        rolls=tallies,
        remarks=[*remarks],
    )


class Leaving:
    """Everything that someone at the table may have typed goes through here on its way out."""

    def __init__(self, store: Store, snapshot: Snapshot, remarks: Sequence[Remark]) -> None:
        id = snapshot.campaign.id
        self._store, self._snapshot, self._remarks = store, snapshot, remarks
        self._nameless = Nameless(snapshot, [*writers(store, id), *(r.writer for r in remarks)])

    def _rule(self, name: RuleName) -> RuleName:
        own = original_rules(self._snapshot.game).get(name.id)
        if name == UNLISTED or (own and own.name == name):
            return name
        # An id is made from a name, and keeps it when the name is changed.
        telling = not own and self._nameless(name.id.title()) != name.id.title()
        id = digest(self._snapshot.campaign.id, name.id)[:16] if telling else name.id
        return RuleName(
            id=id, title=self._nameless(name.title), chapter=self._nameless(name.chapter)
        )

    def _version(self, label: str) -> str:
        return label if label == self._snapshot.game.playtesting.original else self._nameless(label)

    def told(self, remark: Remark) -> Told:
        told, nameless = remark.told, self._nameless
        cleaned = {
            "version": self._version(told.version),
            "rule": told.rule and self._rule(told.rule),
            "result": nameless(told.result),
            "text": nameless(told.text),
        }
        return told.model_copy(update=cleaned)

    def playtest(self, *, seen: int | None = None, words: bool = True) -> Playtest:
        """With only the remarks up to the version that the GM has `seen`."""
        going = (r for r in self._remarks if not r.held_back and (seen is None or r.number <= seen))
        told = [self.told(r).model_copy(update={} if words else {"text": ""}) for r in going]
        playtest = own_playtest(
            self._store, self._snapshot, [t for t in told if t.text or t.rule or t.result]
        )
        for tally in playtest.rolls:
            tally.version, tally.rule = self._version(tally.version), self._rule(tally.rule)
        playtest.versions = [*dict.fromkeys(map(self._version, playtest.versions))]
        return playtest


def as_file(playtest: Playtest) -> bytes:
    """Laid out, so that whoever sends it can read what they send."""
    return to_json(playtest.model_dump(exclude_defaults=True), indent=1) + b"\n"
