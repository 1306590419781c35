"""Homebrew from the Demon Lord's page, and an added playbook on a phone."""

from playwright.sync_api import expect

from tests.shards.homebrew.files import DEMON, GHOST, HORNS, edited
from tests.support.browser import connected, fits_the_screen, tap


def test_a_demon_lord_loads_edits_and_undoes_homebrew(evening, tmp_path):
    evening.expected += ["400", "409", "422"]
    gm = evening.go(evening.gm(), "homebrew")

    file, chooser = tmp_path / "幽霊.toml", gm.get_by_label("A homebrew file")

    def load(text):
        file.write_text(text, "utf-8-sig")
        chooser.set_input_files(file)
        tap(gm.locator("[data-homebrew-file]"), "Load", exact=True)

    load(edited(GHOST, "surges", "surgs"))
    expect(gm.get_by_role("alert")).to_contain_text("幽霊.toml, line 5, surgs: There is no key")
    load(GHOST)
    expect(gm.locator("[data-playbook=ghost]")).to_contain_text("homebrew")

    editor = evening.go(gm, "homebrew-file?focus=numbers").get_by_label("numbers.toml")
    text = editor.input_value()
    editor.fill(edited(text, "full = 13", "full = lots"))
    tap(gm, "Load into this campaign")
    expect(gm.get_by_role("alert")).to_contain_text("numbers.full: Give a whole number")
    assert editor.evaluate("e => e.value.slice(e.selectionStart, e.selectionEnd)") == "full = lots"
    editor.fill(edited(text, "full = 13", "full = 15"))
    gm.get_by_role("button", name="Load into this campaign").click()
    expect(gm.locator("[data-table=numbers]")).to_contain_text("13 → 15")
    tap(connected(gm), "Undo")
    expect(gm.locator("[data-numbers]")).to_contain_text("a full one 13")
    tap(evening.go(gm, "homebrew"), "Switch off")
    expect(gm.locator("[data-playbook=monk]")).to_contain_text("off")


def test_the_editor_keeps_edits_through_a_download_a_reload_and_a_second_tab(evening):
    evening.expected += ["409"]
    one = evening.go(evening.gm(), "homebrew-file?focus=playbook:demon")
    two = evening.go(one.context.new_page(), "homebrew-file?focus=playbook:demon")
    first, second = (page.get_by_label("demon.toml") for page in (one, two))
    mine = "# Tougher? 鬼 100%\n" + edited(DEMON, "surges = 5", "surges = 6") + HORNS
    theirs = edited(DEMON, "surges = 5", "surges = 7")
    first.fill(mine)
    second.fill(theirs)
    with one.expect_download() as download:
        one.get_by_role("link", name="Download").click()
    assert download.value.path().read_text("utf-8") == mine
    one.reload()
    expect(first).to_have_value(mine)
    expect(connected(one).get_by_text("not loaded yet")).to_be_visible()

    two.get_by_role("button", name="Load into this campaign").click()
    expect(two.locator("[data-playbook=demon]")).to_contain_text("homebrew")
    one.reload()
    tap(connected(one), "Load into this campaign")
    expect(one.get_by_role("alert")).to_contain_text("another has been loaded since")
    with one.context.expect_page() as opened:
        one.get_by_role("link", name="See the campaign’s version").click()
    expect(connected(opened.value).get_by_label("demon.toml")).to_have_value(theirs)
    one.get_by_label("Replace it anyway").check()
    one.get_by_role("button", name="Load into this campaign").click()
    expect(one.get_by_label("What just happened")).to_contain_text("gains Horns")

    villain = evening.api.do("add_npc", name="Kuro", rank="villain", threat=4)["made"][0]
    evening.api.do("load_homebrew", text="villain_threat = 6")
    expect(one.locator("[data-behind]")).to_contain_text("d4, not d6")
    evening.api.do("set_value", who=villain, what="threat", value=6)
    expect(one.locator("main")).not_to_contain_text("d4, not d6")

    evening.go(one, "homebrew-file?focus=playbook:demon")
    expect(first).to_have_value(mine)
    expect(one.get_by_text("not loaded yet")).to_be_hidden()
    first.fill("Oops")
    one.close()
    evening.go(two, "homebrew-file?focus=playbook:demon")
    expect(second).to_have_value("Oops")
    two.once("dialog", lambda dialog: dialog.accept())
    tap(two, "Discard them")
    two.reload()
    expect(second).to_have_value(mine)


def test_the_kid_cheers_an_ally_from_a_phone(evening):
    api = evening.api = evening.server.create()
    seat = api.join("Ann")
    kid = {"playbook": "kid", "ability": "make-believe", "stunt": "tantrum", "aspects": [*"abc"]}
    ally = next(iter(api.view()["library"]["characters"]))
    seat.do("make_character", name="Mame", **kid)
    api.do("cancel_move", prompt=api.view()["prompts"][0]["id"])
    phone = evening.open(seat)
    expect(phone.get_by_text("Make-Believe: 2 hold").first).to_be_visible()
    api.do("roll", character=ally, move="pressure", faces=[4, 3])
    cheer = phone.get_by_role("button", name="Small And Loud: +2")
    expect(cheer).to_be_in_viewport(ratio=1)
    cheer.click()
    expect(phone.locator("[data-prompt=roll]")).to_contain_text("Partial success")
    expect(cheer).to_have_count(0)
    assert fits_the_screen(phone)
