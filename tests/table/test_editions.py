"""A section that is skipped as unchanged is exactly what building it again would give."""

import asyncio
import re
from collections import Counter
from contextlib import aclosing
from dataclasses import replace
from itertools import permutations

import pytest
from pydantic_core import to_json

from benchmarks.parties import Party, seat_party
from hearthtable.games import all_games
from hearthtable.kernel.decide import decide
from hearthtable.kernel.recall import recalled
from hearthtable.store.records import Campaign, Seat
from hearthtable.table.live import editions
from hearthtable.table.live.editions import Edition, NotedSections, Sections, fingerprint
from hearthtable.table.live.reads import changes, noting_reads
from hearthtable.table.snapshot import Snapshot
from hearthtable.web.regions import Painter
from tests.support.random_play import play_randomly
from tests.support.scene import GM, ONE, SCREEN, THREE, TWO, MemoryTable
from tests.support.scene import SEATS as PLAYERS

SEATS = [Seat(a.seat, n, a.name, a.role, None) for n, a in enumerate((GM, ONE, TWO, THREE))]


class SharingTable(MemoryTable):
    """As on a server, each state shares with the one before whatever did not change."""

    def send(self, actor, body, dice):
        before, kept = self.state, to_json(self.state)
        command = self.game.parse(body)
        decision = decide(self.game, self.document, actor, command, dice, PLAYERS, before, GM.seat)
        assert to_json(before) == kept
        assert to_json(decision.state) == to_json(type(before).model_validate(decision.document))
        return self._keep(decision)


def demo(game):
    table = SharingTable(all_games()[game], all_games()[game].stage_demo)
    for actor, character in zip((ONE, TWO), table.state.characters, strict=False):
        table.do(actor, "claim_character", character=character)
    return table


def snapshot_of(table, seats=SEATS):
    campaign = Campaign("id", table.game.id, "A campaign", 1, 1, "invite", "")
    return Snapshot(campaign, table.game, table.document, table.state, seats, [], [])


@pytest.mark.parametrize("game", all_games())
@pytest.mark.parametrize("seed", range(2))
def test_no_seat_is_left_with_a_stale_section_in_random_play(game, seed, caplog):
    table, edition, fates = demo(game), None, Counter()
    character, npc = next(iter(table.state.characters)), next(iter(table.state.npcs))
    focus = [character, npc][seed]
    viewers = [(GM, focus), (ONE, focus), (TWO, focus), ([THREE, SCREEN][seed], focus)]

    def check(table):
        nonlocal edition
        edition = Edition(snapshot_of(table), edition)
        # Whoever is first leaves the notes that the others may share.
        viewers.reverse()
        for viewer in viewers:
            noted, fresh = NotedSections(edition, *viewer), Sections(edition.snapshot, *viewer)
            for name in table.game.sections:
                assert noted.digest(name) == fresh.digest(name), (viewer, name)
                fates["built" if name in noted._built else "skipped"] += 1

    play_randomly(table, seed, 50, check=check)
    assert fates["skipped"] > fates["built"] > 0
    assert not caplog.records


@pytest.mark.parametrize("game", all_games())
def test_pushed_regions_are_those_of_a_fresh_drawing(server, game, caplog):
    seats = seat_party(server, game)

    def check(party):
        snapshot = Snapshot.of(server.tables.store.load(party.id))
        for device in party.devices:
            painter = Painter(snapshot, snapshot.seat_of(device.token).actor)
            for region, digest in device.digests().items():
                assert digest == painter.digest(region), region

    async def play():
        async with aclosing(await Party.watching(server.port, seats, game)) as party:
            for _ in range(3):
                await party.move()
                check(party)
            await party.send(party.gm, {"type": "undo"})
            check(party)
            for phone in party.phones[:2]:
                await party.send(phone, {"type": "free_roll", "formula": "d6", "secret": True})
                check(party)
            (page,) = (await party.send(party.gm, {"type": "write_page", "title": "A map"})).made
            for body in (
                {"type": "pin_page", "page": page},
                {"type": "show_handout", "page": page, "everyone": True},
                {"type": "set_paused", "paused": True},
                {"type": "set_paused", "paused": False},
                {"type": "rename_campaign", "name": "Another name"},
                {"type": "add_screen"},
                {"type": "end_session"},
            ):
                await party.send(party.gm, body)
                check(party)

    asyncio.run(play())
    assert not caplog.records


def test_a_section_is_shared_only_until_a_part_of_it_looks_at_the_seat(monkeypatch):
    table = demo("shards")
    id = next(iter(table.state.characters))

    @recalled
    def whisper(sight, character):
        return character.absent and sight.owns(character.id)

    def section(sight):
        return [whisper(sight, sight.state.characters[id])]

    monkeypatch.setitem(table.game.sections, "whisper", section)
    edition = None
    for absent in (False, True):
        if absent:
            table.do(GM, "set_absent", character=id, absent=True)
        edition = Edition(snapshot_of(table), edition)
        for actor in (TWO, ONE):
            noted = NotedSections(edition, actor, "")
            assert noted.digest("whisper") == fingerprint([absent and actor is ONE])
            assert ("whisper" in noted._built) == (absent or actor is TWO)


@pytest.mark.parametrize("seats", [*permutations((ONE, TWO, THREE))])
def test_a_section_that_asks_after_one_seat_is_shared_by_all_the_others(monkeypatch, seats):
    table = demo("shards")
    id, built = next(iter(table.state.characters)), []

    def section(sight):
        built.append(sight.owns(id))
        return built[-1]

    monkeypatch.setitem(table.game.sections, "mine", section)
    edition = None
    for _ in range(2):
        edition = Edition(snapshot_of(table), edition)
        for actor in seats:
            noted = NotedSections(edition, actor, "")
            assert noted.digest("mine") == fingerprint(actor is ONE)
            assert noted.shared("mine", lambda reader: reader.sits_at(ONE.seat)) == (actor is ONE)
    assert sorted(built) == [False, True]


def test_a_players_new_name_reaches_the_sections_that_show_it():
    table = demo("shards")
    first = Edition(snapshot_of(table))
    before = NotedSections(first, GM, "").digest("party")
    renamed = [replace(seat, name="Someone new") if seat.id == ONE.seat else seat for seat in SEATS]
    second = Edition(snapshot_of(table, renamed), first)
    assert NotedSections(second, GM, "").digest("party") != before


def test_a_request_for_a_seat_reaches_a_section_that_a_command_would_leave_alone():
    first = Edition(snapshot_of(demo("shards")))
    before = NotedSections(first, GM, "").digest("returning")
    second = Edition(replace(first.snapshot, state=first.snapshot.state.model_copy()), first)
    unasked = NotedSections(second, GM, "")
    assert unasked.digest("returning") == before
    assert not unasked._built
    seats = [replace(s, returning_hash="ab") if s.id == ONE.seat else s for s in SEATS]
    third = Edition(replace(second.snapshot, seats=seats), second)
    assert NotedSections(third, GM, "").digest("returning") != before


def test_a_section_that_fails_on_a_stand_in_is_built_plainly(monkeypatch, caplog):
    snapshot = snapshot_of(demo("shards"))
    monkeypatch.setattr(editions, "noting_reads", lambda *_: None)
    digest = NotedSections(Edition(snapshot), ONE, "").digest("vitals")
    assert digest == Sections(snapshot, ONE, "").digest("vitals")
    assert re.search("section vitals could not be noted", caplog.text)


@pytest.mark.parametrize(
    ("read", "notices"),
    [
        (lambda c: c.name, False),
        (lambda c: c.in_play and c.told(True) and isinstance(c, dict), False),
        (lambda c: c.plot_points, True),
        (lambda c: c.model_dump(), True),
        (lambda c: c.model_copy(), True),
        (lambda c: c == c, True),
        (to_json, True),
        (dict, True),
        (vars, True),
        (repr, True),
        (lambda c: f"{c}", True),
    ],
)
def test_every_way_of_reading_a_field_notices_that_it_changed(read, notices):
    table, reads = demo("shards"), set()
    before, id = table.state, next(iter(table.state.characters))
    assert read(noting_reads(before, reads).characters[id]) == read(before.characters[id])
    table.do(GM, "award_plot_point", character=id)
    assert bool(reads & changes(before, table.state)) == notices


def test_a_change_of_order_alone_is_a_change():
    before = demo("shards").state
    after, reads = before.model_copy(update={"npcs": dict(reversed(before.npcs.items()))}), set()
    assert list(noting_reads(before, reads).npcs) == list(before.npcs)
    assert reads & changes(before, after)


def test_a_question_reaches_only_what_asked_after_someone_in_it():
    table = demo("burning-wheel")
    before, (tester, other, *_) = table.state, table.state.characters
    table.do(GM, "call_test", who=[tester], ability="Will", ob=2)
    for earlier, later in ((before, table.state), (table.state, before)):
        for who in (tester, other):
            reads = set()
            assert noting_reads(earlier, reads).prompts_involving(who) == earlier.prompts_involving(
                who
            )
            assert bool(reads & changes(earlier, later)) == (who == tester)
