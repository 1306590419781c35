"""What a change of homebrew does to those who are already playing, and to the file itself."""

import pytest

from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.schema import Homebrew
from hearthtable.games.shards.homebrew.files import file_of
from hearthtable.kernel.decide import decide
from hearthtable.kernel.dice.faces import RandomDice
from tests.shards.homebrew.files import DEMON, GHOST, HORNS, NUMBERS, edited
from tests.shards.table import Table
from tests.support.scene import GM, ONE

MOON = '{ effect = "choose", what = "moon" }, '


def behind(t):
    return {row["name"]: row["hows"] for row in t.view(GM)["homebrew"]["behind"]}


def test_a_copys_secret_destiny_gives_its_own_abilities_and_none_twice():
    t = Table()
    t.load(file_of(Homebrew(), "copy:isekai")[1])
    nobody = {"name": "Rei", "playbook": "my-isekai", "ability": "my-nobody", "aspects": [*"abc"]}

    def destiny(ability):
        return nobody | {"stunt": "my-secret-destiny", "stunt_picks": {"ability": ability}}

    for ability in ("nobody", "my-nobody"):
        assert t.refused(ONE, "make_character", **destiny(ability)) == "illegal_pick"
    rei = t.do(ONE, "make_character", **destiny("my-chosen-hero")).made[0]
    assert t.state.characters[rei].abilities[1:] == ["my-nobody", "my-chosen-hero"]
    assert t.refused(GM, "give_stunt", character=rei, stunt="secret-destiny") == "illegal_feature"


def test_the_originals_stunt_gives_a_copy_no_ability_twice():
    t = Table()
    t.load(file_of(Homebrew(), "copy:isekai")[1])
    nobody = {"playbook": "my-isekai", "ability": "my-nobody", "stunt": "my-sacred-sight"}
    rei = t.do(ONE, "make_character", name="Rei", aspects=[*"abc"], **nobody).made[0]
    twice = {"character": rei, "stunt": "secret-destiny", "picks": {"ability": "nobody"}}
    assert t.refused(GM, "give_stunt", **twice) == "illegal_pick"


def test_a_copys_bonds_follow_the_ids_that_they_name():
    t = Table()
    text = edited(GHOST, "effects = [", 'effects = [{ effect = "choose", what = "partner" },')
    t.load(edited(text, 'string = "mine"', 'string = "mine", bond = "grudge"'))
    t.load(file_of(t.state.homebrew, "copy:ghost")[1])
    assert t.state.homebrew.playbooks["my-ghost"].map_steps[0].bond == "my-grudge"


def test_a_given_ability_reaches_those_in_play_and_goes_with_its_playbook():
    t = Table()
    t.load(DEMON + HORNS)
    assert ("horns" in t.kit.abilities, t.kit.armor, behind(t)) == (True, 1, {})
    assert "Horned" in [aspect.text for aspect in t.state.aspects.values() if aspect.on == t.KIT]
    renamed = DEMON + edited(HORNS, '"horns"', '"antlers"')
    assert "Horns (id horns), which would be gone" in t.would_break("load_homebrew", text=renamed)
    events = t.do(GM, "remove_homebrew", playbook="demon").events
    assert "horns" not in t.kit.abilities
    assert "Kit keeps the Powers, Aspects, defences" in events[-1].gm.text


def test_the_page_says_who_cannot_have_a_given_ability():
    t = Table()
    t.load(DEMON + HORNS + 'not_with = "demonic"')
    assert behind(t) == {"Kit": ["Lacks Horns. Horns is not for those with the Aspect Demonic."]}
    assert t.refused(GM, "catch_up", character=t.KIT) == "no_change"


def test_a_new_moon_reaches_those_in_play_and_one_who_was_left_out_can_catch_up():
    t = Table.haunted()
    t.load(edited(GHOST, "effects = [", f"effects = [{MOON}") + HORNS)
    assert t.kit.moon == "new"

    def leave_out(state):
        state.characters[t.KIT].moon = None
        state.characters[t.KIT].abilities.remove("horns")

    t.arrange(leave_out)
    assert behind(t) == {"Rei": ["Lacks Horns. The playbook gives it to all.", "Has no moon yet."]}
    assert "None moon" not in str(t.view(ONE)["sheets"])
    t.do(GM, "catch_up", character=t.KIT)
    assert (t.kit.moon, "horns" in t.kit.abilities, behind(t)) == ("new", True, {})


def test_the_villain_follows_villain_threat_unless_they_have_a_die_of_their_own():
    t = Table()
    usual, own = (t.do(GM, "add_npc", name=name, rank="villain").made[0] for name in "AB")
    was = t.state.npcs[usual].threat
    t.set(own, threat=4)
    events = t.load("villain_threat = 6").events
    assert (t.state.npcs[usual].threat, t.state.npcs[own].threat) == (6, 4)
    assert (events[-1].gm.text, events[-1].players) == ("A’s Threat die is now d6.", None)
    assert behind(t) == {"B": ["Has a Threat die of their own: d4, not d6."]}
    t.do(GM, "remove_homebrew")
    assert (t.state.npcs[usual].threat, behind(t)) == (was, {})


def test_changed_arrays_leave_stats_alone_and_say_so():
    t = Table.haunted()
    events = t.load(edited(GHOST, 'cold = "d10"', 'cold = "d12"')).events
    assert (t.kit.stats["cold"], events[-1].gm.text[:22]) == (10, "Rei keeps their Stats.")


def test_a_spent_effect_stays_spent_when_another_is_put_before_it():
    t = Table.haunted()
    t.harm(9)
    t.answer(ONE, "not-all-there.1")
    guard = '{ effect = "guard", cancel = true,'
    lesser = '{ effect = "guard", reduce = 2, cost = { once_per = "scene" } },\n'
    t.load(edited(edited(GHOST, guard, lesser + guard), '"holy_ground"', '"alone"'))
    t.harm(6)
    assert [id for id in t.choices(ONE) if id.startswith("not-all")] == ["not-all-there.1"]
    t.answer(ONE, "not-all-there.1")
    t.load(GHOST)
    assert t.kit.used == {"not-all-there.1": "scene", "not-all-there.0": "scene"}


def test_a_boon_a_toggle_and_a_guard_follow_their_effects_too():
    t = Table.haunted()
    glow = '{ gain = "boon", change = { bonus = 4 } }'
    boon = f'{{ effect = "action", label = "Glow", gains = [{glow}] }},'
    guard = '{ effect = "guard", reduce = 1 },'
    toggle = '{ effect = "roll", change = { bonus = 6 }, cost = { doom = 1 } },'
    t.load(edited(GHOST, "effects = [", f"effects = [{boon}{guard}{toggle}"))
    t.kit_does("use", action="grudge.1")
    t.kit_does("draft_roll", move="ear")
    t.kit_does("adjust_draft", move="ear", draft=t.view(ONE)["draft"]["id"], using=["grudge.3"])
    t.harm(6)
    t.answer(ONE, "grudge.2")
    trait, boon = '{ effect = "trait", id = "pale" },', boon.replace("[", '[{ gain = "xp" }, ')
    t.load(edited(GHOST, "effects = [", f"effects = [{trait}{boon}{guard}{toggle}"))
    assert [held.key for held in t.kit.boons.values()] == ["grudge.2.2"]
    assert [draft.options.using for draft in t.state.aside.drafts.values()] == [["grudge.4"]]
    assert "grudge.3" not in t.choices(ONE)


def file(t, wanted):
    return file_of(t.state.homebrew, wanted)[1]


def test_a_file_comes_back_with_its_comments():
    t = Table()
    t.load("\ufeff" + GHOST.replace("\n", "\r\n"))
    assert file(t, "playbook:ghost") == GHOST
    noted = f"# Too strong?\n{DEMON}"
    assert "No rule changes" in t.load(noted).events[0].gm.text
    assert (file(t, "playbook:demon"), t.kit.billing) == (noted, "The Demon · Demon")
    t.load(DEMON)
    t.do(GM, "remove_homebrew", playbook="ghost")
    assert t.state.homebrew == Homebrew()


def test_a_short_file_of_numbers_comes_back_with_the_rest_after_it():
    t = Table()
    t.load(f"# Harder\n{NUMBERS}")
    text = file(t, "numbers")
    assert (text.startswith(f"# Harder\n{NUMBERS}"), text.count("\nvillain_limit =")) == (True, 1)
    assert "Nothing changes" in t.load(text).events[0].gm.text


def test_a_text_that_no_longer_says_what_is_played_is_not_shown():
    stale = Homebrew(sources={"playbook:demon": edited(DEMON, "surges = 5", "surges = 1")})
    assert file_of(stale, "playbook:demon")[1] == DEMON


@pytest.mark.parametrize("focus", ["playbook:demon", "copy:demon"])
def test_an_edit_of_an_older_edition_replaces_a_newer_only_when_told_to(server, focus):
    gm = server.create("shards", demo=False)
    opened = gm.view(focus=focus)["homebrew"]["file"]
    first, second = (
        {"text": edited(opened["text"], "surges = 5", f"surges = {n}"), "base": opened["edition"]}
        for n in (6, 7)
    )
    gm.do("load_homebrew", **first)
    assert gm.refused("load_homebrew", **second) == "changed_meanwhile"
    gm.do("load_homebrew", **second, anyway=True)
    id = opened["name"].removesuffix(".toml")
    assert gm.view(focus=f"playbook:{id}")["homebrew"]["file"]["text"] == second["text"]


def test_a_command_shares_the_homebrew_that_it_leaves_alone():
    t = Table()
    t.load(GHOST)
    before, command = t.state, t.game.parse({"type": "award_plot_point", "character": t.KIT})
    after = decide(t.game, t.document, GM, command, RandomDice(1), {}, before).state
    assert after.characters != before.characters
    assert content_of(after) is content_of(before)
    t.do(GM, "set_additions", on=False)
    assert (content_of(before).additions, content_of(t.state).additions) == (True, False)
