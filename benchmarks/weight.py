"""What a phone with an empty cache downloads to get to its table, as Chromium counts it."""

from benchmarks.parties import seat_party
from tests.support.browser import HOST_NAME, PHONE, connected

LIMIT_KB = 150


def first_page(browser, server, game):
    """Kilobytes on the wire, headers included, by address. The player has a character."""
    player, finished = seat_party(server, game)[1], []
    origin = f"http://{HOST_NAME}:{server.port}"
    with browser.new_context(**PHONE) as phone:
        phone.on("requestfinished", lambda request: finished.append(request))
        page = phone.new_page()
        page.goto(f"{origin}/t/{player.id}/enter#{player.token}")
        connected(page).wait_for_load_state("networkidle")
        weights = {}
        for request in finished:
            sizes, path = request.sizes(), request.url.removeprefix(origin)
            size = sizes["responseHeadersSize"] + max(sizes["responseBodySize"], 0)
            weights[path] = weights.get(path, 0) + size / 1000
    return weights
