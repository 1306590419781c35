import runpy
from pathlib import Path


def test_the_manual_is_what_the_table_shows():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts/wheel_manual.py"))
    written = script["PAGE"].read_text("utf-8")
    assert written == script["page"](), "Run: uv run scripts/wheel_manual.py"
