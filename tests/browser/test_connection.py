"""A server that goes away, a proxy that answers in its place, and files that change."""

import os

from playwright.sync_api import expect

from tests.shards.homebrew.files import GHOST, edited
from tests.support.browser import at_the_table, connected, tap


def test_a_page_dials_only_once_the_server_answers(evening):
    evening.expected += ["ERR_", "WebSocket"]
    phone, _, _ = at_the_table(evening)
    dialled = []
    phone.on("websocket", lambda socket: dialled.append(socket))
    evening.server.stop()
    try:
        for _ in range(2):
            phone.wait_for_event("requestfailed", lambda request: request.url.endswith("/healthz"))
        expect(phone.locator("#offline")).to_be_visible()
        assert dialled == []
    finally:
        evening.server.start()
    expect(connected(phone).locator("#offline")).to_be_hidden()
    assert len(dialled) == 1


def test_a_proxys_refusal_is_shown_and_its_failure_is_tried_again(evening):
    evening.expected += ["403", "502"]
    phone, _, _ = at_the_table(evening)
    answers = [(502, ""), (403, '{"error": 1}'), (502, "{}")]

    def proxy(route):
        status, body = answers.pop(0)
        route.fulfill(status=status, body=body)

    phone.route("**/commands", proxy, times=len(answers))
    tap(phone.locator(".tabs"), "Log")
    note = phone.locator("[data-live=write]")
    note.locator("textarea").fill("Through at last")
    note.get_by_role("button", name="Write").click()
    expect(note.get_by_role("alert")).to_contain_text("refused that with error 403")
    expect(phone.locator("#offline")).to_be_hidden()
    note.get_by_role("button", name="Write").click()
    expect(phone.locator("#log li", has_text="Through at last")).to_have_count(1)


def test_a_file_that_is_refused_or_edited_is_asked_for_again(evening, tmp_path):
    evening.expected += ["400", "409"]
    file = tmp_path / "ghost.toml"
    gm = evening.go(evening.gm(), "homebrew")
    field, load = gm.get_by_label("A homebrew file"), gm.locator("[data-homebrew-file]")
    file.write_text(edited(GHOST, "surges", "surgs"), "utf-8")
    field.set_input_files(file)
    tap(load, "Load", exact=True)
    expect(gm.get_by_role("alert")).to_contain_text("surgs")
    expect(gm.get_by_role("alert")).to_contain_text("choose the file again")
    expect(field).to_have_value("")

    for change in (lambda: file.write_text(GHOST, "utf-8"), file.unlink):
        # A browser knows a file by its date, which it may not take until the file is first read.
        os.utime(file, (1e9, 1e9))
        field.set_input_files(file)
        assert field.evaluate("field => field.files[0].size && field.files[0].text()")
        change()
        tap(load, "Load", exact=True)
        expect(field).to_have_value("")
        expect(gm.get_by_role("alert")).to_contain_text("ghost.toml has changed or moved")
    file.write_text(GHOST, "utf-8")
    field.set_input_files(file)
    tap(load, "Load", exact=True)
    expect(gm.locator("[data-playbook=ghost]")).to_be_visible()

    # A file that is uploaded whole goes the same way.
    evening.go(gm, "keep").locator("#bring [type=file]").set_input_files(file)
    gm.locator("#bring button").click()
    expect(gm.get_by_role("alert")).to_contain_text("choose the file again")
