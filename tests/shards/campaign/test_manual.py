import re
import runpy
from pathlib import Path

from hearthtable.games import shards
from hearthtable.games.shards.campaign import manual
from hearthtable.games.shards.content import built_in
from tests.support.scene import ONE

ROOT = Path(__file__).parents[3]


def test_the_docs_are_what_the_table_shows():
    for path, text in runpy.run_path(str(ROOT / "scripts/shards_manual.py"))["pages"]().items():
        assert path.read_text("utf-8") == text, "Run: uv run scripts/shards_manual.py"


def test_every_file_that_a_ruling_names_exists():
    named = set(re.findall(r"[\w/]+\.(?:py|toml)\b", str(manual.rulings())))
    assert named
    assert [name for name in named if not (Path(shards.__file__).parent / name).exists()] == []


def test_the_rules_follow_a_campaigns_own_numbers(table):
    numbers = built_in().numbers.model_copy(update={"partial": 7, "xp_per_advance": 8})
    table.arrange(lambda state: setattr(state.homebrew, "numbers", numbers))
    text = str(table.section("library", ONE).rules())
    assert "6 or less misses" in text
    assert "8 XP buys an advance" in text
