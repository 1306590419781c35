"""The GM's screen: that a full table fits it, and that the drama is there to be used."""

from playwright.sync_api import expect

from tests.browser.test_shards_fight import card, foe, value
from tests.support.browser import fits_the_screen, resize, tap, type_at_once

LAPTOP = {"width": 1440, "height": 800}
HEROES = [
    "Александра Константиновна Преображенская",
    "عبد الرحمن بن محمد بن خلدون الحضرمي",
]
NPCS = [
    "Lady Wilhelmina Featherstonehaugh-Cholmondeley of the Fens",
    "水底に沈んだ鐘を守り続ける名もなき巫女の亡霊",
    "महाराजाधिराज विक्रमादित्य चक्रवर्ती",
    "Οδυσσέας ο Πολυμήχανος της Ιθάκης",
    "הרוח העתיקה של האגם הנסתר",
]
LONG = "Swore on the grave of a teacher never to draw that sword again, whatever the price"
OVERFLOWS = """() => [...document.querySelectorAll(".desk > .column")]
    .map(it => [it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight]).flat()"""
OUT_OF_SIGHT = """parts => [...document.querySelectorAll(parts)]
    .filter(it => !it.offsetHeight || it.getBoundingClientRect().bottom > innerHeight)
    .map(it => it.className)"""


def people(api):
    cast = api.view()["cast"]
    return {person["name"]: person["id"] for person in (*cast["characters"], *cast["npcs"])}


def fill_the_table(evening):
    """Four heroes in a fight with six named NPCs, and a question for the Demon Lord."""
    api = evening.api
    for name in HEROES:
        sheet = {"playbook": "demon", "ability": "demon", "stunt": "armor"}
        api.do("make_character", name=name, aspects=[LONG, name, "Proud"], **sheet)
    for name in NPCS:
        lines = {"look": LONG, "want": LONG, "voice": LONG, "aspect": LONG, "weakness": LONG}
        api.do("add_npc", name=name, rank="major", shards=2, **lines)
    who = people(api)
    for eel in ("Lantern Eel", "Mud Eel"):
        api.do("set_present", who=who[eel], present=False)
    for name in (*HEROES, "Mio"):
        api.join(name[:20]).do("claim_character", character=who[name])
        api.do("relate", who=who[name], other=who[NPCS[0]], text=LONG)
        api.do("set_value", who=who[name], what="angry", value=1)
    while asked := api.view()["prompts"]:
        api.do("skip_prompt", prompt=asked[0]["id"])
    api.do("set_gm_note", on=api.view()["stage"]["scene"]["id"], text=f"{LONG}\n\n" * 30)
    api.do("start_fight")
    evening.dice.load(5)
    api.do("attack", npc=who["The Drowned Monk"], target=who["Mio"])
    return who


def whole(part):
    """It is all in the window, and nothing lies over its corners."""
    expect(part).to_be_in_viewport(ratio=0.99)
    assert part.evaluate(
        """part => {
            const { left, top, right, bottom } = part.getBoundingClientRect();
            return [[left + 9, top + 9], [right - 9, bottom - 9]]
                .every(([x, y]) => part.contains(document.elementFromPoint(x, y)));
        }"""
    )


def test_four_heroes_a_question_and_six_npcs_are_whole_and_no_menu_is_clipped(evening):
    gm, api = evening.gm(), evening.api
    resize(gm, **LAPTOP)
    who = fill_the_table(evening)

    def all_fit(question, rows):
        expect(card(gm, question)).to_be_visible()
        expect(gm.locator(".foe")).to_have_count(rows)
        expect(gm.locator(".hero")).to_have_count(4)
        gm.evaluate("document.fonts.ready.then(() => {})")
        assert gm.evaluate(OUT_OF_SIGHT, ".hero, .foe, .prompt, .next-scene, .box") == []
        assert gm.evaluate(OVERFLOWS) == [0] * 6

    all_fit("threat", 6)
    for menu in (".hero >> nth=-1 >> .compel", ".foe >> nth=-1 >> .dots", ".clock .dots"):
        gm.locator(menu).click()
        whole(gm.locator(".more[open] > .popup"))
        gm.keyboard.press("Escape")

    # The questions with the most to say.
    api.do("undo")
    evening.dice.load(1, 1)
    api.do("roll", character=who["Kurogane"], move="pressure")
    tap(card(gm, "roll"), "Accept the miss")
    all_fit("missed", 6)
    tap(card(gm, "missed"), "I’ve said what happens")
    api.do("end_round", round=1)
    all_fit("onslaught", 6)
    tap(card(gm, "onslaught"), "Hold back")
    api.do("set_doom", doom=3)
    api.do("harm", who=who[NPCS[0]], amount=40)
    all_fit("brink", 6)
    evening.dice.load(5)
    api.do("attack", npc=who["The Drowned Monk"], target=who["Mio"])
    all_fit("threat", 6)
    expect(gm.locator(".prompt")).to_have_count(2)
    gm.locator(".foe >> nth=-1 >> .dots").click()
    whole(gm.locator(".more[open] > .popup"))
    gm.keyboard.press("Escape")
    api.do("undo")
    expect(card(gm, "threat")).to_have_count(0)

    for name in NPCS[2:]:
        api.do("set_present", who=who[name], present=False)
    api.do("add_npc", name=NPCS[3], count=6)
    tap(card(gm, "brink"), "Rally")
    expect(card(gm, "brink")).to_have_count(0)
    evening.dice.load(5)
    api.do("attack", npc=who["The Drowned Monk"], target=who["Mio"])
    all_fit("threat", 4)

    for width in (1024, 768, 320):
        resize(gm, width, 700)
        assert fits_the_screen(gm)
        assert gm.evaluate(OVERFLOWS)[::2] == [0] * 3


def test_the_drama_is_on_each_card_and_an_aspect_is_tapped_for_a_compel(evening):
    gm, api = evening.gm(), evening.api
    who, mio = people(api), gm.get_by_role("article", name="Mio")
    expect(mio.locator(".ties")).to_contain_text("Strings on Kurogane 1")
    api.do("strain", who=who["Mio"], other=who["Lady Undertow"])
    api.do("start_fight")
    expect(mio.locator(".ties")).to_contain_text("Tested with Lady Undertow")
    expect(mio.locator(".cloth")).to_contain_text("Yet to act")

    evening.dice.load(6, 4)
    monk = who["The Drowned Monk"]
    api.do("roll", character=who["Kurogane"], move="shut-up", stat="brash", target=monk)
    tap(card(gm, "roll"), "Hear their price")
    tap(card(gm, "task"), "Name the task")
    card(gm, "task").get_by_label("The task").fill("Bail the boat")
    tap(card(gm, "task"), "Name the task")
    ties = gm.get_by_role("article", name="Kurogane").locator(".ties")
    expect(ties).to_contain_text("A task for The Drowned Monk Bail the boat")

    points = int(value(gm, "Mio", "plot-points").inner_text())
    tap(mio, "Compel")
    mio.get_by_role("button", name="Argues with anything").click()
    expect(value(gm, "Mio", "plot-points")).to_have_text(str(points + 1))
    expect(gm.locator("#log")).to_contain_text("Argues with anything")
    expect(gm.locator(".more[open]")).to_have_count(0)

    # A hero who comes late is still among the first to be attacked.
    for present in (False, True):
        api.do("set_present", who=who["Mio"], present=present)
    api.do("rename", who=who["Mio"], name="Mio-chan")
    expect(foe(gm, "The Drowned Monk")).to_contain_text("Kurogane Mio-chan Lantern Eel")

    # One of a group is reached through their face.
    eels = foe(gm, "Giant eels")
    tap(eels, "Mud Eel: 0 damage")
    tap(eels, "Hit", exact=True)
    eels.get_by_role("spinbutton", name="Damage").fill("2")
    tap(eels, "Hit", exact=True)
    expect(eels).to_contain_text("Mud Eel: 2 damage")
    for eel in ("Lantern Eel", "Mud Eel"):
        api.do("set_fate", who=who[eel], fate="dead")
    expect(eels).to_contain_text("0 of 2 stand")


def test_an_npcs_page_is_a_sheet_whose_lines_and_figures_are_tapped_to_change_them(evening):
    gm, api = evening.gm(), evening.api
    phone = evening.open(api.join("Ann"))
    evening.go(gm, f"person?focus={people(api)['The Drowned Monk']}")
    tap(gm, "Grey and swollen")
    type_at_once(gm, "Green with weed")
    gm.keyboard.press("Enter")
    expect(gm.locator(".written").first).to_contain_text("Green with weed")
    expect(gm.locator(".more[open]")).to_have_count(0)

    tap(gm.locator(".figures").first, "Damage limit")
    gm.get_by_role("spinbutton", name="Damage limit").fill("77")
    tap(gm, "Save", exact=True)
    expect(gm.locator(".npc-head")).to_contain_text("0 of 77")
    expect(foe(phone, "The Drowned Monk")).not_to_contain_text("77")
    shown = gm.get_by_role("checkbox", name="Damage limit")
    shown.click()
    expect(shown).to_be_checked()
    expect(foe(phone, "The Drowned Monk")).to_contain_text("77")

    # A pause leaves the sheet to be read.
    api.do("set_paused", paused=True)
    expect(shown).to_be_disabled()
    expect(gm.locator("main")).to_contain_text("Green with weed")
