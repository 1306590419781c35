"""The benchmarks still work. Their timings are never judged here."""

import pytest

from benchmarks.measures import Sizes
from benchmarks.table import line, measure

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
)


@pytest.mark.parametrize(
    ("name", "game", "rows"),
    [
        ("move", "shards", 2),
        ("log", "burning-wheel", 4),
        ("npcs", "shards", 2),
        ("busy", "burning-wheel", 1),
        ("idle", "shards", 1),
    ],
)
def test_a_benchmark_runs_at_a_tiny_size(name, game, rows, tmp_path):
    measured = measure(name, game, TINY, tmp_path)
    assert len(measured) == rows
    for row in measured:
        assert row.value > 0
        assert row.against > 0
        assert line(game, row).count("|") == 7
