"""Every page, for those who cannot see it well, point at it, or bear its motion."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from benchmarks.parties import WAYS
from hearthtable.games import all_games
from hearthtable.web.templating import templates
from tests.support.browser import DESKTOP, PHONE, connected, fits_the_screen, resize, settled
from tests.support.played import played
from tests.support.server import Client

NARROW = {"width": 320, "height": 568}
SMALL_PHONE = PHONE | {"viewport": NARROW}
# A GM's device is narrowed to a phone's width, and has a finger's targets at any.
TOUCH_DESK = DESKTOP | {"has_touch": True}
LONG_NAMES = ["Onelongword" * 6, "Мирослава Владимировна Длиннорукая-Заозёрская", "桔梗" * 20]
# Pages with a route of their own. The rest are found by their templates.
ROUTED = ["recap", "search", "lab", "keep", "notebook", "page", "write", "confused", "feedback"]
# The milder rules are not run at all: they would take much of the time.
SERIOUS_FAULTS = """async ([within, only]) => {
    await document.fonts.ready;
    const serious = axe._audit.rules
        .filter(({ enabled, tags }) => enabled && !tags.includes("experimental"))
        .filter(({ impact, id }) => (only ? id === only : !["minor", "moderate"].includes(impact)));
    const runOnly = serious.map((rule) => rule.id);
    const options = { runOnly, resultTypes: ["violations"], preload: false };
    const { violations } = await axe.run(within ?? document, options);
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`);
}"""
SMALL_TARGETS = """
    [...document.querySelectorAll("button, summary, .button, .tool, select, .toggle, .check")]
    .filter((control) => control.checkVisibility() && !control.closest("svg"))
    .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML.slice(0, 90))"""
# A screen whose columns scroll by themselves never widens the page.
SIDEWAYS = """
    [...document.querySelectorAll("main, main > *, .popup")]
    .filter((part) => part.checkVisibility())
    .filter((part) => /auto|scroll/.test(getComputedStyle(part).overflowX))
    .filter((part) => part.scrollWidth > part.clientWidth + 1)
    .map((part) => part.outerHTML.slice(0, 60))"""
RECORD_MOTION = """
    window.motions = [];
    const record = ({ target }) => target.getAnimations({ subtree: true }).forEach(
        (motion) => motions.push(motion.effect.getComputedTiming().endTime === Infinity));
    addEventListener("animationstart", record);
    addEventListener("transitionrun", record);"""
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def pages_in(folder):
    found = (name for name in templates.list_templates() if name.startswith(folder))
    return [name.rpartition("/")[2].removesuffix(".html") for name in found]


def named(page, problems):
    width = page.viewport_size["width"]
    return [f"{page.url.rpartition('/')[2]} at {width}: {problem}" for problem in problems]


def misfits(page):
    problems = [f"it scrolls sideways: {part}" for part in page.evaluate(SIDEWAYS)]
    if not fits_the_screen(page):
        problems.append("it scrolls sideways")
    if page.viewport_size == NARROW:
        problems += [f"under 44 px: {control}" for control in page.evaluate(SMALL_TARGETS)[:2]]
    return named(page, problems)


def faults(page, within=None, only=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return named(page, page.evaluate(SERIOUS_FAULTS, [within, only])) + misfits(page)


def faults_in_both_themes(page):
    page.emulate_media(color_scheme="light")
    found = faults(page)
    page.emulate_media(color_scheme="dark")
    return found + faults(page, only="color-contrast")


def narrowed(page, check):
    size = page.viewport_size
    resize(page, **NARROW)
    found = check(page)
    resize(page, **size)
    return found


def in_full_swing(evening, game):
    gm = evening.api = played(evening.server, game, name=LONG_NAMES[1])
    for one, name in zip(gm.view()["cast"]["characters"], LONG_NAMES, strict=False):
        gm.do("rename", who=one["id"], name=name)
    return gm


@pytest.mark.parametrize("game", all_games())
def test_the_screens_of_play(evening, game):
    gm = in_full_swing(evening, game)
    desk = evening.open(gm, TOUCH_DESK)
    found = faults_in_both_themes(desk) + narrowed(desk, misfits)

    phone = evening.open(gm.players[0], SMALL_PHONE)
    found += faults_in_both_themes(phone)
    for tab in phone.locator("[data-tab]").all()[1:]:
        tab.click()
        found += faults(phone, "main")
    resize(phone, **DESKTOP["viewport"])
    phone.emulate_media(color_scheme="light")
    found += faults(phone)

    resize(phone, **NARROW)
    letter = gm.do("write_page", title=LONG_NAMES[0], text="Come *alone*, to [[the ford]].")
    gm.do("show_handout", page=letter["made"][0], everyone=True)
    expect(phone.locator(".letter")).to_contain_text("alone")
    phone.locator(".menu > summary").click()
    found += faults(phone, ".top")

    gm.do("set_paused", paused=True)
    expect(desk.locator(".paused button")).to_be_visible()
    found += faults(desk, ".top")
    gm.do("set_paused", paused=False)

    screen = Client(gm.http, gm.id, gm.do("add_screen")["token"], None)
    desk.goto(f"{evening.origin}/t/{gm.id}/enter#{screen.token}")
    found += faults(connected(desk))
    assert not found, "\n".join(found)


@pytest.mark.parametrize("game", all_games())
@pytest.mark.parametrize(("who", "scheme"), [("gm", "light"), ("player", "dark")])
def test_the_other_pages_of_a_campaign(evening, game, who, scheme):
    gm = in_full_swing(evening, game)
    seat, device = (gm, TOUCH_DESK) if who == "gm" else (gm.players[0], SMALL_PHONE)
    page = evening.open(seat, device, color_scheme=scheme)
    names = pages_in(f"{game}/pages/")
    # The pages that the games share are seen by the GM of one, and by a player of the others.
    if (who == "gm") == (game == next(iter(all_games()))):
        names += pages_in("pages/") + ROUTED + (["discord"] if who == "gm" else [])
    focus, found = gm.view()["cast"]["characters"][0]["id"], []
    focuses = {"rules": "rewriting#rolling", "passage": "rolling.roll"} if who == "gm" else {}
    for name in names:
        found += faults(evening.go(page, f"{name}?focus={focuses.get(name, focus)}"), "main")
        if who == "gm":
            found += narrowed(page, misfits)
    assert not found, "\n".join(found)


def test_the_pages_outside_a_campaign(evening):
    evening.expected += ["401"]
    gm, host = evening.server.create(name="W" * 100), evening.host(has_touch=True)
    seated = evening.server.create("burning-wheel", name=LONG_NAMES[1])
    host.goto(f"{evening.origin}/t/{seated.id}/enter#{seated.token}")
    connected(host)
    found = []
    for path in ("", "backups", "tv", f"t/{gm.id}/", f"t/{gm.id}/join#{gm.invite}"):
        host.goto(f"{evening.origin}/{path}")
        if path == "tv":
            expect(host.locator("#code")).not_to_be_empty()
        if "join" in path:
            expect(host.locator("h1")).to_have_text("W" * 100)
        found += faults_in_both_themes(host) + narrowed(host, misfits)
    assert not found, "\n".join(found)

    host.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert [fault.partition(": ")[2] for fault in faults(host)] == [
        "button-name: <button></button>"
    ]


def press(control):
    """Go to it by Tab alone, see that it shows the focus, and press Enter."""
    page, target = control.page, control.element_handle()
    for _ in range(200):
        if target.evaluate("control => control === document.activeElement"):
            expect(control).not_to_have_css("outline-style", "none")
            page.keyboard.press("Enter")
            return settled(page)
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def sends(page, command):
    form = f"""form[data-command^='{{"type":"{command}"']"""
    return page.locator(f"{form} button:not([type=button]):enabled").filter(visible=True).first


@pytest.mark.parametrize("game", all_games())
def test_the_keyboard_alone_joins_and_rolls_and_only_what_may_move_does(evening, game):
    gm = evening.server.create(game)
    page = evening.device()
    page.add_init_script(RECORD_MOTION)
    page.goto(f"{evening.origin}/t/{gm.id}/join#{gm.invite}")
    expect(page.locator(".pitch")).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.type("Ana\n")
    press(sends(connected(page), "claim_character"))

    menu = page.locator(".menu > summary")
    press(menu)
    page.keyboard.press("Tab")
    expect(page.locator(".menu a").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".menu .popup")).to_be_hidden()
    expect(menu).to_be_focused()

    def motions_of_a_roll():
        press(sends(page, WAYS[game].rolls))
        expect(page.locator("#log .die").first).to_be_attached()
        page.evaluate(TWO_FRAMES)
        return page.evaluate("motions")

    press(sends(page, WAYS[game].opens))
    assert motions_of_a_roll() == []
    version = gm.do("undo")["version"]
    expect(page.locator("body")).to_have_attribute("data-version", str(version))
    page.emulate_media(reduced_motion="no-preference")
    if not sends(page, WAYS[game].rolls).count():
        press(sends(page, WAYS[game].opens))
    motions_of_a_roll()
    page.wait_for_function("() => motions.length")
    assert not any(page.evaluate("motions")), "something moves for ever"
