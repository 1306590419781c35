"""Work is kept as it is typed, and plays only once it is put in play."""

import random

import pytest
from pydantic_core import to_json

from hearthtable.games.shards.content import built_in, content_of
from hearthtable.games.shards.content.schema import Homebrew
from hearthtable.games.shards.game import GAME
from hearthtable.games.shards.state import MOST_MANUSCRIPTS
from hearthtable.kernel.decide import faults
from hearthtable.kernel.forms.parts import walk
from hearthtable.kernel.refusal import Refusal
from tests.guards.test_markup import MARKUP, TYPED, Names
from tests.shards.homebrew.files import DEMON, edited
from tests.shards.table import Table
from tests.shards.workshop.desk import Controls, Desk
from tests.support.scene import GM, ONE, SCREEN

WORDS = {
    "name": "The Ghost",
    "text": "Dead, and busy.",
    "abilities.0.name": "怨霊",
    "abilities.0.text": "You hold a grudge.",
    "stunts.0.name": "Pilgrim",
    "stunts.0.text": "You walk through walls.",
}
COMMUNE = {"name": "Commune", "trigger": "When you ask", "partial": "Riddles.", "full": "Truth."}


def unfinished(table):
    return [work["title"] for work in table.section("workshop", GM)["unfinished"]]


def why_not(desk, **fields):
    with pytest.raises(Refusal) as refusal:
        desk.play(**fields)
    return refusal.value.message


def test_a_playbook_needs_only_its_words_and_a_stunt_can_be_words_alone():
    t = Table()
    desk = Desk(t, "new-playbook:1")
    assert desk.to_do() == dict.fromkeys(WORDS, "")
    desk.write(WORDS)
    assert (t.state.homebrew, unfinished(t)) == (Homebrew(), ["The Ghost"])
    desk.play()
    book = t.state.homebrew.playbooks["ghost"]
    # The Monk has a Pilgrim.
    assert (book.stunts[0].id, book.stunts[0].effects, unfinished(t)) == ("pilgrim-2", (), [])
    again = Desk(t, "playbook:ghost")
    again.edit("stunts.0.name", "Draught")
    again.play()
    assert t.state.homebrew.playbooks["ghost"].stunts[0].id == "pilgrim-2"


def test_what_is_wrong_is_kept_pointed_at_and_left_out_of_the_preview():
    t = Table()
    desk = Desk(t, "playbook:demon")
    t.do(GM, "set_paused", paused=True)
    desk.write({"name": "The Oni", "place": "first", "track.2.at": 5, "stunts.1.text": " "})
    desk.add("stunts.0.effects", "roll")
    t.do(GM, "set_paused", paused=False)
    assert desk.part("place").value == "first"
    assert desk.to_do() == {
        "stunts.1.text": "",
        "place": "Give a whole number from 0 to 1000, not “first”.",
    }
    assert desk.view()["preview"]["sheet"]["name"] == "The Oni"
    assert "2 things left to do" in why_not(desk)
    desk.write({"place": "", "track.2.at": 20, "stunts.1.text": "Words."})
    ((at, _),) = desk.to_do().items()
    assert (desk.part(at).kind, t.state.homebrew) == ("wanted", Homebrew())


def test_the_preview_tries_on_the_stunt_that_is_being_written():
    desk = Desk(Table(), "copy:demon")
    desk.add("stunts")
    last = desk.part("stunts").parts[-1].at
    desk.add(f"{last}.effects", "roll")
    desk.write({f"{last}.effects.0.when.moves": ["ear"], f"{last}.effects.0.change.modifier": 25})
    moves = desk.view()["preview"]["sheet"]["moves"]
    changed = [(m["name"], m["chance"]) for m in moves if m["chance"] != m["without"]]
    assert changed == [("Ear To The Ground", "100%")]


def test_the_tables_words_follow_the_effect_until_the_author_changes_them():
    desk = Desk(Table(), "new-playbook:1")
    # The rules list its Powers anyway.
    assert desk.part("abilities.0.text").options == []
    desk.add("stunts.0.effects", "roll")
    desk.add("stunts.0.effects.0.change.stat_steps")
    desk.edit("stunts.0.text", desk.part("stunts.0.text").options[0].value)
    desk.edit("stunts.0.effects.0.when.power", "innate")
    desk.add("stunts.0.effects", "armor")
    desk.edit("stunts.0.effects.1", do="remove")
    said = "When you roll any move with an innate Power, step up your Stat."
    assert desk.part("stunts.0.text").value == said
    desk.edit("stunts.0.text", f"It burns. {said}")
    desk.edit("stunts.0.effects.0.when.power", "artifact")
    assert desk.part("stunts.0.text").value == f"It burns. {said}"


def test_a_moves_preview_reads_as_the_rules_will():
    desk = Desk(Table(), "new-move:1")
    desk.write(COMMUNE)
    desk.add("full_gains", "plot_points")
    desk.add("choices")
    desk.edit("choices.0.text", "A warning")
    desk.add("choices.0.gains", "xp")
    assert [each.where for each in desk.view()["to_do"]] == ["Choices"]
    desk.edit("full_picks", 1)
    move = desk.view()["preview"]["move"]
    assert move["outcomes"][2]["text"] == "Truth. 1 Plot Point for you. Pick one of the choices."
    assert move["choices"] == ["A warning (1 XP for you)"]
    assert "whatever its words say" not in desk.html()
    assert "whatever its words say" in Desk(desk.table, "move:strike").html()


def test_the_log_and_the_lists_say_plainly_what_was_put_in_play():
    t = Table()

    def news(of, values):
        desk = Desk(t, of)
        desk.write(values)
        desk.play()
        return t.told()[0 : 2 if len(values) == 2 else 1]

    assert news("new-playbook:1", WORDS) == ["A new playbook: The Ghost."]
    assert news("playbook:ghost", {"surges": 2}) == ["The playbook The Ghost changes."]
    assert news("move:open-up", {"off": True}) == ["Open Up is switched off."]
    assert news("move:strike", {"name": "Cut", "full_at": 15}) == [
        "The move Strike With Conviction is renamed Cut.",
        "Cut changes: full success at 15.",
    ]
    shelves = t.section("workshop", GM)
    assert shelves["moves"][0]["bands"] == (9, 15)
    assert [each["name"] for each in shelves["conditions"] if not each["hinders"]] == ["Angry"]


def test_a_copy_goes_beside_the_original_and_refers_to_its_own_abilities():
    t = Table()
    Desk(t, "copy:isekai").play()
    book = t.state.homebrew.playbooks["isekai-copy"]
    lent = {id for f in book.stunts for e in f.effects for id in getattr(e, "one_of", ())}
    assert lent - {ability.id for ability in book.abilities} == {"half-demon"}


def test_what_is_removed_can_be_brought_back_and_moved():
    t = Table()
    desk, stunts = Desk(t, "playbook:monk"), built_in().playbooks["monk"].stunts
    desk.edit("stunts.1", do="remove")
    desk.write({"surges": 9})
    desk.write({"surges": built_in().playbooks["monk"].surges})
    removed = desk.view()["removed"]
    desk.edit(removed["at"], removed["value"], "insert")
    assert not desk.view()["changed"]
    desk.edit("stunts.1", do="up")
    desk.edit("stunts.1", do="down")
    desk.play()
    assert t.state.homebrew.playbooks["monk"].stunts[:3] == (stunts[1], stunts[2], stunts[0])
    t.do(GM, "remove_homebrew", playbook="monk")
    assert not desk.view()["changed"]


def test_a_move_a_condition_and_a_table_each_leave_the_others_as_they_are():
    t = Table()
    move, stats, guilt = (Desk(t, of) for of in ("new-move:1", "stats", "new-condition:1"))
    move.write(COMMUNE | {"full_at": 8})
    stats.edit("cold", "Cunning")
    assert "must need more" in move.to_do()["full_at"]
    move.edit("full_at", 15)
    assert move.view()["preview"]["move"]["outcomes"][1]["totals"] == "9–14"
    move.play()
    stats.play()
    guilt.write({"name": "Guilty", "move": "commune", "clear": "Confess.", "rally": "weeps"})
    guilt.play()
    own = content_of(t.state).own
    assert (own.stats.cold, [*own.moves], [*own.conditions]) == ("Cunning", ["commune"], ["guilty"])
    assert "Cold" not in Desk(t, "new-playbook:1").html().partition("href=")[0]
    assert t.refused(GM, "take_out_of_play", of="move:commune") == "bad_homebrew"
    for of in ("condition:guilty", "move:commune", "stats"):
        t.do(GM, "take_out_of_play", of=of)
    assert (t.state.homebrew, unfinished(t)) == (Homebrew(), [])


@pytest.mark.parametrize("name", ["Under Pressure!", "One-off Leap"])
def test_a_stunt_can_name_a_new_move_whatever_that_is_called(name):
    t = Table()
    move, book = Desk(t, "new-move:1"), Desk(t, "playbook:demon")
    move.write(COMMUNE | {"name": name})
    move.play()
    (id,) = content_of(t.state).own.moves
    book.edit("track.0.moves", [id])
    book.play()
    assert t.state.homebrew.playbooks["demon"].track[0].moves == (id,)


def test_a_renamed_move_does_not_keep_the_drafts_short_name():
    t = Table()
    desk = Desk(t, "move:strike")
    desk.edit("name", "Smite")
    desk.play()
    assert content_of(t.state).rules.moves["strike"].short_name == "Smite"


def test_a_change_that_would_break_a_character_is_refused_and_kept():
    t = Table()
    desk = Desk(t, "playbook:demon")
    desk.edit("abilities.0", do="remove")
    assert "Kit has Demon" in why_not(desk)
    assert unfinished(t) == ["The Demon"]
    t.do(GM, "discard_manuscript", of=desk.of)
    assert not desk.view()["changed"]


def test_the_author_is_told_what_putting_it_in_play_would_replace():
    t = Table()
    desk = Desk(t, "playbook:demon")
    desk.edit("surges", 7)
    assert not desk.view()["play"].confirm
    t.load("# Mine\n" + edited(DEMON, "surges = 5", "surges = 6"))
    assert "changed since you began" in why_not(desk)
    offer = desk.view()["play"]
    assert ["replaces" in line or "comments" in line for line in offer.confirm] == [True, True]
    desk.play(anyway=offer.command["anyway"])
    assert (t.state.homebrew.playbooks["demon"].surges, t.state.homebrew.sources) == (7, {})


def test_undo_takes_it_out_of_play_and_loses_no_writing(server):
    gm = server.create("shards")
    for key, value in COMMUNE.items():
        gm.do("edit_manuscript", of="new-move:1", at=[key], value=value)
    gm.do("put_in_play", of="new-move:1")
    assert gm.view()["workshop"]["unfinished"] == []
    gm.do("undo")
    (work,) = gm.view()["workshop"]["unfinished"]
    gm.do("put_in_play", of=work["of"])
    assert gm.view()["workshop"]["moves"][-1]["trigger"] == "When you ask"


def test_work_that_was_undone_outlasts_more_undoing_and_other_homebrew(server):
    gm = server.create("shards")

    def on_the_desk():
        return [work["title"] for work in gm.view()["workshop"]["unfinished"]]

    for name in ("The Oni", "The Ogre"):
        gm.do("edit_manuscript", of="playbook:demon", at=["name"], value=name)
        gm.do("put_in_play", of="playbook:demon")
    gm.do("load_homebrew", text='[stats]\ncold = "Sly"')
    for _ in range(3):
        gm.do("undo")
    assert on_the_desk() == ["The Ogre"]
    for name in ("Sly", "Wily", "Keen"):
        gm.do("load_homebrew", text=f'[stats]\ncold = "{name}"')
    assert on_the_desk() == ["The Ogre"]


def test_an_edit_that_was_taken_back_does_not_hide_a_file_loaded_since():
    t = Table()
    desk = Desk(t, "playbook:demon")
    desk.write({"surges": 7})
    desk.write({"surges": 5})
    t.load(edited(DEMON, "surges = 5", "surges = 6"))
    assert (desk.part("surges").value, unfinished(t)) == (6, [])


@pytest.mark.parametrize("meanwhile", ["remove", "up", "file", "discard"])
def test_an_edit_from_a_page_that_is_behind_never_lands_on_another_item(meanwhile):
    t = Table()
    desk = Desk(t, "playbook:demon")
    if meanwhile == "discard":
        desk.edit("stunts.1", do="up")
    sends = desk.view()["edits"]
    typed = {"of": sends["of"], "order": sends["order"], "at": ["stunts", 1, "text"]}
    if meanwhile == "file":
        t.load(edited(DEMON, "surges = 5", "surges = 6"))
    else:
        desk.add("stunts")
        t.do(GM, "edit_manuscript", **typed, value="Typing and adding move nothing.")
        if meanwhile == "discard":
            t.do(GM, "discard_manuscript", of=desk.of)
        else:
            desk.edit("stunts.1", do=meanwhile)
    assert t.refused(GM, "edit_manuscript", **typed, value="Late.") == "stale_form"


def test_only_the_folds_that_are_open_are_drawn():
    desk = Desk(Table(), "playbook:monk")
    desk.edit("stunts.1.text", "")
    shut, one = desk.html(desk.of), desk.html(f"{desk.of},stunts.1.text,advances.2")
    assert set(Controls(shut).values) <= {"name", "text"}
    assert 'href="#stunts.1.text"' in shut
    assert {'name="stunts.1.text"' in one, 'name="advances.2.text"' in one} == {True}
    assert 'name="stunts.2.text"' not in one
    assert len(one) < len(desk.html()) / 8


def test_unfinished_work_is_the_demon_lords_alone_and_is_never_markup():
    t = Table()
    desk = Desk(t, "new-playbook:1")
    desk.write(dict.fromkeys(WORDS, TYPED) | {"place": TYPED})
    for kind, key in (("aspect", "text"), ("trait", "id")):
        desk.add("stunts.0.effects", kind)
        desk.edit(f"{desk.part('stunts.0.effects').parts[-1].at}.{key}", TYPED)
    assert "qtag" in desk.html()
    assert not Names(desk.html()).found & MARKUP
    for actor in (ONE, SCREEN):
        assert b"qtag" not in to_json(t.view(actor, desk.of))
    assert "qtag" not in str(t.told())


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"of": "playbook:nobody"}, "not_found"),
        ({"at": ["stunts", 99, "name"]}, "no_such_place"),
        ({"at": ["colour"]}, "no_such_place"),
        ({"at": ["stunts", 0, "effects"], "do": "add", "value": "fly"}, "no_such_place"),
        ({"value": ["a list"]}, "bad_value"),
        ({"value": "long" * 50_000}, "too_large"),
    ],
)
def test_an_edit_that_no_form_could_send_is_refused(fields, code):
    usual = {"of": "playbook:demon", "at": ["name"], "value": "Oni"}
    assert Table().refused(GM, "edit_manuscript", **usual | fields) == code


def test_the_desk_has_room_for_so_much_unfinished_work():
    t = Table()
    Desk(t, "stats").edit("cold", "")
    for number in range(MOST_MANUSCRIPTS):
        Desk(t, f"new-move:{number}").edit("name", "Dance")
    assert t.refused(GM, "edit_manuscript", of="stats", at=["cold"], value="Sly") == "too_many"


def any_edit(view, rng):
    """What some control of the form could send."""
    *_, part = rng.choice([c for c in walk(view["parts"]) if c[-1].at or c[-1].options])
    option = rng.choice(part.options).value if part.options else None
    match part.kind:
        case "sentence" | "wanted":
            return option, None, "add"
        case "list" if part.action:
            return part.at, option, "add"
        case "item":
            return part.at, None, rng.choice(["up", "down", "remove"])
        case "pick":
            return part.at, rng.choice([option, option, None]) if part.action else option, "set"
        case "many":
            return part.at, option and [option], "set"
        case "text" | "number" | "flag":
            typed = {"text": ["", "Ash", "桔梗"], "number": [1, 12, "", "x"], "flag": [True, False]}
            return part.at, rng.choice(typed[part.kind]), "set"
    return None


@pytest.mark.parametrize("of", ["new-playbook:1", "new-move:1", "condition:angry", "rulings"])
def test_whatever_is_typed_the_form_is_drawn_and_only_what_works_is_played(of):
    t, rng = Table(), random.Random(of)
    desk = Desk(t, of)
    desk.write({"new-playbook:1": WORDS, "new-move:1": COMMUNE}.get(of, {}))
    played = 0
    for _ in range(30):
        view = desk.view()
        if view["changed"] and not view["to_do"]:
            other = Table()
            other.document = t.document
            Desk(other, of).play()
            assert not list(faults(GAME, other.state))
            played += 1
        if edit := any_edit(view, rng):
            desk.edit(*edit)
    assert played
    assert "data-edits" in desk.html()
