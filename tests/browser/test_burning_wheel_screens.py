"""Burning Wheel's screens: that a full table fits them, and that the drama is there to be used."""

from playwright.sync_api import expect

from tests.browser.test_burning_wheel import accept, held, more, own_card, serious_faults
from tests.browser.test_gm_screen import (
    HEROES,
    LAPTOP,
    LONG,
    NPCS,
    OUT_OF_SIGHT,
    OVERFLOWS,
    people,
    whole,
)
from tests.burning_wheel.test_imports import FOUNDRY
from tests.support.browser import at_the_table, connected, fits_the_screen, resize, tap

SIDEWAYS = (
    "() => [...document.querySelectorAll('.tab')].some(it => it.scrollWidth > it.clientWidth)"
)


def test_four_characters_a_test_and_six_npcs_are_whole_on_the_gms_screen(evening):
    gm, api = evening.gm("burning-wheel", demo=False), evening.api
    resize(gm, **LAPTOP)
    api.do("start_session")
    api.do("start_scene", name=NPCS[0])
    abilities = "Will B4, Power B4, Forte B4, Sword B4, Brawling B3"
    for name in (*HEROES, *NPCS[1:3]):
        lines = {"beliefs": f"{LONG}\n{name}\n{LONG}!", "instincts": f"{LONG}\n{name}\nNever"}
        artha = {"fate": 12, "persona": 3, "deeds": 1}
        api.join(name[:20]).do(
            "create_character", name=name, abilities=abilities, artha=artha, **lines
        )
    for name in (*NPCS, "Troll"):
        lines = {"look": LONG, "want": LONG, "voice": LONG, "hidden": name == NPCS[0]}
        api.do("create_npc", name=f"{name} II", abilities=abilities, present=True, **lines)
    who = people(api)
    for name in (HEROES[0], f"{NPCS[0]} II"):
        api.do("take_wound", who=who[name], severity="light")

    def all_fit(words, questions=1):
        expect(gm.locator(".prompt", has_text=words).first).to_be_visible()
        gm.evaluate("document.fonts.ready.then(() => {})")
        parts = ".member, .npc, .prompt"
        expect(gm.locator(parts)).to_have_count(10 + questions)
        assert gm.evaluate(OUT_OF_SIGHT, parts) == []
        assert gm.evaluate(OVERFLOWS)[:4] == [0] * 4

    terms = {"ability": "Sword", "ob": 3, "intent": LONG[:60], "stakes": LONG[:60]}
    (test,) = api.do("call_test", who=[who[HEROES[0]]], **terms)["made"]
    all_fit("to pass")
    for menu in (gm.get_by_label("Test as").last, gm.get_by_label("More for this test")):
        menu.click()
        whole(gm.locator(".more[open] > .popup"))
        gm.keyboard.press("Escape")
    evening.dice.load(6, 4, 1)
    api.do("roll_test", prompt=test)
    all_fit("Failed")
    api.do("answer", prompt=test, choice="accept")
    more(gm, "Test as Troll", "Sword B4")
    all_fit("Roll 4 dice")
    gm.emulate_media(color_scheme="dark")
    assert serious_faults(gm) == []

    # The questions with the most to say: a file to review, and those of a conflict.
    api.do("undo")
    api.do("remove_person", who=who[NPCS[2]])
    api.do("import_character", text=FOUNDRY)
    all_fit("Read from the file")
    api.do("skip_prompt", prompt=api.view()["prompts"][0]["id"])
    hero, troll = who[HEROES[1]], who["Troll II"]
    sides = {"first": {"leader": hero, "stakes": LONG}, "second": {"leader": troll, "stakes": LONG}}
    api.do("start_conflict", kind="range", **sides)
    all_fit("Lock the script")
    for id in (hero, troll):
        api.do("write_script", who=id, actions=dict.fromkeys("123", "Withdraw"))
    tap(gm, "Reveal volley 1")
    all_fit("Withdraw against Withdraw")
    gm.get_by_text("Divided pools", exact=True).click()
    tap(gm, "Resolve", exact=True)
    all_fit("Tap how many attack", 2)
    own_card(gm).locator(".split label").last.click()
    all_fit("4 to attack · 0 to defend", 2)
    expect(own_card(gm)).to_contain_text("The dice stay covered")

    # A Belief that was cut short opens whole, beside its artha.
    member = gm.locator(".member").first
    tap(member, "Award")
    belief = member.locator("li", has_text=f"{LONG}!")
    tap(belief, "+1 Fate")
    expect(member.locator(".artha dd").first).to_have_text("13")
    expect(belief).to_contain_text("Listed")

    for width in (1024, 320):
        resize(gm, width, 700)
        assert fits_the_screen(gm)
        assert gm.evaluate(OVERFLOWS)[::2] == [0] * 3


def test_the_card_is_worked_with_a_thumb_at_320_px_and_has_the_sheet_beside_it_when_wide(evening):
    page, _, me = at_the_table(evening, "burning-wheel")
    api, card = evening.api, own_card(page)
    resize(page, 320, 568)
    ilse = people(api)["Ilse Verrin"]
    api.do("rename", who=me, name=NPCS[0])
    api.do("rename", who=ilse, name=HEROES[1])
    tap(page.locator(".tiles.skills"), "Haggling")
    (test,) = api.view()["prompts"]
    api.do("help", who=ilse, prompt=test["id"], ability="Persuasion")
    roll = card.locator("button.big")
    expect(roll).to_contain_text("Roll 3 dice")
    expect(roll).to_be_in_viewport(ratio=0.99)

    card.get_by_label("Spend Persona: one more").click()
    expect(card.locator(".tally")).to_contain_text("1 left")
    card.get_by_label("Obstacle: one more").click()
    expect(roll).to_have_text("Roll 4 dice · 31%")
    assert not page.evaluate(SIDEWAYS)
    assert serious_faults(page) == []
    tap(card, "helps")
    expect(roll).to_contain_text("Roll 3 dice")
    more(card, "More for this test", "Advantage, intent")
    card.get_by_label("Intent").fill("Half the toll")
    card.get_by_label("Work carefully").check()
    expect(roll).to_contain_text("Roll 4 dice")
    page.keyboard.press("Escape")
    expect(card.locator(".stakes")).to_contain_text("Half the toll")

    evening.dice.load(4, 5, 6, 1)
    roll.click()
    expect(held(page, "Persona")).to_have_text("1")
    accept(page)
    expect(page.locator(".latest")).to_contain_text("meant: Half the toll")
    for tab in ("Sheet", "Scene"):
        tap(page.locator(".tabs"), tab)
        assert not page.evaluate(SIDEWAYS)

    tap(page.locator(".tabs"), "Play")
    resize(page, **LAPTOP)
    for part in (".folio .line .story >> nth=0", ".tile >> nth=-1", ".present", ".box"):
        expect(page.locator(part)).to_be_in_viewport()


def test_an_npcs_page_is_a_sheet_to_edit(evening):
    gm = evening.gm("burning-wheel")
    evening.go(gm, f"sheet?focus={people(evening.api)['Reeve Ostrand']}")
    sheet = gm.locator(".folio")
    tap(sheet, "Describe")
    sheet.get_by_role("textbox", name="Look").fill("Ink on both cuffs")
    tap(sheet.locator("details[open]"), "Look, want and voice")
    expect(sheet.locator(".portrayal")).to_contain_text("Ink on both cuffs")
    haggling = sheet.locator("details.line", has_text="Haggling")
    haggling.locator("summary").first.click()
    haggling.get_by_label("Exponent: one more").click()
    tap(haggling, "Save")
    expect(haggling.locator(".rating")).to_have_text("B6")
    assert serious_faults(gm) == []
    with gm.expect_navigation():
        sheet.get_by_label("Test as Reeve").click()
        sheet.get_by_role("button", name="Haggling B6").click()
    expect(own_card(gm)).to_contain_text("Roll 6 dice")
    connected(gm)
