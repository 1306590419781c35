"""Homebrew from the Demon Lord's page, and an added playbook on a phone."""

from playwright.sync_api import expect

from tests.shards.homebrew.files import GHOST, edited
from tests.support.browser import connected, fits_the_screen, tap


def test_a_demon_lord_loads_edits_and_undoes_homebrew(evening):
    evening.expected += ["400", "409", "422"]
    gm = evening.go(evening.gm(), "homebrew")

    def load(text):
        file = {"name": "幽霊.toml", "mimeType": "text/plain", "buffer": text.encode("utf-8-sig")}
        gm.get_by_label("A TOML file").set_input_files(file)
        tap(gm.locator("[data-homebrew-file]"), "Load", exact=True)

    load(edited(GHOST, "surges", "surgs"))
    expect(gm.get_by_role("alert")).to_contain_text("幽霊.toml, line 5, surgs: There is no key")
    load(GHOST)
    expect(gm.locator("[data-playbook=ghost]")).to_contain_text("homebrew")

    tap(gm, "Edit the numbers")
    editor = connected(gm).get_by_label("numbers.toml")
    text = editor.input_value()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download").click()
    assert download.value.path().read_text("utf-8") == text
    editor.fill(edited(text, "full = 13", "full = lots"))
    tap(gm, "Load into this campaign")
    expect(gm.get_by_role("alert")).to_contain_text("numbers.full: Give a whole number")
    assert editor.evaluate("e => e.value.slice(e.selectionStart, e.selectionEnd)") == "full = lots"
    editor.fill(edited(text, "full = 13", "full = 15"))
    gm.get_by_role("button", name="Load into this campaign").click()
    expect(gm.locator("[data-numbers]")).to_contain_text("13 → 15")
    tap(connected(gm), "Undo")
    expect(gm.locator("[data-numbers]")).to_contain_text("a full one 13")
    tap(gm, "Switch off")
    expect(gm.locator("[data-playbook=monk]")).to_contain_text("off")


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
