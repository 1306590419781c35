"""The demo's opening fight, played to its end by a Demon Lord and two phones."""

from playwright.sync_api import expect

from tests.support.browser import (
    connected,
    fits_the_screen,
    settled,
    tap,
    tap_for_the_scene,
    type_at_once,
)


def value(page, character, name):
    return page.locator(f'[data-character="{character}"] [data-value="{name}"] b:visible')


def card(page, kind):
    return page.locator(f'[data-prompt="{kind}"]')


def foe(page, name):
    return page.get_by_role("article", name=name, exact=True, include_hidden=True)


def choose(page, label):
    page.locator(".draft label", has_text=label).click()


def in_view(page, control):
    """Nothing covers the control, and the page did not have to be scrolled to it."""
    expect(control).to_be_in_viewport(ratio=1)
    assert control.evaluate(
        """control => {
            const box = control.getBoundingClientRect();
            return control.contains(document.elementFromPoint(box.x + 9, box.bottom - 9));
        }"""
    )
    assert fits_the_screen(page)


def roll(evening, page, *faces):
    evening.dice.load(*faces)
    tap(page.locator(".draft"), "Roll", exact=True)


def test_a_demon_lord_and_two_phones_fight_to_the_end(evening):
    gm = evening.gm()
    demon, isekai = evening.player("Ann", "Kurogane"), evening.player("Bo", "Mio")
    assert not demon.evaluate("isSecureContext")
    expect(foe(gm, "Giant eels")).to_contain_text("Threat d6")
    expect(foe(demon, "Lantern Eel")).not_to_contain_text("Threat")

    # Two taps to the dice and one to accept. The eel goes down, and still bites.
    tap(demon.locator(".moves"), "Strike")
    expect(demon.locator(".draft .odds")).to_contain_text("46%")
    expect(demon.locator(".draft .exact")).to_contain_text("Full 11/24")
    in_view(demon, demon.get_by_role("button", name="Roll", exact=True))
    roll(evening, demon, 4, 7, 6)
    expect(card(isekai, "roll")).to_contain_text("Waiting for Kurogane")
    in_view(demon, demon.get_by_role("button", name="Trade blows"))
    tap(demon, "Trade blows")
    expect(card(demon, "hit")).to_contain_text("Kurogane is hit by Lantern Eel for 6")
    tap(demon, "Take 4")
    expect(value(gm, "Kurogane", "damage")).to_have_text("4")
    tap(card(gm, "taken_out"), "Dead")
    expect(foe(isekai, "Lantern Eel")).to_contain_text("Dead")

    # The odds follow the toggles. Physical dice miss, and a Plot Point mends that after a reload.
    points = int(value(isekai, "Mio", "plot-points").inner_text())
    tap(isekai.locator(".moves"), "Strike")
    expect(isekai.locator(".draft .odds")).to_contain_text("29%")
    choose(isekai, "Kendo Club Sword")
    expect(isekai.locator(".draft .pool")).to_contain_text("d6 Discard Lowest")
    expect(isekai.locator(".draft .odds")).not_to_contain_text("29%")
    choose(isekai, "I’ll roll my own dice")
    isekai.locator(".draft [data-faces]").fill("2 6 1")
    roll(evening, isekai)
    expect(card(gm, "roll")).to_contain_text("Physical dice")
    isekai.reload()
    expect(card(connected(isekai), "roll")).to_contain_text("Miss")
    for _ in ("unfold", "spend"):
        tap(isekai, "Plot Point: make it a partial success")
    expect(value(isekai, "Mio", "plot-points")).to_have_text(str(points - 1))
    expect(gm.locator('[data-value="doom"] b')).to_have_text("2")
    evening.dice.load(5)
    tap(isekai, "Trade blows")
    tap(card(isekai, "hit"), "Kurogane")
    tap(card(demon, "hit"), "Angry")
    expect(demon.locator(".strip .marked")).to_contain_text("Angry")
    tap(card(gm, "taken_out"), "Fled")

    # A Major foe: the Demon Lord is asked about its Threat roll, and puts Doom into it.
    tap(demon.locator(".moves"), "Strike")
    roll(evening, demon, 3, 6, 8)
    tap(demon, "Trade blows")
    expect(card(demon, "waiting")).to_contain_text("Waiting for the Demon Lord")
    tap(card(gm, "threat"), "+2")
    tap(demon, "Take 8")
    expect(demon.locator(".latest")).to_contain_text("+d6 on Under Pressure")
    expect(value(demon, "Kurogane", "damage")).to_have_text("12")

    # A slip of the Demon Lord's is undone on every screen.
    monk = foe(gm, "The Drowned Monk")
    tap(monk, "…")
    tap(monk, "Heal")
    tap(monk, "Heal")
    expect(foe(demon, "The Drowned Monk")).to_contain_text("5 damage")
    tap(gm.locator(".undo"), "Undo")
    expect(foe(demon, "The Drowned Monk")).to_contain_text("6 damage")

    tap(demon.locator(".moves"), "Strike")
    choose(demon, "Iron Tusks")
    expect(demon.locator(".draft .pool")).to_contain_text("d10 Replace")
    evening.api.do("harm", who=monk.get_attribute("data-key"), amount=6)
    roll(evening, demon, 9, 8)
    in_view(demon, demon.get_by_role("button", name="Catch your breath"))
    tap(demon, "Avoid their blow")
    tap(card(gm, "brink"), "Captured")
    tap(isekai, "Take The Drowned Monk’s shards")
    tap(isekai.locator(".tabs"), "Sheet")
    expect(isekai.locator("#tab-sheet")).to_contain_text("2 shards")
    assert fits_the_screen(isekai)

    expect(gm.locator(".foe.out")).to_have_count(2)
    tap_for_the_scene(gm, "Breather")
    evening.dice.load(5)
    tap(demon, "Roll a Healing Surge")
    expect(value(gm, "Kurogane", "damage")).to_have_text("7")
    expect(gm.locator(".prompt")).to_have_count(0)
    for phone in (demon, isekai):
        assert "behind his left eye" not in phone.content()
        assert "Cannot bear a bell" not in phone.content()


def test_a_demon_lord_alone_can_roll_for_a_character_and_edit_a_foe(evening):
    gm = evening.gm()
    tap(gm.get_by_role("group", name="Kurogane’s moves"), "Under Pressure")
    roll(evening, gm, 12, 6)
    tap(gm, "Succeed")
    expect(gm.get_by_role("article", name="Kurogane")).to_contain_text("+d6 forward")

    tap(gm, "Add a foe")
    type_at_once(gm, "<b>Kit</b> 桔梗")
    gm.keyboard.press("Enter")
    settled(gm)
    tap(foe(gm, "<b>Kit</b> 桔梗"), "<b>Kit</b> 桔梗")
    tap(connected(gm).locator(".figures").first, "Threat die")
    gm.locator("details[open]").get_by_label("d12").check()
    tap(gm, "Save")
    expect(gm.locator("main")).to_contain_text("0 of 12")


def tab_to(page, text):
    """Press Tab until the control with this text has the focus."""
    focused = """text => {
        const control = document.activeElement;
        const label = control.labels?.[0] ?? control;
        return control.matches("button, summary, input") && label.textContent.includes(text);
    }"""
    for _ in range(15):
        page.keyboard.press("Tab")
        if page.evaluate(focused, text):
            return
    raise AssertionError(f"Fifteen presses of Tab did not reach {text!r}")


def test_a_whole_move_is_played_by_keyboard(evening):
    evening.gm()
    page = evening.player("Ann", "Kurogane")
    connected(page.reload() and page)
    tab_to(page, "Strike")
    page.keyboard.press("Enter")
    expect(page.locator(".draft h2")).to_be_focused()
    tab_to(page, "No Power")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".draft .pool")).to_contain_text("Replace")
    evening.dice.load(4, 5, 6)
    for label, then in [("Roll", "roll"), ("Trade blows", "hit")]:
        tab_to(page, label)
        page.keyboard.press("Enter")
        expect(card(page, then).locator("h2")).to_be_focused()
    tab_to(page, "Take 4")
    page.keyboard.press("Enter")
    expect(value(page, "Kurogane", "damage")).to_have_text("4")

    # Without scrolling: where they are, whom they face, and what the move changed.
    expect(page.get_by_role("heading", name="The last ferry").first).to_be_in_viewport(ratio=1)
    in_view(page, page.locator(".facing .token", has_text="Lantern Eel: 5 damage"))
    in_view(page, page.locator(".latest", has_text="Kurogane strikes at Lantern Eel"))


def test_doom_and_rests_stay_in_reach_with_six_characters(evening):
    gm = evening.gm()
    for name in ("Ada", "Bram", "Cleo", "Dov"):
        sheet = {"playbook": "demon", "ability": "demon", "stunt": "armor"}
        evening.api.do("make_character", name=name, aspects=["A", "B", "C"], **sheet)
    gm.get_by_role("article", name="Dov").scroll_into_view_if_needed()
    in_view(gm, gm.locator('[data-value="doom"]'))
    gm.get_by_label("More for the scene").click()
    in_view(gm, gm.get_by_role("button", name="Full rest"))


def test_a_player_with_two_characters_sees_whose_roll_it_is(evening):
    evening.gm()
    page = evening.player("Ann", "Mio")
    seat = evening.seat_of(page)
    seat.do("claim_character", character=seat.view()["roster"]["free"][0]["id"])
    expect(page.locator(".strip .me")).to_have_count(2)
    page.get_by_label("Switch to Mio").click()
    tap(page.get_by_role("group", name="Mio’s moves"), "Strike")
    expect(page.locator(".draft h2")).to_have_text("Mio: Strike With Conviction")
    in_view(page, page.locator(".draft h2"))
