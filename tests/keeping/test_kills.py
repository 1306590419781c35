from tests.support.killing import kill_repeatedly


def test_sigkill_loses_no_acknowledged_command_and_leaves_none_half_applied(tmp_path):
    """`scripts/kill-test` does the same a hundred times."""
    tally = kill_repeatedly(tmp_path, kills=2, seed=1)
    assert tally["kills"] == 2
    assert tally["acknowledged"] > tally["cut off"] > 0
