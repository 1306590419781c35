"""The benchmarks still work, each in one game. Their timings are never judged here."""

import pytest

from benchmarks.campaigns import Extent
from benchmarks.measures import Row, Sizes
from benchmarks.table import line, measure, worst

pytestmark = pytest.mark.usefixtures("forked")

TINY = Sizes(
    moves=2,
    warm_up=0,
    compared_moves=1,
    short_log=30,
    long_log=90,
    npcs=1,
    other_tables=1,
    rounds=1,
    commands_a_round=2,
    idle_tables=2,
    played_tables=1,
    usual=Extent(characters=2, npcs=5, scenes=2, on_map=4, lines=30),
    grown_rounds=1,
    searches=1,
    of_limits=0.01,
    longest_notes=3,
    at_once=1,
    pages=4,
    pictures=2,
    taps=1,
    earlier=None,
)


@pytest.mark.parametrize(
    ("name", "game", "rows"),
    [
        ("move", "shards", 2),
        ("log", "burning-wheel", 4),
        ("npcs", "shards", 2),
        ("busy", "burning-wheel", 1),
        ("idle", "shards", 1),
        ("notebook", "shards", 4),
        ("pictures", "burning-wheel", 2),
        ("heavy", "burning-wheel", 14),
        ("tap", "shards", 1),
    ],
)
def test_a_benchmark_runs_at_a_tiny_size(name, game, rows, tmp_path):
    measured = measure(name, game, TINY, tmp_path)
    assert len(measured) == rows
    for row in measured:
        assert row.value > 0
        assert row.against > 0
        assert line(game, row).count("|") == 7


def test_every_page_is_measured_in_time_and_bytes(tmp_path):
    rows = measure("growth", "shards", TINY, tmp_path)
    measured = {(row.measure, row.unit) for row in rows if row.value > 0 and row.against > 0}
    assert len(measured) == len(rows)
    for what in ("Page: prepare, for the GM", "Page: paper, for a player", "Command: end_scene"):
        assert {(what, "ms"), (what, "KB")} <= measured
    assert ("Import: the campaign", "ms") in measured
    assert rows[-1].speedup


def test_a_missed_target_is_always_printed():
    slower = [Row(f"{n}x", n, 1, "ms", 10, among="pages") for n in (1, 11, 9, 12, 13)]
    faster = [Row(f"{n}x faster", n, 1, "ms", 5, speedup=True) for n in (4, 6)]
    shown = [(row.measure, row.missed) for row in worst([*slower, *faster])]
    assert shown == [
        *[(f"{n}x", True) for n in (13, 12, 11)],
        ("4x faster", True),
        ("6x faster", False),
    ]
