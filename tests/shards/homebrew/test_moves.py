"""A table's own moves: new ones, changes to the five, and what follows from them."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from hearthtable.games.shards.book import manual, paper
from hearthtable.games.shards.book.rulings import rulings
from hearthtable.games.shards.content import built_in, content_of
from hearthtable.games.shards.content.moves import MoveRule
from hearthtable.games.shards.content.schema import Homebrew
from hearthtable.games.shards.content.words import TAGS, TIERS
from hearthtable.games.shards.dice.pool import throw
from hearthtable.games.shards.game import GAME
from hearthtable.games.shards.homebrew.files import file_of
from hearthtable.games.shards.homebrew.loading import read_file
from hearthtable.kernel.dice.faces import TypedDice
from hearthtable.kernel.refusal import Refusal
from tests.lab.asking import ask
from tests.shards.homebrew.files import GHOST, MOVES, MOVES_MANUAL, edited, line_of, with_file
from tests.shards.table import Table
from tests.support.scene import GM, ONE, SCREEN, TWO


@pytest.fixture
def t():
    table = Table()
    table.load(MOVES)
    return table


def listed(t, actor):
    (playable,) = t.section("moves", actor)["characters"]
    return {move["id"]: move for move in playable["moves"]}


def passages(t):
    book = manual.rulebook(t.sight(ONE))
    return {chapter.anchor(block): block for chapter in book for block in chapter.blocks}


@pytest.mark.parametrize(
    ("dice", "told", "asked"),
    [
        ((2, 2), "Kit misses: It asks something of you.", ["missed"]),
        ((6, 3), "Kit partly succeeds: It answers in riddles.", []),
        ((12, 1), "Kit succeeds: It answers truly.", []),
    ],
)
def test_a_new_move_needs_only_words(t, dice, told, asked):
    roll = t.roll("commune", *dice)
    assert roll.stat == "thoughtful"
    assert roll.card(t.sight(TWO))["words"] == told.partition(": ")[2]
    t.answer(ONE, "accept")
    assert (t.told(), t.open_kinds()) == ([told], asked)
    for question in t.state.prompts.values():
        assert question.title(t.sight(GM)).endswith("Dead. It asks something of you.")


def test_a_moves_own_bands_decide_its_tier_its_odds_and_its_rule(t):
    t.kit_does("draft_roll", move="strike")
    draft = t.section("draft", ONE)
    full = Fraction(sum(a + b >= 15 for a in range(1, 13) for b in range(1, 11)), 120)
    assert (draft["thresholds"], Fraction(draft["odds"][2]["chance"])) == (
        {"partial": 9, "full": 15},
        full,
    )
    t.roll("strike", 10, 4)
    assert t.result() == (14, "partial")
    assert Fraction(t.last.events[0].facts["odds"]["full"]) == full
    terms = {id: block.term for id, block in passages(t).items() if id.endswith(".partial")}
    assert (terms["moves.strike.partial"], terms["moves.ear.partial"]) == ("9–14", "9–12")


@pytest.mark.parametrize("tag", TAGS)
def test_the_odds_on_the_card_are_those_of_every_throw_under_other_bands_and_rulings(tag):
    t = Table()
    t.load(
        "[numbers]\naction_die = 4\n[moves.open-up]\npartial_at = 7\nfull_at = 11\n[rulings]\n"
        "action_die_is_never_discarded = true\nextra_dice_do_not_stack = true"
    )
    t.do(GM, "set_house_rule", rule="one_always_misses", on=True)
    t.do(GM, "give_boon", character=t.KIT, name="Luck", bonus=4, until="scene")
    roll = t.roll("open-up", *[2] * (3 if tag == "replace" else 4), power=t.power(4, tag), bonus=6)
    shown, pool, tiers = t.last.events[0].facts["odds"], roll.throw.pool(), Counter()
    for faces in product(*(range(1, sides + 1) for _, sides, _ in pool.dice())):
        roll.throw = throw(pool, TypedDice(faces).roll)
        tiers[roll.tier(t.sight(ONE))] += 1
    assert shown == {tier: str(Fraction(tiers[tier], tiers.total())) for tier in TIERS}


def test_a_move_can_be_switched_off_or_be_one_playbooks(t):
    shared = ["strike", "pressure", "ear", "open-up", "commune"]
    assert ([*listed(t, TWO)], [*listed(t, ONE)]) == (shared, [*shared, "howl"])
    assert t.kit_cannot("roll", move="shut-up", stat="cold") == "move_off"
    assert t.refused(TWO, "roll", character=t.MIO, move="howl") == "not_their_move"
    assert t.kit_cannot("roll", move="dance") == "not_found"
    assert (
        t.refused(GM, "give_boon", character=t.KIT, name="X", bonus=6, move="dance") == "not_found"
    )
    book, content = passages(t), content_of(t.state)
    assert "moves.shut-up" not in book
    assert book["moves.commune.trigger"].text == "Ask a ghost what it saw. Roll Thoughtful."
    assert book["moves.howl.playbook"].text == "Only The Demon has this move."
    assert "2 damage to you. Pick one of the choices." in book["playbook-demon.move.howl"].text
    sheets = {id: paper.blank_sheet(content, content.playbooks[id]) for id in ("demon", "kid")}
    assert [len(sheet["own_moves"]) for sheet in sheets.values()] == [1, 0]
    assert [sheet["stat_moves"]["brash"] for sheet in sheets.values()] == [
        ["Strike", "Howl"],
        ["Strike"],
    ]
    assert "Howl" in [feature["name"] for feature in t.section("sheets", ONE)[0]["features"]]


def test_choices_are_picked_once_each_and_give_what_they_say(t):
    t.force(t.MIO, damage=6)
    t.roll("howl", 12, 10, target=t.OGRE)
    t.answer(ONE, "accept")
    t.answer(ONE, "pick_2")
    assert (t.ogre.weakened, t.choices(ONE, "choosing")) == (1, ["pick_1", "pick_3"])
    t.tap("A friend takes heart", ally=t.MIO)
    assert (t.mio.damage, t.kit.damage, t.open_kinds()) == (2, 0, [])
    t.roll("howl", 5, 4, target=t.OGRE)
    t.answer(ONE, "accept")
    assert (t.kit.damage, t.choices(ONE, "choosing")) == (2, ["pick_1", "pick_2", "pick_3"])
    t.answer(ONE, "pick_1")
    assert (t.told(), t.open_kinds()) == (["Kit picks: They drop what they hold"], [])


@pytest.mark.parametrize("lost", ["none was named", "left", "hidden"])
def test_a_choice_neither_promises_nor_gives_anything_to_a_target_who_is_not_there(t, lost):
    t.roll("howl", 12, 10, target=None if lost == "none was named" else t.OGRE)
    t.answer(ONE, "accept")
    if lost == "left":
        t.new_scene()
    elif lost == "hidden":
        t.force(t.OGRE, hidden=True)
        assert "Ogre" not in str([t.view(ONE), t.view(SCREEN)])
    assert t.offered("Their nerve goes")[0].hint == ""
    t.answer(ONE, "pick_2")
    assert (t.told(), t.ogre.weakened) == (["Kit picks: Their nerve goes"], 0)


def test_a_hit_on_the_target_is_asked_about_only_with_one_and_damage_is_not_taken_back():
    t = Table()
    t.load(
        '[moves.shut-up]\nfull_gains = [{ gain = "harm", who = "them", die = 6 }]\n'
        'partial_gains = [{ gain = "damage", who = "them", amount = 3 }]'
    )
    t.roll("shut-up", 12, 10, target=None)
    assert "hit" not in t.offered("Hear their price")[0].hint
    t.answer(ONE, "accept")
    assert "taking" not in t.open_kinds()
    t.roll("shut-up", 5, 4)
    assert (t.answer(ONE, "accept", kind="roll").revealed, t.ogre.damage) == (True, 3)


def test_nothing_is_promised_of_a_move_that_is_switched_off():
    t = Table()
    t.force(t.KIT, damage=13)
    assert "must roll Act Under Pressure" in passages(t)["relationships.demands"].text
    t.load("[moves.pressure]\noff = true\n[moves.shut-up]\noff = true")
    (remark,) = (e.gm.text for e in t.last.events if "Do This? switched off, these" in e.gm.text)
    assert "Threatening Aura" in remark
    book, (sheet,) = passages(t), t.section("sheets", ONE)
    assert book["relationships.demands"].text.endswith("Going along earns them XP.")
    assert "Pressure" not in book["fights.onslaught"].text
    benefits = ["+d6 on Strike", "+d8 on Strike", "Incapacitated"]
    assert [row[1] for row in book["playbook-demon.damage.track"].rows] == ["None"] * 2 + benefits
    assert [row["text"] for row in sheet["track"]] == ["No benefit"] * 2 + benefits


def test_one_of_the_five_keeps_what_it_does_and_adds_what_it_is_given():
    t = Table()
    gains = '[{ gain = "xp" }, { gain = "harm", who = "them", die = 6 }]'
    t.load(f'[moves.strike]\nname = "Smite"\nstat = "any"\nfull = "Glory."\nfull_gains = {gains}')
    assert listed(t, ONE)["strike"]["short"] == "Smite"
    t.roll("strike", 12, 5, stat="cold")
    t.answer(ONE, "avoid")
    assert (t.told()[0], t.kit.xp, t.ogre.damage) == ("Kit succeeds: Glory.", 1, 5)
    assert t.choices(ONE, "taking") == ["take", "pass"]
    t.answer(ONE, "take", dice=[3])
    assert t.ogre.damage == 8


def test_a_gain_that_nobody_can_use_does_not_hold_back_the_others():
    t = Table()
    gains = '[{ gain = "healing", who = "ally" }, { gain = "harm", who = "foe", die = 6 }]'
    t.load(f"[moves.strike]\nfull_gains = {gains}")
    t.roll("strike", 12, 5)
    t.answer(ONE, "avoid")
    t.answer(ONE, "take", dice=[3])
    assert t.ogre.damage == 8


def test_no_rule_or_sheet_keeps_the_old_name_of_a_move():
    t, moves = Table(), built_in().rules.moves
    t.load("".join(f'[moves.{id}]\nname = "Deed {id[:2]}"\n' for id in moves))
    t.load("[numbers]\nspared_each = 2\n[rulings]\nmissed_strike_is_safe = true")
    content = content_of(t.state)
    blank = [
        paper.blank_sheet(content, book) | {"book": None} for book in content.playbooks.values()
    ]
    t.do(GM, "edit_build", playbook="kid")
    shown = [manual.rulebook(t.sight(ONE)), blank, t.view(ONE), t.view(GM)["builder"]]
    shown += [t.told(), rulings(content), t.section("workshop", GM)]
    shown += (t.section("manuscript", GM, key) for key in ("numbers", "rulings"))
    shown += [ask("playbooks", t.state, playbook="kid"), ask("worth", t.state)]
    shown.append(ask("fight", t.state, new="demon", fights=10))
    old = "|".join(move.short_name for move in moves.values())
    assert re.findall(rf".{{0,30}}(?:{old}).{{0,30}}", str(shown)) == []


def test_refusing_a_demand_follows_what_became_of_act_under_pressure():
    t = Table()
    t.give_string()
    t.give_string()
    for text, asked in (('name = "Hold On"', ["pressed"]), ("off = true", [])):
        t.arrange(lambda state: state.prompts.clear())
        t.load(f"[moves.pressure]\n{text}")
        t.do(ONE, "demand", who=t.KIT, target=t.MIO)
        assert t.offered("Refuse", TWO)[0].hint == ("You must roll Hold On" if asked else "")
        t.answer(TWO, "refuse")
        assert t.open_kinds() == asked


def test_a_change_under_an_open_roll_or_its_choices_is_refused(t):
    harder, other = (
        edited(MOVES, f'name = "{n}', f'full_at = 20\nname = "{n}') for n in ("How", "Com")
    )
    t.roll("howl", 12, 2)
    assert "Kit has an open roll of Howl" in t.would_break("load_homebrew", text=harder)
    assert "Kit has an open roll of Howl" in t.would_break("remove_homebrew")
    t.load(other)
    t.answer(ONE, "accept")
    assert "Kit is still choosing what Howl gives" in t.would_break("load_homebrew", text=harder)


def test_a_move_that_something_names_cannot_be_removed(t):
    boon = t.do(GM, "give_boon", character=t.KIT, name="Candle", bonus=6, move="commune").made[0]
    assert "Kit has Candle on Commune With The Dead" in t.would_break("remove_homebrew")
    t.do(GM, "remove_boon", character=t.KIT, boon=boon)
    t.load(edited(GHOST, 'moves = ["ear"]', 'moves = ["commune"]'))
    assert "The Ghost names Commune With The Dead" in t.would_break("load_homebrew", text="[moves]")


def test_a_miss_and_a_draft_outlast_their_move(t):
    t.do(TWO, "draft_roll", character=t.MIO, move="commune")
    t.roll("commune", 1, 1)
    t.answer(ONE, "accept")
    t.do(GM, "remove_homebrew")
    assert "The move Howl is removed." in t.told()
    assert t.section("prompts", GM)[0]["title"] == "Kit missed. Make your move."
    assert t.section("draft", TWO) is None


def test_a_file_replaces_the_tables_that_it_has_and_no_others(t):
    t.load("partial = 8")
    own = content_of(t.state).own
    assert (own.numbers.partial, len(own.moves)) == (8, 4)
    assert with_file(Homebrew(), *file_of(t.state.homebrew, "numbers")).rules == own
    t.load("[moves]")
    assert (content_of(t.state).numbers.partial, content_of(t.state).own.moves) == (8, {})


def test_deleting_the_last_move_from_the_campaigns_file_removes_it():
    t, written = Table(), "# Harder.\n[moves.strike]\nfull_at = 15\n"
    t.load(written)
    t.load(edited(file_of(t.state.homebrew, "numbers")[1], written, ""))
    assert t.state.homebrew.rules is None


SAVED = {
    "as Windows does": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "keys in capitals": lambda text: re.sub(r"(?m)^(\w+ =|\[.*)", lambda m: m[0].upper(), text),
    "by the rulebook's names": lambda text: text.replace(".strike]", '."Strike With Conviction"]')
    .replace("shut-up", "shut_up").replace('"demon"', '"The Demon"').replace('"brash"', "Brash"),
    "curly quotes": lambda text: re.sub(r'"([^"]*)"', r"“\1”", text),
    "dotted keys": lambda text: text.replace("[moves.strike]\nfull_at", "[moves]\nstrike.full-at"),
}  # fmt: skip


@pytest.mark.parametrize("how", SAVED)
def test_moves_read_alike_however_they_were_saved(how):
    assert read_file(Homebrew(), "", SAVED[how](MOVES)) == read_file(Homebrew(), "", MOVES)


def test_a_new_moves_id_is_kept_as_it_was_written():
    for id in ("raise_dead", "raise-dead"):
        assert id in read_file(Homebrew(), "", MOVES.replace(".commune", f".{id}")).moves


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "full_at = 15",
            "full_at = 9",
            "strike.full_at: A full success at Strike With Conviction (9)",
        ),
        ("full_at = 15", 'aim = "ally"', "strike.aim: What Strike With Conviction does rests on"),
        ("[moves.strike]", "[moves.strik]", "There is no move “strik”. Did you mean “strike”?"),
        ("[moves.shut-up]", '[moves."Strike With Conviction"]', "is already in this file"),
        ('name = "Howl"', 'name = "open up"', "howl.name: Another move is already called"),
        ("full_picks = 2", "full_picks = 4", "Howl has 3 choices, so nobody could pick 4."),
        ('gain = "damage"', 'gain = "hold"', "“hold” belongs to an Ability or a Stunt"),
        ('"healing", who = "ally"', '"xp", who = "them"', "never one who can gain “xp”"),
    ],
)
def test_a_mistake_in_a_move_is_named_with_its_line(old, new, said):
    with pytest.raises(Refusal) as refusal:
        read_file(Homebrew(), "my.toml", edited(MOVES, old, new))
    assert refusal.value.message.startswith(f"my.toml, line {line_of(MOVES, old)}, moves.")
    assert said in refusal.value.message


def test_some_move_has_to_be_left():
    ids = ("strike", "pressure", "ear", "open-up", "shut-up")
    with pytest.raises(Refusal, match="No move is left that everyone can roll"):
        read_file(Homebrew(), "", "".join(f"[moves.{id}]\noff = true\n" for id in ids))


def test_check_says_what_it_understood():
    lines = GAME.check_file("mine", edited(MOVES, '"demon"', '"demn"'))
    assert "A new move: Commune With The Dead" in lines
    assert "9–14: You deal your damage" in next(line for line in lines if "(strike)" in line)
    assert "Nobody has Howl until the playbook “demn” is loaded. Did you mean “demon”?" in lines


def test_the_manual_has_every_key():
    assert {key for key in MoveRule.model_fields if f"`{key}`" not in MOVES_MANUAL} == set()
