"""Plays the demos in Chromium and writes the README's pictures. Run it as a module."""

import base64
import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import Evening, connected, launch, settled, tap
from tests.support.server import Server

IMAGES = Path(__file__).parent.parent / "docs" / "images"
DARK = {"device_scale_factor": 2, "color_scheme": "dark"}
PHONE = {"viewport": {"width": 390, "height": 844}, **DARK}
LAPTOP = {"viewport": {"width": 1440, "height": 800}, **DARK}
TV = {"viewport": {"width": 1600, "height": 900}}
STYLE = """
body { display: inline-flex; gap: 28px; margin: 0; padding: 28px; background: #e9dfc9 }
img { border-radius: 16px; box-shadow: 0 4px 16px #0007 }
"""
# Two more heroes for the demo, each with a crest's seed, a colour and three Aspects.
FRIENDS = {
    "Renshin": (3, 3, ["A bar tab in every province", "The Monk was my teacher", "Cannot swim"]),
    "Tomoe": (7, 1, ["Last of her clan", "Paid to kill Kurogane", "Sleeps with one eye open"]),
}


def side_by_side(browser, name, height, shots):
    page = browser.new_page(viewport={"width": 2400, "height": 1200})
    pictures = "".join(
        f'<img height="{height}" src="data:image/png;base64,{base64.b64encode(shot).decode()}">'
        for shot in shots
    )
    page.set_content(f"<style>{STYLE}</style>{pictures}")
    row = Image.open(io.BytesIO(page.locator("body").screenshot()))
    row.save(IMAGES / f"{name}.webp", quality=85, method=6)


def shot(evening, page):
    settled(page)
    expect(page.locator("body")).to_have_attribute(
        "data-version", str(evening.api.view()["version"])
    )
    page.wait_for_function(
        "() => [...document.images].every((it) => it.complete || it.loading == 'lazy')"
    )
    return page.screenshot()


def add_tv(evening):
    tv = evening.device(TV)
    tv.goto(evening.origin + evening.api.do("add_screen")["link"])
    return connected(tv)


def ambush(evening):
    """The demo, with four heroes and a fight under way. Gives everyone's id by name."""
    api = evening.api = evening.server.create(name="The Bell Under the Lake")
    for name, (seed, dye, aspects) in FRIENDS.items():
        sheet = {"playbook": "demon", "ability": "demon", "stunt": "armor", "aspects": aspects}
        hero = api.do("make_character", name=name, **sheet)["made"][0]
        api.do("set_emblem", who=hero, seed=seed, dye=dye)
    while asked := api.view()["prompts"]:
        api.do("skip_prompt", prompt=asked[0]["id"])
    cast = api.view()["cast"]
    who = {person["name"]: person["id"] for person in (*cast["characters"], *cast["npcs"])}
    api.do("relate", who=who["Tomoe"], other=who["Kurogane"], text="Her quarry")
    api.do("relate", who=who["Renshin"], other=who["Mio"], text="Owes her lunch")
    for name, what, value in [
        ("Kurogane", "damage", 9),
        ("Kurogane", "angry", 1),
        ("Renshin", "damage", 14),
        ("Mio", "damage", 4),
        ("Mud Eel", "damage", 3),
        ("The Drowned Monk", "damage", 11),
    ]:
        api.do("set_value", who=who[name], what=what, value=value)
    api.do("set_doom", doom=3)
    api.do("tick_clock", clock=api.view()["clocks"][0]["id"], by=4)
    return who


def jewel_shards(evening):
    who, api = ambush(evening), evening.api
    demon = evening.player("Player 1", "Kurogane", **PHONE)
    isekai = evening.player("Player 2", "Mio", **PHONE)
    for number, name in enumerate(FRIENDS, 3):
        api.join(f"Player {number}").do("claim_character", character=who[name])
    gm = evening.open(api, LAPTOP)
    tap(gm, "Read aloud")
    gm.mouse.move(0, 0)
    api.do("start_fight")
    for name, move, faces in [("Tomoe", "strike", (8, 7)), ("Renshin", "pressure", (9, 5))]:
        evening.dice.load(*faces)
        target = {"target": who["Lantern Eel"]} if move == "strike" else {}
        api.do("roll", character=who[name], move=move, **target)
        while asked := api.view()["prompts"]:
            api.post(asked[0]["answers"][0]["command"]).raise_for_status()
    tv = add_tv(evening)
    shots = {"gm": shot(evening, gm), "tv": shot(evening, tv), "moves": shot(evening, isekai)}

    tap(demon.locator(".moves"), "Strike")
    demon.locator(".draft select").first.select_option(label="The Drowned Monk")
    settled(demon)
    evening.dice.load(12, 9)
    tap(demon.locator(".draft"), "Roll", exact=True)
    for page in (demon, tv):
        expect(page.locator(".moment .seal")).to_contain_text("Full success")
    shots |= {"roll": shot(evening, demon), "tv roll": shot(evening, tv)}

    tap(isekai, "Map", exact=True)
    shots["map"] = shot(evening, isekai)
    newcomer = evening.player("Player 5", **PHONE | {"color_scheme": "light"})
    return shots | {"builder": shot(evening, evening.go(newcomer, "new-character"))}


def workshop(evening):
    evening.api = evening.server.create(name="The next draft")
    gm = evening.go(
        evening.open(evening.api, LAPTOP | {"color_scheme": "light"}),
        "homebrew?focus=playbook:monk",
    )
    stunt = gm.locator('[id="stunts.1"]')
    stunt.locator(".fold > summary").click()
    expect(stunt.locator(".echo").first).to_be_visible()
    stunt.evaluate("it => it.scrollIntoView({block: 'center'})")
    return {"workshop": shot(evening, gm)}


def burning_wheel(evening):
    evening.api = evening.server.create("burning-wheel", name="Burning Wheel")
    phone = evening.player("Player 1", "Maud", **PHONE)
    tap(phone, "Haggling")
    phone.locator(".prompt.mine .ladder").wait_for()
    return {"test": shot(evening, phone)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server, browser = Server(Path(folder)), launch(playwright)
        evening = Evening(browser, server)
        shots = jewel_shards(evening) | workshop(evening) | burning_wheel(evening)
        for name, height, parts in [
            ("table", 760, ["gm", "roll"]),
            ("tv", 480, ["tv", "tv roll"]),
            ("workshop", 760, ["workshop"]),
            ("phones", 844, ["moves", "map", "builder", "test"]),
        ]:
            side_by_side(browser, name, height, [shots[part] for part in parts])
        evening.close()
        server.close()
