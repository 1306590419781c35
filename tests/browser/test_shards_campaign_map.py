"""The living map under fingers and a mouse, and everything that goes on paper."""

import re
from xml.etree import ElementTree

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from hearthtable.games.shards.sheet.records import HouseRules
from tests.browser.test_gm_screen import HEROES, LONG, NPCS
from tests.support.browser import connected, fits_the_screen, tap

KIT = '<b>Kit</b> "Fox" & co'
FILLS_ITS_FRAME = """() => {
    const svg = document.querySelector("[data-map] svg");
    const [frame, drawn] = [svg.viewBox.baseVal, svg.getBBox()];
    const shape = svg.clientWidth / svg.clientHeight;
    const redrawn = Math.abs(frame.width / frame.height - shape) < 0.02;
    const inside = drawn.x >= 0 && drawn.y >= 0 &&
        drawn.x + drawn.width <= frame.width && drawn.y + drawn.height <= frame.height;
    const share = Math.max(drawn.width / frame.width, drawn.height / frame.height);
    return redrawn && inside && share > 0.7;
}"""
WORDS_ON_FACES = """() => {
    const boxes = (parts) => [...document.querySelectorAll(`[data-map] ${parts}`)]
        .map((part) => [part.textContent, part.getBoundingClientRect()]);
    const faces = boxes("[data-person] image");
    return boxes("tspan").filter(([, a]) => faces.some(([, b]) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
    )).map(([words]) => words);
}"""


def middle(page, person):
    # Looked up and measured in one step, since each redrawing replaces the shapes.
    selector = f"[data-person={person}] > :is(circle, polygon)"
    measure = "s => document.querySelector(s)?.getBoundingClientRect().toJSON()"
    box = page.wait_for_function(measure, arg=selector).json_value()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def place(api, id):
    return next((p["x"], p["y"]) for p in api.view()["map"]["people"] if p["id"] == id)


def pages_of(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def test_a_crowded_map_is_read_on_a_phone_and_changed_by_the_gm(evening):
    gm, api = evening.gm(), evening.api
    (first, name), (second, _) = api.view()["library"]["characters"].items()
    crowd = [id for id in api.do("add_npc", name="Villager", count=20)["made"] if id[0] == "n"]
    for id in crowd[1:]:
        api.do("set_on_map", npc=id, on_map=True)
    api.do("relate", who=first, other=crowd[1], text="A debt of rice")
    for id, long in zip([second, *crowd[2:]], [HEROES[0], *NPCS], strict=False):
        api.do("rename", who=id, name=long)
        api.do("relate", who=first, other=id, text=f"{long} {LONG}")
    api.do("set_hidden", npc=crowd[0], hidden=True)
    api.do("rename", who=crowd[0], name="Zzyzx")
    api.do("relate", who=first, other=crowd[0], text="Watches from the reeds")

    phone = evening.player("Ana", plays=name)
    tap(phone.locator(".tabs"), "Map")
    expect(phone.locator(f"[data-person={crowd[-1]}]")).to_be_visible()
    assert phone.evaluate(WORDS_ON_FACES) == []
    phone.touchscreen.tap(*middle(phone, first))
    expect(phone.locator(".map-card")).to_contain_text("A debt of rice")
    expect(phone.locator(f"[data-person={crowd[-1]}]")).to_have_count(0)
    assert fits_the_screen(phone)
    assert phone.evaluate(WORDS_ON_FACES) == []

    evening.go(gm, "map")
    before = place(api, crowd[1])
    x, y = middle(gm, crowd[1])
    gm.mouse.move(x, y)
    gm.mouse.down()
    gm.mouse.move(x + 30, y + 20, steps=3)
    gm.mouse.up()
    expect(gm.get_by_role("button", name="Lay it out again")).to_be_visible()
    assert all(now > was for now, was in zip(place(api, crowd[1]), before, strict=True))

    (line,) = (r["id"] for r in api.view()["map"]["lines"] if r["ends"][1]["id"] == crowd[1])
    halfway = """id => {
        const path = document.querySelector(`[data-line=${id}]`);
        const { x, y } = path.getPointAtLength(path.getTotalLength() / 2);
        const at = new DOMPoint(x, y).matrixTransform(path.getScreenCTM());
        return [at.x, at.y];
    }"""
    gm.mouse.click(*gm.evaluate(halfway, line))
    tap(gm.locator(".map-card"), f"Strain for {name}")
    expect(phone.locator(f".map-card [data-key={line}] .tag.bad")).to_have_text("tested")
    expect(phone.locator(f"[data-line={line}]")).to_have_attribute("stroke-dasharray", "9 7")
    assert "Zzyzx" not in phone.content()
    assert Axe().run(gm).violations_count == 0

    api.do("show_on_tv", view="map")
    gm.goto(evening.origin + api.do("add_screen")["link"])
    expect(connected(gm).locator(f"[data-person={crowd[-1]}] image")).to_be_visible()
    for width, height in ((1280, 720), (3840, 2160), (700, 1200)):
        gm.set_viewport_size({"width": width, "height": height})
        gm.wait_for_function(FILLS_ITS_FRAME)
        assert gm.evaluate(WORDS_ON_FACES) == []
    expect(gm.locator("[data-map] [font-weight='700']", has_text=name)).to_be_visible()


def test_paper_fits_its_pages_and_the_map_downloads_as_one_file(evening):
    gm, api = evening.gm(name="Salt & Ash / #2?"), evening.api
    library = api.view()["library"]
    kit = next(iter(library["characters"]))
    api.do("rename", who=kit, name=KIT)
    for rule in HouseRules.model_fields:
        api.do("set_house_rule", rule=rule, on=True)
    for address, pages in [
        ("paper-rules", 1),
        ("paper-sheet", len(library["characters"])),
        ("paper-sheet?focus=blank:", 2 * len(library["playbooks"])),
        ("paper-map", 1),
    ]:
        evening.go(gm, address)
        assert [pages_of(gm, paper) for paper in ("A4", "Letter")] == [pages, pages], address

    with gm.expect_download() as download:
        tap(gm, "Download as SVG")
    drawing = ElementTree.parse(download.value.path()).getroot()
    assert download.value.suggested_filename.endswith("map.svg")
    assert {KIT, "Salt & Ash / #2?"} <= set(drawing.itertext())
    faces = [image.get("href") for image in drawing.iterfind(".//{*}image")]
    assert len(faces) == len(api.view()["map"]["people"])
    assert all(face.startswith("data:image/svg+xml") for face in faces)
    assert not any("var(" in value for part in drawing.iter() for value in part.attrib.values())

    evening.go(gm, "paper-rules")
    expect(gm.locator("#damage")).to_contain_text("It takes its value off any other")
    evening.go(gm, "rules")
    expect(gm.locator("#rolling")).to_contain_text("Mark 1 XP")
    expect(gm.locator("#damage")).to_contain_text("It takes its value off any other")
    expect(gm.locator("#house-rules")).to_contain_text("A miss marks 1 XP. on at this table")
    expect(gm.locator("#rolling")).to_contain_text("A miss our addition")
    tap(gm, "rulings", exact=True)
    expect(connected(gm).locator("#hits")).to_contain_text("An equal hit is stopped.")
