"""A friend far away, through a stand-in for cloudflared and a real TLS proxy."""

from playwright.sync_api import expect

from tests.support.browser import connected, fits_the_screen, tap

LINK = "The link for friends far away"


def copied(card, label):
    """What this button puts on the clipboard, pasted as the host would paste it."""
    tap(card, label)
    expect(card).to_contain_text("Copied.")
    field = card.page.get_by_role("textbox", name="The code on the TV")
    field.evaluate(
        """field => field.onpaste = (event) => {
          event.preventDefault();
          window.pasted = event.clipboardData.getData("text");
        }"""
    )
    field.press("ControlOrMeta+v")
    return card.page.evaluate("window.pasted")


def question(page, kind):
    return page.locator(f'[data-prompt="{kind}"]')


def test_a_remote_and_a_local_player_share_a_fight_through_a_tunnel_that_dies(evening, carriers):
    evening.expected += ["502", "ERR_", "WebSocket"]
    api = evening.api = evening.server.create()
    gm = evening.host()
    gm.goto(f"{evening.origin}/t/{api.id}/enter#{api.token}")
    card = evening.go(connected(gm), "invite").get_by_role("region", name="Friends far away")
    near = evening.player("Ann", "Kurogane")

    expect(card.get_by_text("Invite someone far away")).to_be_in_viewport(ratio=0.99)
    tap(card, "Invite someone far away")
    expect(card).to_contain_text("Install it once")
    assert copied(card, "Copy the line") == card.locator("[open] .typed").inner_text()
    carriers.install()
    card.locator("button", has_text="Invite someone far away").click()
    expect(card).to_contain_text("Connecting to Cloudflare")
    run = carriers.started()
    proxy = run.connect()
    expect(card.get_by_role("img", name="QR code")).to_be_visible()

    far = evening.device(ignore_https_errors=True)
    far.goto(copied(card, "Copy the link"))
    expect(far.get_by_role("button", name="Ann")).to_be_in_viewport(ratio=0.99)
    far.get_by_label("Your name").fill("Bo")
    tap(far, "Knock")
    expect(far.locator("#waiting")).to_contain_text("in as Bo")
    expect(gm.locator(".overlay")).to_contain_text(far.locator("#waiting b").inner_text())
    tap(gm, "Let them in")
    tap(connected(far), "Play Mio")
    assert far.url.startswith(proxy.origin)

    tap(near.locator(".moves"), "Strike")
    evening.dice.load(4, 7, 6)
    tap(near.locator(".draft"), "Roll", exact=True)
    expect(question(far, "roll")).to_contain_text("Waiting for Kurogane")
    tap(near, "Trade blows")
    tap(near, "Take 4")

    # The roll arrives, and the tunnel dies before it can be answered.
    tap(far.locator(".moves"), "Strike")
    expect(far.locator(".draft .odds")).to_be_visible()
    proxy.mute()
    proxy.mishap = lambda *_: "lose reply"
    evening.dice.load(5, 6, 6)
    far.locator(".draft").get_by_role("button", name="Roll", exact=True).click()
    expect(question(near, "roll")).to_contain_text("Waiting for Mio")
    run.die()
    proxy.drop()
    expect(far.get_by_text("ask for a new link")).to_be_visible()
    moved = carriers.started().connect()
    expect(card.get_by_label(LINK)).to_have_value(f"{moved.origin}/t/{api.id}/join#{api.invite}")
    expect(card).to_contain_text("The address has changed")

    # A new host name has none of the old one's cookies.
    far.context.clear_cookies()
    far.goto(card.get_by_label(LINK).input_value())
    tap(far, "Bo", exact=True)
    tap(gm, "Let them back in")
    tap(question(connected(far), "roll"), "Trade blows")
    expect(question(near, "roll")).to_have_count(0)
    assert fits_the_screen(far)
    assert sum(entry["text"].startswith("Mio rolls Strike") for entry in api.log()) == 1

    first_page = gm.context.new_page()
    first_page.goto(evening.origin)
    for page in (first_page, gm):
        tap(page, "Close the tunnel")
        expect(page.get_by_text("from far away is cut off").filter(visible=True)).to_have_count(1)
    assert api.get("/tunnel").json()["state"] == "open"
    tap(card, "Close the tunnel")
    expect(card).to_contain_text("Invite someone far away")
    with moved.client() as http:
        assert http.get(f"/t/{api.id}/join").status_code == 404
