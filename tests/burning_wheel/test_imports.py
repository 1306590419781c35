import json
from pathlib import Path

import pytest

from hearthtable.games.burning_wheel.game import GAME
from hearthtable.games.burning_wheel.wounds import penalty
from hearthtable.kernel.refusal import Refusal
from tests.support.scene import GM, ONE, MemoryTable

FILES = Path(__file__).parent / "files"
FOUNDRY = (FILES / "foundry-character.json").read_text(encoding="utf-8")
CHARRED = (FILES / "charred.char").read_text(encoding="utf-8")
SAMPLES = Path(__file__).parents[3] / "shared" / "samples" / "foundry"


def imported(text):
    table = MemoryTable(GAME)
    table.do(ONE, "import_character", text=text)
    return table


def sheet(table):
    return table.state.party()[0]


def ratings(table):
    return ", ".join(map(str, sheet(table).in_order()))


def changed(text, change):
    document = json.loads(text)
    change(document)
    return json.dumps(document)


def test_a_foundry_character_keeps_its_figures():
    table = imported(FOUNDRY)
    ysolde = sheet(table)
    assert ratings(table) == (
        "Will G5, Perception B4, Agility B3, Speed B4, Power B5, Forte B5, Health B5, Steel B4, "
        "Resources B3, Faith B4, Grief B2, Bell Song B3, Foundry B4, Star Reading B2, "
        "Climbing (learning)"
    )
    natures = [ysolde.ability(name).nature for name in ("Faith", "Bell Song", "Star Reading")]
    assert natures == ["faith", "magical", "astrology"]
    assert ysolde.ability("Grief").rolls_open
    assert (ysolde.ability("Will").difficult, ysolde.ability("Will").spent.fate) == (2, 7)
    assert (ysolde.ability("Climbing").routine, ysolde.ability("Resources").tax) == (2, 1)
    assert (str(ysolde.artha), ysolde.cash) == ("4 Fate, 2 Persona, 1 Deeds", 3)
    assert [w.severity for w in ysolde.wounds.values()] == ["superficial", "superficial", "midi"]
    assert (penalty(ysolde), ysolde.set_thresholds) == ((1, 0), None)
    assert [entry.text for entry in ysolde.listed("belief")] == ["The bell will ring again."]
    assert table.sight(ONE).owns(ysolde.id)


def test_an_import_says_what_it_left_out_and_can_be_discarded():
    table = imported(FOUNDRY)
    left_out = " ".join(table.prompt().left_out)
    assert all(word in left_out for word in ("Circles", "chest of silver", "weapons", "lifepath"))
    table.do(ONE, "discard_import", prompt=table.prompt().id)
    assert not table.state.characters


def test_a_foundry_npc_arrives_hidden_with_its_own_thresholds():
    ptgs = {f"{s}Thresh": n for n, s in enumerate(("su", "li", "mi", "se", "tr", "mo"), 4)}
    npc = {"name": "Zzyzx", "type": "npc", "data": {"forte": {"exp": "6", "shade": " g "}}}
    npc["data"]["ptgs"] = ptgs | {"liTaken": "2"}
    table = MemoryTable(GAME)
    assert table.refused(ONE, "import_character", text=json.dumps(npc), npc=True) == "gm_only"
    table.do(GM, "import_character", text=json.dumps(npc), npc=True)
    (made,) = table.state.npcs.values()
    assert (made.ability("Forte").rating, penalty(made).dice) == ("G6", 2)
    assert made.thresholds() == [4, 5, 6, 7, 8, 9]
    assert "Zzyzx" not in table.known_to(ONE)


def test_charred_asks_for_roots_and_then_for_the_players_word():
    table = imported(CHARRED)
    stats = "Will G4, Perception B5, Agility B5, Speed B4, Power B3, Forte B4"
    assert ratings(table) == stats
    table.answer(ONE, "roots", root1="agility/power", root2="will", magical=[2])
    assert "Singing, which was given no root." in table.prompt().left_out
    assert ratings(table) == stats
    table.answer(ONE, "confirm")
    assert ratings(table) == f"{stats}, Eel-wise B3, Marsh Charm G3, Spear B4"
    assert sheet(table).ability("Marsh Charm").nature == "magical"


@pytest.mark.parametrize("text", [FOUNDRY, CHARRED])
def test_a_file_reads_the_same_however_it_was_saved(text):
    saved = "\ufeff" + text.replace("\n", "\r\n").replace('"B"', '" b"') + "\r\n"
    saved = saved.replace('"age": 41', '"age": 41.0').replace('"skill"', '"Ｓkill"')
    assert GAME.check_file("x.json", saved) == GAME.check_file("x.json", text) != []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FOUNDRY[:900], "not whole JSON.*line"),
        (changed(FOUNDRY, lambda d: d["system"]["will"].update(exp="five")), "system.will: exp"),
        (changed(FOUNDRY, lambda d: d["system"]["will"].update(exp=4.5)), "system.will: exp"),
        (changed(FOUNDRY, lambda d: d["system"]["will"].update(exp=True)), "system.will: exp"),
        (changed(FOUNDRY, lambda d: d["items"][0]["system"].update(shade="Q")), "items.0 .Foundry"),
        (changed(FOUNDRY, lambda d: d.update(type="setting")), "not a Burning Wheel character"),
        (changed(CHARRED, lambda d: d.update(serialize_version=2)), "only version 1"),
        (changed(CHARRED, lambda d: d["stats"][0].update(mentalPoints=-1)), "stats.0.mentalPoints"),
        ("[" * 100_000, "not whole JSON"),
        (" " * 2_000_001, "over 2,000,000"),
        ("{}", "neither"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_with_its_place_and_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        imported(text)


def test_other_files_are_not_claimed():
    assert GAME.check_file("playbook.toml", 'name = "The Monk"') is None
    assert GAME.check_file("campaign.json", '{"state": {"forte": 1}}') is None


REAL = {
    "romeo": "Will B4, Perception B3, Agility B3, Speed B3, Power B4, Forte B4, Health B4, "
    "Steel B3, Circles B3, Resources B2, Brawling B2, Intimidation B1, Persuasion B3, Sword B5, "
    "Theatrics B4, Falsehood (learning), Firearms (learning), The Power of Jazz (learning)",
    "tybalt": "Will B3, Perception B3, Agility B3, Speed B3, Power B4, Forte B4, Brawling B2, "
    "Intimidation B3, Persuasion B1, Sword B3",
    "hamlet": "Will B1, Perception B1, Agility B1, Speed B1, Power B1, Forte B1",
}


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="Foundry's own GPL test actors are not shipped")
@pytest.mark.parametrize("name", REAL)
def test_real_foundry_actors(name):
    table = imported((SAMPLES / f"foundry-{name}.json").read_text(encoding="utf-8"))
    assert ratings(table) == REAL[name]
    actor = sheet(table)
    assert actor.set_thresholds is None
    if name == "romeo":
        assert (str(actor.artha), actor.cash, actor.funds) == ("1 Fate, 3 Persona, 2 Deeds", 2, 2)
        assert (penalty(actor), actor.ability("Falsehood").routine) == ((0, 1), 3)
        assert (actor.ability("Power").difficult, len(actor.listed("belief"))) == (2, 3)
    else:
        assert not actor.listed("belief", "instinct")
        assert "Health, which has no exponent in the file." in table.prompt().left_out
