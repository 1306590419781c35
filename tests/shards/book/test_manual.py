import runpy
from pathlib import Path

import pytest

from hearthtable.games.shards.book import manual
from hearthtable.games.shards.sheet.records import HouseRules
from tests.support.scene import GM, ONE

ROOT = Path(__file__).parents[3]


def rulebook(table):
    return manual.rulebook(table.sight(ONE))


def test_the_docs_are_what_the_table_shows():
    for path, text in runpy.run_path(str(ROOT / "scripts/shards_manual.py"))["pages"]().items():
        assert path.read_text("utf-8") == text, "Run: uv run scripts/shards_manual.py"


def test_the_rules_follow_a_campaigns_own_numbers(table):
    table.do(GM, "load_homebrew", text="[numbers]\npartial = 7\nxp_per_advance = 8")
    text = str(rulebook(table))
    assert "6 or less misses" in text
    assert "8 XP buys an advance" in text


def demon_lords_chapter(table):
    return next(c for c in rulebook(table) if c.id == "running")


def test_the_demon_lords_chapter_is_labelled_as_ours_and_follows_homebrew(table):
    table.do(GM, "load_homebrew", name="own.toml", text="[numbers]\nescape_doom = 5\nrounds = 6")
    chapter = demon_lords_chapter(table)
    assert chapter.label == "our addition"
    for words in ("keep 5 Doom", "['5', 'An escape'", "It has 6 rounds"):
        assert words in str(chapter)
    assert "running" not in [c.id for c in table.section("library", GM).reference()]


def test_the_demon_lords_chapter_loses_only_its_agenda_with_our_additions_off(table):
    def headings():
        return [b.text for b in demon_lords_chapter(table).blocks if b.kind == "heading"]

    advice = ["Preparing", "Pacing a fight", "Spending Doom", "The Villain over a campaign"]
    assert headings() == [*advice, "Agenda", "Principles", "Your moves"]
    table.do(GM, "set_additions", on=False)
    assert headings() == advice


def entries(chapters):
    rules = (chapter for chapter in chapters if not chapter.id.startswith("playbook"))
    return {b.term: b for chapter in rules for b in chapter.blocks if b.kind == "passage"}


HOUSE_TEXTS = {
    "replace_takes_higher": ("Replace", "count the higher", "Powers never hinder"),
    "one_always_misses": ("A roll", "a 1 on the Action die", "Nothing is certain"),
    "barrier_subtracts": ("Barrier", "takes its value off", "Sturdy Barriers"),
    "miss_marks_xp": ("A miss", "Mark 1 XP", "Learning from failure"),
    "reroll_or_bonus": ("Spending a Plot Point", "reroll; add 2", "Reroll or bonus"),
}


@pytest.mark.parametrize("rule", HouseRules.model_fields)
def test_the_rules_and_the_paper_reference_follow_a_house_rule(table, rule):
    term, words, switch = HOUSE_TEXTS[rule]
    for on in (True, False):
        table.do(GM, "set_house_rule", rule=rule, on=on)
        library = table.section("library", ONE)
        for shown in (entries(rulebook(table)), entries(library.reference())):
            assert (words in shown[term].text, shown[term].tag == "house rule") == (on, on)
        assert entries(rulebook(table))[switch].tag == f"{'on' if on else 'off'} at this table"


def test_a_moves_rule_follows_homebrew(table):
    table.do(GM, "load_homebrew", name="own.toml", text="[numbers]\npressure_forward = 10")
    assert "The bonus die is a d10." in str(rulebook(table))
