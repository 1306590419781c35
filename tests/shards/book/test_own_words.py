"""The author's words in place of ours, and the worked examples."""

import random

import pytest
from pydantic_core import to_json

from hearthtable.games.shards.book import manual
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.passages import MOST_WORDING
from hearthtable.games.shards.demo import stage_demo
from hearthtable.games.shards.game import GAME
from hearthtable.games.shards.homebrew.files import file_of
from hearthtable.kernel.book import wordings
from hearthtable.kernel.refusal import Refusal
from tests.shards.general_rules import watched
from tests.shards.homebrew.files import GHOST
from tests.shards.table import Table
from tests.support.random_play import play_randomly
from tests.support.scene import GM, ONE, MemoryTable


def read(table):
    return {each.id: each for each in wordings(manual.rulebook(table.sight(ONE)))}


def take(table, offer, **blanks):
    table.send(GM, offer.command | blanks, None)


def own(table):
    return content_of(table.state).own.passages


def test_every_passage_heading_list_and_title_can_be_rewritten_and_travels_in_a_file(table):
    ids = list(read(table))
    table.load("[passages]\n" + "".join(f'"{id}" = "Mine: {id}"\n' for id in ids))
    assert {id: each.text for id, each in read(table).items()} == {id: f"Mine: {id}" for id in ids}
    elsewhere = Table.empty()
    elsewhere.load(file_of(table.state.homebrew, "numbers")[1])
    assert own(elsewhere) == own(table)


def test_the_forms_start_from_what_is_there_and_save_only_what_is_changed(table):
    rng, before = random.Random(0), read(table)
    for id in ["rolling", "rolling.roll", "sessions.questions", *rng.sample(sorted(before), 8)]:
        save = table.section("passage", GM, id)["save"]
        as_offered = {blank.name: blank.value for blank in save.blanks}
        take(table, save, **as_offered)
        assert own(table) == {}
        take(table, save, **dict.fromkeys(as_offered, "Другое"))
        now = read(table)[id]
        assert {getattr(now, field) for field in as_offered} == {"Другое"}
        assert [each["id"] for each in table.section("own_words", GM)["rewritten"]] == [id]
        take(table, table.section("passage", GM, id)["restore"])
    assert (read(table), table.state.homebrew.rules) == (before, None)
    assert table.section("passage", ONE, "rolling.roll") is None


def test_the_book_is_rewritten_in_the_midst_of_random_play():
    def check(table):
        if own(table):
            book = to_json(GAME.volume(table.sight(ONE)))
            assert all(to_json(words) in book for words in own(table).values())

    table = watched(MemoryTable(GAME, stage_demo))
    weights = {"rewrite_passage": 200, "restore_passage": 400, "write_cover": 20}
    weights |= {"roll": 100, "answer": 200}
    # A chapter, a passage, a list and a heading.
    foci = ["rolling", "rolling.roll", "sessions.questions", "moves.strike"] * 3
    unsent = {*weights}
    for seed in range(40):
        unsent -= play_randomly(table, seed, 10, check=check, weights=weights, foci=foci).keys()
        if not unsent:
            break
    assert not unsent


def test_a_named_figure_follows_the_numbers_and_all_else_stays_as_typed(table):
    (_, text) = table.section("passage", GM, "rolling.roll")["save"].blanks
    assert "{partial}" in text.value
    words = "From {partial} in {cold}.\n\n{0} {} {nothing} {partial.real} {"
    table.do(GM, "rewrite_passage", passage="rolling.roll", text=words)
    table.load('[numbers]\npartial = 7\n[stats]\ncold = "{full}"')
    expected = "From 7 in {full}.\n\n{0} {} {nothing} {partial.real} {"
    assert read(table)["rolling.roll"].text == expected
    reference = table.section("library", ONE).reference()
    assert expected in [each.text for each in wordings(reference)]


def test_words_for_a_playbook_outlast_it_and_can_still_be_removed(table):
    table.load(GHOST)
    (id,) = table.state.homebrew.playbooks
    table.do(GM, "rewrite_passage", passage=f"playbook-{id}.intro", text="Boo")
    table.do(GM, "remove_homebrew", playbook=id)
    table.do(GM, "write_cover", title="Shards of Mine")
    (astray,) = table.section("own_words", GM)["astray"]
    take(table, astray["remove"])
    assert own(table) == {"cover.title": "Shards of Mine"}


@pytest.mark.parametrize(
    "text",
    [
        '[passages]\npowers.damage-die = "Mine"',
        '[passages.powers]\ndamage-die = "Mine"',
        '\ufeff[Passages]\r\n"Powers.Damage Die" = """\r\n Mine \r\n"""\r\n',
    ],
)
def test_an_id_is_read_however_it_is_written(table, text):
    table.load(text)
    assert own(table) == {"powers.damage-die": "Mine"}


def test_words_that_could_never_show_or_fit_are_refused_with_the_reason(table):
    def refusal(type, **fields):
        with pytest.raises(Refusal) as refused:
            table.do(GM, type, **fields)
        return refused.value.message

    said = refusal("load_homebrew", text='[passages]\n"roling.roll" = "Mine"')
    assert "line 2" in said
    assert "Did you mean “rolling.roll”?" in said
    assert "no such passage" in refusal("rewrite_passage", passage="rolling.odds", text="Mine")
    assert "only its text" in refusal("rewrite_passage", passage="moves.strike", name="Mine")
    assert "can have 80 characters" in refusal("write_cover", title="x" * 81)
    assert "can have 120" in refusal("rewrite_passage", passage="rolling", name="x" * 121)
    ids = [id for id, each in read(table).items() if each.kind == "passage"]
    for id in ids[:5]:
        table.do(GM, "rewrite_passage", passage=id, text="x" * (MOST_WORDING // 5))
    assert "can have 100,000" in refusal("rewrite_passage", passage=ids[5], text="One more")


def test_the_examples_are_worked_with_the_tables_own_rules(table):
    assert "makes 11: a partial success" in read(table)["rolling.example.roll"].text
    assert "6 damage is left" in read(table)["damage.example.armor"].text
    table.do(GM, "set_house_rule", rule="barrier_subtracts", on=True)
    table.load('[numbers]\naction_die = 4\nmajor_limit_each = 7\n[stats]\ncold = "Cunning"')
    now = read(table)
    assert "in Cunning. Her Action die shows 4" in now["rolling.example.roll"].text
    assert "makes 8: a miss" in now["rolling.example.roll"].text
    assert "4 damage is left" in now["damage.example.armor"].text
    assert "from d4 to d6" in now["shards.example.intro"].text
    assert "limit is 21" in now["npcs.example.damage-limits"].text
