"""The author designs in forms, and the table plays it on a phone. No TOML is typed."""

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.test_accessibility import faults, misfits, narrowed
from tests.browser.test_shards_campaign import at_the_table, open_builder, pick, step
from tests.shards.book.test_printing import bookmarks, text_on
from tests.support.browser import connected, tap, tap_for_the_scene

SAID_BACK = "When you roll Strike with an artifact Power, step up your Stat."


def part(page, at):
    return page.locator(f'[id="{at}"]')


def box(scope, label):
    return scope.get_by_role("textbox", name=label, exact=True)


def saved(page):
    expect(page.locator("html[data-saving]")).to_have_count(0)


def choose(scope, menu, choice):
    """From a menu of the form, which is drawn again once the table has the change."""
    tap(scope, menu)
    scope.locator(".more[open]").get_by_role("button", name=choice).click()
    saved(scope.page)


def open_work(gm, link, within="main"):
    gm.locator(within).get_by_role("link", name=link).click()
    gm.wait_for_url("**/*?focus=*")
    connected(gm)


def put_in_play(gm, shelf):
    gm.get_by_role("button", name="Put it in play").click()
    gm.wait_for_url(f"**/{shelf}")
    connected(gm)


def go_to(gm, name, address):
    gm.get_by_label("The workshop").get_by_role("link", name=name).click()
    gm.wait_for_url(f"**/{address}")
    connected(gm)


def type_while_another_page_reorders(evening, gm):
    """The line is slow, and the words arrive once their place is another Stunt's."""
    held = []
    gm.route("**/commands", lambda route: held.append(route), times=1)
    text = box(part(gm, "stunts.1"), "What the player reads")
    with gm.expect_request("**/commands"):
        text.fill("Too late.")
        text.blur()
    evening.api.do("edit_manuscript", of="new-playbook:1", at=["stunts", 1], do="up")
    expect(text).to_have_value(SAID_BACK)
    while not held:
        gm.evaluate("0")
    held[0].continue_()
    expect(gm.get_by_role("alert")).to_contain_text("You had written: Too late.")
    saved(gm)
    expect(text).to_have_value(SAID_BACK)


def write_a_playbook(evening, gm):
    open_work(gm, "Write a playbook")
    box(gm, "The playbook’s name").fill("The Ghost")
    ability, stunt = part(gm, "abilities.0"), part(gm, "stunts.0")
    box(ability, "Name").fill("Grudge")
    box(ability, "What the player reads").fill("You have not let go.")
    box(stunt, "Name").fill("Grave Goods")
    stunt.locator(".fold > summary").click()
    saved(gm)
    tap(gm, "Put it in play")
    expect(gm.get_by_role("alert")).to_contain_text("2 things left to do")

    connected(gm.reload() and gm)
    expect(box(gm, "The playbook’s name")).to_have_value("The Ghost")
    gm.locator(".to-do").get_by_role("link", name="Who they are").click()
    gm.keyboard.insert_text("Dead, and busy.")
    gm.keyboard.press("Tab")
    saved(gm)
    gm.locator(".to-do").get_by_role("link", name="Grave Goods").click()
    expect(box(stunt, "What the player reads")).to_be_focused()
    choose(stunt, "Add an effect", "Change a roll")
    effect = part(gm, "stunts.0.effects.0")
    choose(effect, "do what?", "step my Stat")
    choose(effect, "more", "with a Power")
    effect.get_by_label("Power", exact=True).select_option(label="an artifact Power")
    effect.get_by_label("Moves: any move").click()
    effect.get_by_label("Strike", exact=True).check()
    gm.keyboard.press("Escape")
    expect(effect.locator(".echo")).to_contain_text(SAID_BACK)
    expect(gm.get_by_label("Preview")).to_contain_text("without the Stunt")
    tap(stunt, "Use the table’s words")
    expect(box(stunt, "What the player reads")).to_have_value(SAID_BACK)
    saved(gm)

    # What is typed follows its Stunt, and not its place in the list.
    tap(gm, "Write a Stunt")
    second = part(gm, "stunts.1")
    expect(box(second, "Name")).to_be_focused()
    gm.keyboard.insert_text("Cold Spot")
    box(second, "What the player reads").fill("Words alone.")
    stunt.get_by_label("Move or remove Grave Goods").click()
    stunt.locator(".more[open]").get_by_role("button", name="Remove").click()
    expect(box(stunt, "Name")).to_have_value("Cold Spot")
    saved(gm)
    tap(gm, "Bring back what I removed")
    expect(box(second, "What the player reads")).to_have_value("Words alone.")
    saved(gm)
    type_while_another_page_reorders(evening, gm)
    gm.get_by_label("More for this").click()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download it as a file").click()
    assert "Cold Spot" in download.value.path().read_text(encoding="utf-8")
    gm.keyboard.press("Escape")
    found = faults(gm, "main") + narrowed(gm, misfits)
    assert not found, "\n".join(found)
    put_in_play(gm, "homebrew")
    expect(gm.locator("[data-playbook=ghost]")).to_contain_text("Grudge")


def add_a_move_and_rename_a_stat(gm):
    go_to(gm, "Moves", "moves")
    open_work(gm, "Write a move")
    gm.get_by_label("Stat", exact=True).select_option(label="Cold")
    saved(gm)
    # What is refused stays in its box, and is sent again with the rest.
    no_room = {"code": "too_many", "message": "There is no room."}
    gm.route("**/commands", lambda route: route.fulfill(status=409, json=no_room), times=1)
    box(gm, "The move’s name").fill("Commune")
    gm.keyboard.press("Tab")
    expect(gm.get_by_text("Not saved")).to_be_visible()
    for label, words in {
        "Trigger": "When you ask a ghost what it saw",
        "On a full success": "It answers truly.",
        "On a partial success": "It answers in riddles.",
    }.items():
        box(gm, label).fill(words)
    # The last words are still on their way.
    put_in_play(gm, "moves")
    go_to(gm, "Numbers", "numbers")
    open_work(gm, "Edit Stats")
    gm.get_by_role("textbox", name="Cold").fill("Cunning")
    expect(gm.get_by_label("Preview")).to_contain_text("Cunning")
    put_in_play(gm, "numbers")


def play_them(evening):
    phone = open_builder(evening, "Ana")
    pick(phone, "The Ghost")
    phone.get_by_role("button", name="Stunt", exact=True).click()
    step(phone, "stunt")
    pick(phone, "Grave Goods")
    tap(phone, "Finish it for me")
    step(phone, "review")
    tap(phone, "Join the story")
    at_the_table(phone)

    tap(phone.locator(".moves"), "Strike")
    draft = phone.locator(".draft")
    expect(draft).not_to_contain_text("Grave Goods")
    draft.get_by_label("Discard Lowest").first.check()
    expect(draft.locator(".sources")).to_contain_text("Grave Goods")
    phone.get_by_label("Cancel the roll").click()

    commune = phone.locator(".move", has_text="Commune")
    expect(commune).to_contain_text("Cunning")
    commune.click()
    evening.dice.load(12, 6)
    tap(draft, "Roll", exact=True)
    expect(phone.locator("#tab-play")).to_contain_text("It answers truly.")
    return phone


def make_up_a_move(evening, gm, phone):
    evening.api.do("start_scene", name="The gorge")
    tap_for_the_scene(evening.go(gm), "One-off move")
    gm.get_by_role("textbox", name="such as Cross The Rope Bridge").fill("Cross The Bridge")
    gm.get_by_role("textbox", name="On a full success").fill("Over, and dry.")
    tap(gm, "Add the move")
    expect(gm.get_by_role("article", name="Cross The Bridge")).to_contain_text("Everyone")
    evening.go(phone).locator("[data-tab=play]").click()
    phone.locator(".move", has_text="Cross The Bridge").click()
    evening.dice.load(12, 6)
    tap(phone.locator(".draft"), "Roll", exact=True)
    expect(phone.locator("#tab-play")).to_contain_text("Over, and dry.")
    tap(phone.locator("#tab-play"), "The rule", exact=True)
    expect(phone.locator("#tab-play .rule-at-hand[open]")).to_contain_text("Throw the bones")


def name_the_version(gm):
    go_to(gm, "Versions", "versions")
    expect(gm.locator(".difference").first).to_contain_text("Cunning")
    tap(gm, "Name this version")
    box(gm.locator(".asks[open]"), "Name").fill("Draft 2")
    tap(gm, "Name this version")
    expect(gm.locator(".lineage [aria-current]")).to_contain_text("Draft 2")
    found = faults(gm, "main") + narrowed(gm, misfits)
    assert not found, "\n".join(found)


def leave_feedback(gm, phone):
    phone.locator("[data-tab=log]").click()
    result = phone.locator("#log .episode", has_text="Commune").first
    result.locator("summary").click()
    result.get_by_role("link", name="This confused me").click()
    phone.wait_for_url("**/confused?*")
    expect(connected(phone).get_by_role("radio", name="Commune")).to_be_checked()
    phone.get_by_label("What was unclear?").fill("Can Ana ask twice?")
    connected(phone.reload() and phone)
    expect(phone.get_by_label("What was unclear?")).to_have_value("Can Ana ask twice?")
    tap(phone, "Send")
    expect(phone.get_by_role("heading", name="Thank you")).to_be_visible()

    go_to(gm, "Feedback", "feedback")
    commune = gm.locator("[data-rule='moves.commune']")
    expect(commune).to_contain_text("Can Ana ask twice?")
    expect(commune.locator(".record")).to_contain_text("1 roll")


def rewrite_a_passage(evening, gm):
    evening.go(gm, "rules?focus=rewriting#rolling")
    gm.get_by_role("link", name="Rewrite: A roll").click()
    gm.wait_for_url("**/passage?*")
    box(connected(gm), "Your words").fill("Throw the bones, and hope for {partial}.")
    connected(gm.reload() and gm)
    expect(gm.locator("[data-preview]")).to_have_text("Throw the bones, and hope for 9.")
    tap(gm, "Save", exact=True)
    expect(part(gm, "rolling.roll")).to_contain_text("hope for 9")
    connected(gm).get_by_role("link", name="Done").click()
    gm.wait_for_url("**/book")
    expect(connected(gm).locator(".rewritten")).to_contain_text("Throw the bones")


def download_the_book(evening, phone):
    with evening.go(phone, "book").expect_download(timeout=60_000) as download:
        tap(phone, "Download the book")
    assert download.value.suggested_filename == "Jewel-Shards-Draft-2-book.pdf"
    pdf = PdfReader(download.value.path())
    marks = bookmarks(pdf)
    assert "Throwthebones" in text_on(pdf, marks["Rolling"])
    assert "GraveGoods" in text_on(pdf, marks["The Ghost"])
    assert "CunningUnderPressure,Commune" in text_on(pdf, marks["Sheet: The Ghost"])


def test_the_author_writes_the_game_and_a_phone_plays_it(evening):
    evening.expected += ["400", "409"]
    gm = evening.go(evening.gm(demo=False), "homebrew")
    write_a_playbook(evening, gm)
    add_a_move_and_rename_a_stat(gm)
    rewrite_a_passage(evening, gm)
    name_the_version(gm)
    phone = play_them(evening)
    leave_feedback(gm, phone)
    make_up_a_move(evening, gm, phone)
    download_the_book(evening, phone)
