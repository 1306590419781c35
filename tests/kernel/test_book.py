"""The rules as data, in every game."""

import re
from collections import Counter

import pytest

from hearthtable.games import all_games
from hearthtable.games.shards.book.rulings import rulings
from hearthtable.games.shards.content import built_in
from hearthtable.kernel.book import Chapter, Heading, Passage, excerpt
from hearthtable.web.templating import templates
from tests.support.scene import ONE, MemoryTable


def anchors(book):
    return [c.id for c in book] + [c.anchor(block) for c in book for block in c.blocks]


def test_an_excerpt_is_what_its_names_cover_in_their_order():
    moves = [Heading("run", "Run"), Passage("run.full", "Away"), Heading("rung", "Ring")]
    book = [Chapter("dice", "Dice", [Passage("sum", "Add")]), Chapter("moves", "Moves", moves)]
    found = excerpt(book, ["moves.run", "nowhere", "dice.nothing", "dice", "dice"])
    assert [[block.id for block in c.blocks] for c in found] == [["run", "run.full"], ["sum"]]


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_each_passage_has_its_own_id_and_whatever_leads_to_one_finds_it(game):
    table = MemoryTable(game, game.stage_demo)
    table.do(ONE, "claim_character", character=next(iter(table.state.characters)))
    known = anchors(game.rulebook(table.sight(ONE)))
    for ids in (known, anchors(rulings(built_in()))):
        assert [id for id, count in Counter(ids).items() if count > 1] == []
        # They go into an address as they are.
        assert [id for id in ids if not re.fullmatch(r"[a-z0-9._-]+", id)] == []
    named = {lesson.rule for lesson in table.view(ONE)["lessons"]}
    assert named
    for name in templates.list_templates(filter_func=lambda name: name.startswith(f"{game.id}/")):
        source = templates.loader.get_source(templates, name)[0]
        for names in re.findall(r'(?:\brule\(\s*"|href="rules#)([a-z. -]*[a-z])"', source):
            named |= {*names.split()}
    assert named - {*known} == set()
