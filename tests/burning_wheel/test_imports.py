import json
from pathlib import Path

import pytest

from hearthtable.games.burning_wheel.game import GAME
from hearthtable.games.burning_wheel.sheet.armor import MOST_ARMOR
from hearthtable.games.burning_wheel.sheet.wounds import penalty
from hearthtable.kernel.refusal import Refusal
from tests.support.scene import GM, ONE, MemoryTable

FILES = Path(__file__).parent / "files"
FOUNDRY = (FILES / "foundry-character.json").read_text(encoding="utf-8")
CHARRED = (FILES / "charred.char").read_text(encoding="utf-8")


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


def test_foundry_gear_and_spells_keep_their_figures():
    table = imported(FOUNDRY)
    ysolde, parts = sheet(table), dict(line.split(": ", 1) for line in table.prompt().read)
    assert parts["Weapons"].split("; ") == [
        "Clapper (B4/B8/B12, Add 2, VA 2, superior, Foundry)",
        "Clapper (butt) (B3/B5/B7, Add 2, VA 0, superior, Foundry)",
        "Tongs (G3/G6/G9, Add 1, VA 0)",
        "Arbalest (G5/G9/G13, die of fate 3 and 5, VA 3, poor)",
        "Sling (B3/B6/B9, die of fate 2 and 4, VA 0, Foundry)",
    ]
    assert (
        next(iter(ysolde.weapons.values())).notes
        == "Still rings. Hands: two. Speed 1. Length: long"
    )
    (leathers,) = ysolde.armor.values()
    left = {place: leathers.left(place) for place in leathers.covers}
    assert left == {"torso": 2, "right_arm": 2, "left_arm": 0, "left_leg": 2}
    assert (leathers.quality, leathers.worn) == ("poor", True)
    assert list(map(str, leathers.penalties)) == ["+1 Ob to Agility", "−1D to Speed"]
    assert parts["Spells"] == "Shatter Peal (Ob 4, B3/B5/B7, VA 2); Far Toll (Ob varies)"
    spells = [(spell.skill, spell.instant) for spell in ysolde.spells.values()]
    assert spells == [("Bell Song", True), (None, False)]
    assert [held.name for held in ysolde.sustained.values()] == ["Far Toll", "A spell"]
    assert (ysolde.ability("Will").tax, ysolde.ability("Forte").tax) == (0, 1)
    assert [entry.text for entry in ysolde.listed("gear")] == ["Hammer (melee weapon)"]


def test_a_weapons_attacks_go_by_their_numbers():
    in_any_order = json.dumps(json.loads(FOUNDRY), sort_keys=True).replace('"0": {', '"2": {')
    names = [weapon.name for weapon in sheet(imported(in_any_order)).weapons.values()]
    assert names[:2] == ["Clapper (butt)", "Clapper (2)"]


def test_foundry_traits_and_ties_keep_their_figures():
    ysolde = sheet(imported(FOUNDRY))
    effects = [
        e.effect.model_dump(exclude_defaults=True) for e in ysolde.entries.values() if e.effect
    ]
    assert effects == [{"calls_on": ["Foundry"]}, {"ob": 1, "ob_on": ["Perception", "Observation"]}]
    ties = [(tie.kind, tie.text, tie.steps) for tie in ysolde.listed("contact", "enemy")]
    assert ties == [("contact", "Old Wat (minor)", 2), ("enemy", "The Prior (powerful)", 0)]


@pytest.mark.parametrize("odd", ["maybe", 2, [True, False], {"value": True}])
def test_a_foundry_flag_that_is_no_flag_is_taken_as_off_and_said_to_be(odd):
    modifiers = {"obModifier": 1, "obModifierTarget": "Sword", "dieModifier": 1}
    items = [
        item("Lucky", "trait", hasDieModifier=odd, hasObModifier="true", **modifiers),
        item("Tam", "relationship", enmity=odd),
        item("Thief", "reputation", dice=1, infamous=odd),
        item("Sword", "skill", **rated(3), learning=odd),
        item("Hex", "spell", obstacle="3", upSpell=odd),
    ]
    table = imported(actor(items=items, forte=rated(4) | {"open": odd}, ptgs={"gritting": odd}))
    lucky, tam, thief = sheet(table).entries.values()
    assert (lucky.effect.ob, lucky.effect.dice) == (1, 0)
    assert (tam.kind, thief.text, sheet(table).named("Sword").exponent) == (
        "relationship",
        "Thief",
        3,
    )
    assert [spell.ob for spell in sheet(table).spells.values()] == [3]
    assert sum("is taken as no" in line for line in table.prompt().to_check) == 7
    assert "(Lucky): hasDieModifier is not a yes or a no" in " ".join(table.prompt().to_check)


def test_an_odd_foundry_item_costs_only_its_own_figures():
    items = [
        item("Axe", "melee weapon", attacks=[{"power": "lots"}], description="Heavy"),
        item("Hex", "spell", obstacle="Will"),
        item("hex", "spell", obstacle="3^"),
        item("Lucky", "trait", hasDieModifier=True, dieModifier=1),
        item("Tam", "relationship", building=True, buildingProgress=["1"]),
    ]
    table = imported(actor(items=items, forte=rated(4)))
    spells = [(spell.name, spell.ob, spell.notes) for spell in sheet(table).spells.values()]
    assert spells == [("Hex", None, "Obstacle: Will"), ("hex (2)", 3, "")]
    lines = [entry.text for entry in sheet(table).entries.values()]
    assert lines == ["Axe (melee weapon): Heavy", "Lucky", "Tam"]
    left_out = " ".join(table.prompt().left_out)
    assert all(word in left_out for word in ("attacks.0.power", "trait Lucky", "towards Tam"))


def test_gear_that_finds_no_room_stays_as_words_and_an_unfilled_die_of_fate_is_the_usual():
    bow = item("Bow", "ranged weapon", usePower=True, incidentalRoll=0, markRoll=0)
    helms = [item("Helm", "armor", dice=1, hasHelm=True)] * (MOST_ARMOR + 1)
    hoarder = sheet(imported(actor(items=[bow, *helms], forte=rated(4))))
    assert [weapon.limits for weapon in hoarder.weapons.values()] == [[2, 4]]
    assert [entry.text for entry in hoarder.entries.values()] == ["Helm (armor)"]


def test_an_import_says_what_it_left_out_and_can_be_discarded():
    table = imported(FOUNDRY)
    left_out = " ".join(table.prompt().left_out)
    assert all(word in left_out for word in ("Circles", "chest of silver", "Hammer", "lifepath"))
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


def actor(type="character", items=(), **system):
    return json.dumps({"name": "Edda", "type": type, "system": system, "items": list(items)})


def rated(exp, shade="B", **more):
    return {"exp": exp, "shade": shade, **more}


def item(name, type, **system):
    return {"name": name, "type": type, "system": system}


def test_a_half_filled_foundry_sheet_is_read_with_its_oddities():
    unset = rated(None, fate=None) | {"<<": rated(1)}
    boxes = {f"wound{n}": {"amount": "0", "threshold": "bruise"} for n in range(1, 17)}
    items = [
        item("Belief 1", "belief", text="", fate=False),
        item("Armor", "skill", training=True, exp=1),
        item("Bow", "skill", learning=True, exp=1, root1="forte", learningProgress="3"),
        item("Hexes", "skill", magical=True, open=False, **rated(2)),
    ]
    stats = {"power": rated(4), "forte": rated("4"), "custom2": rated(0, name="")}
    table = imported(actor(items=items, health=unset, ptgs=boxes, mountedStride=0, **stats))
    assert ratings(table) == "Power B4, Forte B4, Hexes B2, Bow (learning)"
    assert [entry.text for entry in sheet(table).entries.values()] == ["Armor (training)"]
    assert (sheet(table).set_thresholds, sheet(table).notes) == (None, "")
    assert "Health, which has no exponent in the file." in table.prompt().left_out


def test_a_foundry_npc_keeps_its_hesitation_reflexes_and_bio():
    stored = {"hesitation": 2, "reflexes": 5, "bio": "Owes the miller."}
    table = imported(actor("npc", will=rated(3), forte=rated(3), **stored))
    hag = sheet(table)
    assert (hag.hesitation(), hag.reflexes(), hag.notes) == (2, ("black", 5), "Owes the miller.")
    assert "Figures: Reflexes B5; Hesitation 2" in table.prompt().read
    stored = {"hesitation": 7, "reflexes": 5, "reflexesShade": "G"}
    hag = sheet(imported(actor("npc", will=rated(3), forte=rated(3), **stored)))
    assert (hag.set_hesitation, hag.reflexes()) == (None, ("grey", 5))


def test_a_foundry_npcs_thresholds_keep_their_shades():
    ptgs = {"suThresh": 3, "liThresh": 6, "miThresh": 7, "seThresh": 9, "trThresh": 10}
    ptgs |= {"moThresh": 11, "miShade": "G", "seShade": "G", "trShade": "G", "woundShade": "G"}
    table = imported(actor("npc", ptgs=ptgs))
    assert "Figures: Wound thresholds B3 B6 G7 G9 G10 G11" in table.prompt().read
    table.do(ONE, "take_wound", who=sheet(table).id, damage=11)
    assert [wound.severity for wound in sheet(table).wounds.values()] == ["light"]


def test_a_foundry_sheet_keeps_its_words():
    items = [
        item("Tam", "relationship", hateful=True, building=True, buildingProgress=1),
        item("Nan", "relationship", influence="minor", description="Her aunt"),
        item("Key", "possession", description="Opens the mill"),
        item("Salt guild", "affiliation", dice=1, description="Dues unpaid"),
    ]
    told = {"stride": 7, "sustainedSpell1": "Fog", "ptgs": {"woundNotes1": "Left hand"}}
    edda = sheet(imported(actor(items=items, forte=rated(4), **told)))
    assert [entry.text for entry in edda.entries.values()] == [
        "Tam (hateful)",
        "Nan (minor): Her aunt",
        "Key (possession): Opens the mill",
        "Salt guild: Dues unpaid",
    ]
    assert edda.notes.splitlines() == ["Stride: 7", "Sustained: Fog", "Wound: Left hand"]


@pytest.mark.parametrize("text", [FOUNDRY, CHARRED], ids=["Foundry", "Charred"])
def test_the_first_id_that_an_import_makes_is_the_persons(text):
    table = imported(text)
    assert table.last.made[0] == sheet(table).id


def test_a_foundry_skill_is_learned_from_an_attribute():
    skill = item("Bellowing", "skill", root1="custom1", learning=True, learningProgress=2)
    table = imported(actor(items=[skill], forte=rated(4), custom1=rated(4, name="Hatred")))
    bellowing = sheet(table).ability("Bellowing")
    assert (bellowing.roots, bellowing.routine) == ([sheet(table).ability("Hatred").id], 2)
    assert "Being learned: Bellowing (Hatred, 2 logged)" in table.prompt().read


def charred(*skills, **more):
    stats = [
        {"name": "Perception", "shade": "B", "physicalPoints": 4},
        {"name": "Agility", "shade": "G", "physicalPoints": 8},
    ]
    skills = {"lifepath": [{"name": name, "lifepathPoints": 1} for name in skills]}
    return json.dumps({"serialize_version": 1, "stats": stats, "skills": skills, **more})


def test_charred_takes_an_attribute_as_a_root_once_it_has_its_rating():
    table = imported(charred("Bellowing"))
    with pytest.raises(Refusal, match="Bellowing cannot have “hatred” as a root"):
        table.answer(ONE, "roots", root0="hatred")
    table.answer(ONE, "roots", root0="hatred", attributes="Hatred B6")
    table.answer(ONE, "confirm")
    assert ratings(table) == "Perception B4, Agility G3, Hatred B6, Bellowing B3"


def test_charred_asks_for_no_root_of_a_training():
    table = imported(charred("Shield Training", "Formation Fighting"))
    assert table.choices(ONE) == ["confirm"]
    table.answer(ONE, "confirm")
    traits = [entry.text for entry in sheet(table).listed("trait")]
    assert traits == ["Shield Training", "Formation Fighting"]
    assert ratings(table) == "Perception B4, Agility G3"


def test_charred_mixes_the_shades_of_two_roots():
    table = imported(charred("Mending"))
    table.answer(ONE, "roots", root0="perception/agility")
    table.answer(ONE, "confirm")
    assert sheet(table).ability("Mending").rating == "B2"


def test_a_charred_skill_may_have_any_name():
    names = ("Song of My People", "Smith, White", "Lore: Bells", "Go")
    table = imported(charred(*names))
    table.answer(ONE, "roots", **{f"root{n}": "perception" for n in range(4)})
    table.answer(ONE, "confirm")
    assert [sheet(table).ability(name).rating for name in names] == ["B2"] * 4


def test_charred_gives_dice_by_importance():
    ties = {
        "reputations": [{"desc": "Ferry hero", "importance": "regional"}],
        "affiliations": [{"desc": "Salt guild", "importance": "national"}],
        "relationships": [{"desc": "Tam", "importance": "minor", "isHateful": True}],
    }
    table = imported(charred(**ties))
    assert [(entry.text, entry.dice) for entry in sheet(table).entries.values()] == [
        ("Tam (minor, hateful)", 0),
        ("Ferry hero (regional)", 2),
        ("Salt guild (national)", 3),
    ]
    assert "dice" not in " ".join(table.prompt().to_check)


def test_charred_says_that_imposed_traits_are_missing_and_keeps_those_that_it_has():
    paths = [["Pit", "Born Low", None, None], ["Pit", "Digger", 1, "Missing Finger"]]
    table = imported(charred(traits=[], lifepaths=paths))
    assert [entry.text for entry in sheet(table).listed("trait")] == ["Missing Finger"]
    assert "Traits that a stock or a lifepath imposes" in " ".join(table.prompt().left_out)
