"""What a player has in view, from a small phone to a laptop."""

from playwright.sync_api import expect

from tests.browser.test_gm_screen import whole
from tests.browser.test_shards_fight import in_view, roll
from tests.browser.test_shards_loose_ends import ids
from tests.support.browser import at_the_table, resize, tap

HERO = "Kurogane-no-Mikoto 黒鉄の大猪 الخنزير الحديدي"
FOE = "Ἀντιγόνη Βασιλειάδου-Παπαδοπούλου, Утопленница"
PLACE = "Donaudampfschifffahrtsgesellschaftskapitänskajüte 最後の渡し舟"
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll(".tab, .strip")]
    .filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.id || part.tagName)"""


def test_the_scene_and_every_move_fit_the_first_screen_whatever_the_names(evening):
    phone, seat, mine = at_the_table(evening)
    api, who = evening.api, ids(evening)
    api.do("rename", who=mine, name=HERO)
    api.do("rename", who=who["The Drowned Monk"], name=FOE)
    api.do("start_scene", name=PLACE)
    api.do("set_present", who=who["The Drowned Monk"], present=True)
    api.do("add_npc", name="Dead oarsman", count=10)
    api.do("add_npc", name="死んだ船頭の長い長い長い名前")
    api.do("add_clock", name="The ferry sinks, and everyone aboard goes down with it")
    for what, value in [("angry", 1), ("damage", 9), ("barrier", 3)]:
        api.do("set_value", who=mine, what=what, value=value)
    api.do("start_fight")
    api.do("harm", who=who["The Drowned Monk"], amount=3)
    expect(phone.locator('.facing [data-value="damage"]').first).to_have_text("3 damage")
    (playable,) = seat.view()["moves"]["characters"]
    moves = phone.locator(".move")
    expect(moves).to_have_count(len(playable["moves"]))
    for button, move in zip(moves.all(), playable["moves"], strict=True):
        expect(button).to_contain_text(move["trigger"])
        expect(button).to_contain_text(f"{move['chance']} chance")
    expect(moves.filter(has_text="Open Up")).to_contain_text("Angry −2")
    expect(phone.locator(".me")).to_contain_text("Armor 2 · Barrier 3")
    expect(phone.locator(".ready")).to_contain_text("You have yet to act")

    pictures = []
    for size in [(360, 640), (390, 844), (768, 1024), (1024, 768), (1440, 800)]:
        resize(phone, *size)
        for button in moves.all():
            in_view(phone, button)
            assert button.bounding_box()["height"] >= 44
        for part in (".scene h2", ".facing", f'[data-character="{HERO}"]:visible'):
            expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)
        assert phone.evaluate(SIDEWAYS) == []
        pictures.append(phone.locator(".scene").bounding_box()["height"])
    assert pictures[0] + 50 < pictures[1], "the picture gives way first"

    # The same page is now three columns, with the others but not oneself over the log.
    lefts = [phone.locator(f"#tab-{tab}").bounding_box()["x"] for tab in ("sheet", "play", "log")]
    assert lefts == sorted(set(lefts))
    expect(phone.locator(".mates .name:visible")).to_have_text(["Mio"])

    # Nor do an advance that is due and a second character push a move away.
    resize(phone, 360, 640)
    seat.do("claim_character", character=who["Mio"])
    for id in (who["Mio"], mine):
        api.do("set_value", who=id, what="xp", value=5)
    expect(phone.locator(".advance-due")).to_contain_text(HERO)
    for name in ("Mio", HERO):
        phone.get_by_label(f"Switch to {name}").click()
        expect(phone.locator(".me .name:visible")).to_have_text([name])
        shown = phone.get_by_role("group", name=f"{name}’s moves").locator(".move")
        expect(shown).to_have_count(5)
        expect(phone.locator(".move:visible")).to_have_count(5)
        for part in (*shown.all(), phone.locator(".advance-due"), phone.locator(".scene h2")):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert phone.evaluate(SIDEWAYS) == []
    api.do("release_character", character=who["Mio"])
    expect(phone.locator(".repertoire")).to_have_count(1)

    made = [api.do("add_one_off", name=name)["made"][0] for name in ("Bail", "Row For The Shore")]
    expect(moves).to_have_count(7)
    for button in moves.all():
        expect(button).to_be_in_viewport(ratio=0.99)
    for id in made:
        api.do("remove_one_off", move=id)
    expect(moves).to_have_count(5)

    resize(phone, 320, 568)
    tap(phone.locator(".facing"), "11 more")
    tap(phone.locator(".facing .members"), "10 of 10 stand")
    expect(phone.get_by_role("article", name="Dead oarsman 10")).to_be_visible()
    assert phone.evaluate(SIDEWAYS) == []
    tap(phone.locator(".moves"), "Strike")
    in_view(phone, phone.get_by_role("button", name="Roll", exact=True))
    assert phone.evaluate(SIDEWAYS) == []
    roll(evening, phone, 12, 9)
    expect(phone.get_by_role("button", name="Strike true")).to_contain_text("21 dealt")
    api.do("rename", who=mine, name="Onelongword" * 6)
    api.do("harm", who=mine, amount=9)
    expect(phone.locator('[data-prompt="hit"]')).to_be_visible()
    for tab in ("Sheet", "Log", "Play"):
        tap(phone.locator(".tabs"), tab)
        assert phone.evaluate(SIDEWAYS) == []


def test_a_player_is_told_what_to_do_with_no_character_no_scene_or_no_strength(evening):
    api = evening.api = evening.server.create("shards")
    phone, who = evening.player("Ann"), ids(evening)
    in_view(phone, phone.get_by_role("button", name="Play Mio"))
    tap(phone, "Play Mio")

    # A friend's roll takes one line, and leaves the moves where they were.
    evening.dice.load(3, 4)
    api.do("roll", character=who["Kurogane"], move="pressure")
    expect(phone.locator(".prompt")).to_contain_text("Waiting for Kurogane")
    in_view(phone, phone.locator(".move").last)

    api.do("end_scene")
    expect(phone.locator(".scene")).to_contain_text("has not set a scene yet")
    expect(phone.locator(".ready")).to_contain_text("What do you do?")

    api.do("set_value", who=who["Mio"], what="damage", value=25)
    tap(phone, "Stay down")
    expect(phone.locator(".me")).to_contain_text("Incapacitated")
    expect(phone.locator(".move")).to_have_count(0)
    in_view(phone, phone.locator(".down"))
    for _ in ("unfold", "check"):
        tap(phone.locator(".ready"), "Check a death box")
    expect(phone.locator(".me")).to_contain_text("Dying")
    expect(phone.locator(".move").first).to_be_enabled()


def test_a_newcomers_roll_and_the_questions_of_others_are_not_crowded_out(evening):
    api = evening.api = evening.server.create("shards")
    phone, who = evening.player("Ann", "Mio", newcomer=True), ids(evening)
    tap(phone.locator(".moves"), "Strike")
    phone.locator(".draft [data-own-dice]").check()
    whole(phone.locator(".draft [data-faces]"))
    phone.locator(".draft [data-own-dice]").uncheck()

    resize(phone, 390, 844)
    sheet = {"playbook": "demon", "ability": "demon", "stunt": "armor"}
    api.do("make_character", name="Ren", aspects=["Vain", "Idle", "Kind"], **sheet)
    expect(phone.locator('[data-prompt="map_turn"]')).to_be_attached()
    roll(evening, phone, 12, 8)
    expect(phone.locator(".lesson")).to_contain_text("Your first roll")
    expect(phone.locator("#moments")).to_have_attribute("data-shape", "low")
    in_view(phone, phone.locator(".prompt.mine .choice").last)

    # With no question of her own, a tip folds sooner than cover another's.
    tap(phone, "Got it")
    api.do("undo")
    expect(phone.locator(".prompt.mine")).to_have_count(0)
    api.do("strengthen", who=who["Mio"], other=who["Kurogane"])
    expect(phone.locator(".lesson")).to_contain_text("A String is a hold")
    whole(phone.locator('[data-prompt="map_turn"]'))
