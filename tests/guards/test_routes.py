"""Every route, asked for by every kind of caller, and from other sites."""

import json
import logging

import pytest
from fastapi.routing import iter_route_contexts
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.guards.company import EVERYONE, PLAYTEST_PAGES, SEATED, Company, page_names
from tests.support.adventures import lake
from tests.support.pictures import plain
from tests.support.played import as_host, exported
from tests.support.process import Process
from tests.support.server import HOST_KEY
from tests.support.tunnels import shared
from tests.support.vault import zipped

HOST, GM, CREATING = {"host"}, {"gm"}, {"host", "creator"}
API, TABLE = "/api/campaigns/{id}", "/t/{id}"

MAY_ASK = {
    "GET /openapi.json": EVERYONE,
    "GET /healthz": EVERYONE,
    "GET /static": EVERYONE,
    "GET /art/{game}/{kind}/{name}": EVERYONE,
    "GET /": EVERYONE,
    "GET /host": EVERYONE,
    "GET /create": EVERYONE,
    **{f"GET /{name}": EVERYONE for name in ("tv", "Tv", "TV")},
    "POST /tv": EVERYONE,
    "GET /backups": HOST,
    "POST /host": HOST,
    "POST /create": {"creator"},
    "POST /api/campaigns": CREATING,
    "POST /api/campaigns/import": CREATING,
    "GET /api/creators": HOST,
    "POST /api/creators": HOST,
    "POST /api/creators/{id}/revoke": HOST,
    f"GET {API}": SEATED,
    f"GET {API}/log": SEATED,
    f"GET {API}/search": SEATED,
    f"GET {API}/recaps/{{session}}": SEATED,
    f"GET {API}/pages": SEATED,
    f"GET {API}/pages/{{page}}": SEATED,
    f"POST {API}/commands": SEATED - {"screen"},
    f"POST {API}/reading": SEATED,
    f"POST {API}/pictures": SEATED - {"screen"},
    f"GET {API}/pictures/{{picture}}": SEATED,
    f"GET {TABLE}/pictures/{{picture}}": SEATED,
    f"GET {API}/vault": SEATED,
    f"POST {API}/vault": SEATED - {"screen"},
    f"GET {TABLE}/vault": SEATED,
    **{f"POST {API}/adventures/{name}": GM for name in ("export", "preview", "import")},
    f"GET {TABLE}/make-adventure": SEATED,
    f"POST {API}/saved-foes/export": GM,
    f"POST {API}/saved-foes/import": GM,
    f"GET {TABLE}/saved-foes/elsewhere": GM,
    f"POST {TABLE}/saved-foes/from/{{source}}": GM,
    f"POST {API}/seats": {"invited"},
    f"POST {API}/gm-link": HOST,
    f"GET {API}/export": GM,
    f"POST {API}/delete": GM | HOST,
    f"POST {API}/undelete": GM | HOST,
    f"GET {API}/backups": HOST,
    f"POST {API}/backups": HOST,
    f"GET {API}/backups/{{backup}}": HOST,
    f"POST {API}/restore": HOST,
    f"POST {API}/rescue": HOST,
    f"POST {API}/erase": HOST,
    "POST /api/tunnel/close": HOST,
    f"GET {API}/tunnel": GM | HOST,
    f"POST {API}/tunnel": HOST,
    f"POST {API}/tunnel/discord": GM,
    f"GET {TABLE}/far-away": GM,
    f"GET {TABLE}/invite": SEATED,
    f"GET {API}/discord": GM,
    f"POST {API}/discord": GM,
    f"GET {API}/characters/{{character}}/export": {"gm", "owner"},
    f"POST {API}/characters/import": SEATED - {"screen"},
    f"GET {API}/lab": SEATED,
    f"GET {API}/lab/{{study}}": SEATED,
    f"GET {TABLE}/lab": SEATED,
    f"WS {TABLE}/lab/{{study}}": SEATED,
    **{f"GET {API}/versions{part}": GM for part in ("", "/differences", "/file")},
    f"GET {API}/feedback": GM,
    f"GET {API}/playtest": GM,
    **{f"GET {TABLE}/{name}": SEATED for name in PLAYTEST_PAGES},
    f"GET {API}/presence": SEATED,
    f"POST {API}/nudge": GM,
    f"GET {API}/take-home": SEATED,
    f"GET {TABLE}/take-home": SEATED,
    **{f"GET {API}/book.{kind}": SEATED for kind in ("pdf", "html")},
    f"GET {TABLE}/manifest": SEATED,
    f"GET {TABLE}/enter": EVERYONE,
    f"POST {TABLE}/enter": SEATED,
    f"GET {TABLE}/join": EVERYONE,
    f"POST {TABLE}/join": {"invited"},
    f"POST {TABLE}/invitation": {"invited"},
    f"POST {TABLE}/return": {"invited"},
    f"GET {TABLE}/return": EVERYONE,
    f"POST {TABLE}/return/cancel": EVERYONE,
    f"GET {TABLE}/": SEATED,
    f"GET {TABLE}/screen": SEATED,
    f"GET {TABLE}/older": SEATED,
    f"GET {TABLE}/picture-editor": SEATED,
    f"GET {TABLE}/rule": SEATED,
    f"GET {TABLE}/keep": SEATED,
    f"GET {TABLE}/recap": SEATED,
    f"GET {TABLE}/last-time": SEATED,
    f"GET {TABLE}/search": SEATED,
    **{
        f"GET {TABLE}/{name}": SEATED
        for name in ("notebook", "page", "page-body", "write", "names")
    },
    f"POST {TABLE}/preview": SEATED,
    f"GET {TABLE}/discord": GM,
    f"GET {TABLE}/discord-status": GM,
    f"GET {TABLE}/{{name}}": SEATED,
    f"WS {TABLE}/live": SEATED,
}
HTTP = [route for route in MAY_ASK if not route.startswith("WS")]
# This campaign is neither deleted nor damaged, and has no backup by that name.
ANSWER = {f"POST {API}/{name}": 409 for name in ("undelete", "erase", "rescue")}
ANSWER |= {f"POST {API}/restore": 404, f"GET {API}/backups/{{backup}}": 404}
# Burning Wheel saves no foes, and a campaign has none to copy from itself.
ANSWER |= {f"POST {API}/saved-foes/export": 404, f"POST {API}/saved-foes/import": 409}
ANSWER |= {f"POST {TABLE}/saved-foes/from/{{source}}": 409}
# Nor has it a book.
ANSWER |= {f"GET {API}/book.{kind}": 404 for kind in ("pdf", "html")}
# Nor has it versions.
ANSWER |= {f"GET {API}/versions{part}": 409 for part in ("", "/differences", "/file")}
ANSWER |= {f"GET {TABLE}/versions": 404}
# No tunnel is open.
ANSWER |= {f"POST {API}/tunnel/discord": 409}
# Nobody here is waiting for a seat.
ANSWER |= {f"POST {TABLE}/return/cancel": 409}
# Nor is any player connected.
ANSWER |= {f"POST {API}/nudge": 409}


@pytest.fixture(autouse=True)
def _no_typesetting(monkeypatch):
    """Who may ask is the question here, and each answer would start a process."""
    monkeypatch.setattr("hearthtable.table.printing.typesetting.ask", lambda *_, **__: b"%PDF")


def routes_of(app):
    for context in iter_route_contexts(app.routes):
        route = context.original_route
        kind = "WS" if "WebSocket" in type(route).__name__ else "GET"
        methods = getattr(route, "methods", None) or {kind}
        yield from (f"{method} {route.path}" for method in methods - {"HEAD"})


class Asker(Company):
    def __init__(self, server, game):
        super().__init__(server, game)
        self.study = self.owner.get("/lab").json()["studies"][0]["id"]
        self.campaign = exported(self.gm)
        self.character = self.gm.get(f"/characters/{self.ids['mine']}/export").content

    def ask(self, route, who, headers):
        """A request that lacks nothing but, perhaps, the right to make it."""
        method, path = route.split()
        token, id = self.tokens[who], self.id
        if "/creators/" in path:
            id = as_host(self.server, "/api/creators", json={"name": "Brief"}).json()["id"]
        body = {
            "/api/campaigns": {"game": self.game},
            "/api/campaigns/import": self.campaign,
            "/api/creators": {"name": "Another"},
            f"{API}/commands": {"type": "note", "text": "Hello"},
            f"{API}/nudge": {"seat": self.ids["seat"]},
            f"{API}/reading": {"text": "2d6"},
            f"{API}/seats": {"invite": token, "name": "New"},
            f"{API}/pictures": plain(),
            f"{API}/vault": zipped({"Inn.md": "Warm."}),
            f"{API}/adventures/export": {"npcs": [self.ids["npc"]]},
            f"{API}/adventures/preview": {},
            f"{API}/saved-foes/import": lake(self.game).encode(),
            f"{API}/adventures/import": lake(self.game).encode(),
            f"{API}/restore": {"backup": "none"},
            f"{API}/discord": {"url": ""},
            f"{API}/tunnel": {"action": "close"},
            f"{API}/characters/import": self.character,
            f"{TABLE}/preview": {"text": "Hello"},
            f"{TABLE}/join": {"token": token, "name": "New"},
            f"{TABLE}/return": {"token": token, "seat": self.ids["seat"]},
        }.get(path, {"token": token})
        content = body if isinstance(body, bytes) else json.dumps(body)
        query = {"older": "?before=9", "last-time": "?session=1", "static": "/favicon.svg"}
        parts = {"session": 1, "character": self.ids["mine"], "name": "safety", "study": self.study}
        if path.startswith("/art/"):
            parts |= {"game": self.game, "kind": "foe", "name": "usual-1-0.svg"}
        address = path.format(**(self.ids | parts), id=id, source=id, backup="none")
        address += query.get(path.rpartition("/")[2], "")
        return self.request(method, address, headers, content=content if method == "POST" else None)

    def is_shown_a_study(self, headers):
        address = f"ws://127.0.0.1:{self.server.port}/t/{self.id}/lab/{self.study}"
        with connect(address, additional_headers=headers, proxy=None) as socket:
            return "code" not in json.loads(socket.recv(30))

    def is_pushed_to(self, headers, port=None):
        address = f"ws://127.0.0.1:{port or self.server.port}/t/{self.id}/live"
        try:
            with connect(address, additional_headers=headers, proxy=None) as socket:
                socket.send('{"regions": {"stage": "0"}, "log": 0}')
                return "regions" in socket.recv(30)
        except (ConnectionClosed, InvalidStatus):
            return False


def test_every_route_has_an_entry(server):
    assert set(routes_of(server.app)) == MAY_ASK.keys()


def test_each_route_answers_only_those_who_may_ask(server, game):
    asker, wrong = Asker(server, game), []
    for route in HTTP:
        for who in sorted(EVERYONE):
            headers = asker.bearer(who) if "/api/" in route and game == "shards" else None
            reply = asker.ask(route, who, asker.cookies(who) if headers is None else headers)
            allowed = (200, 303, ANSWER.get(route)) if who in MAY_ASK[route] else (401, 403)
            if reply.status_code not in allowed:
                wrong.append((route, who, reply.status_code))
            if asker.version() != asker.start.campaign.version:
                assert who in MAY_ASK[route], f"{who} changed the campaign by {route}"
                asker.afresh()
            policy = reply.headers["content-security-policy"]
            assert {"default-src 'none'", "frame-ancestors 'none'"} <= set(policy.split("; "))
            assert not [part for part in ("unsafe", "*", "http", "data:") if part in policy]
            assert reply.headers["referrer-policy"] in ("same-origin", "no-referrer")
            assert "access-control-allow-origin" not in reply.headers
            for cookie in reply.headers.get_list("set-cookie"):
                assert {"httponly", "samesite=lax"} <= set(cookie.lower().split("; "))
    assert not wrong, "\n".join(map(str, wrong))
    assert {who for who in EVERYONE if asker.is_pushed_to(asker.cookies(who))} == SEATED
    assert {who for who in EVERYONE if asker.is_shown_a_study(asker.cookies(who))} == SEATED


def test_the_tunnel_serves_no_route_of_the_hosts_and_no_campaign_unshared(server, carriers):
    asker, other = Asker(server, "shards"), server.create(demo=False)
    proxy = shared(other, carriers.install()).proxy
    of_nobody = {"/", "/healthz", "/static", "/art/{game}/{kind}/{name}", "/tv", "/Tv", "/TV"}

    def served(routes, who=None):
        for route in routes:
            asking = who or min(MAY_ASK[route])
            for headers in (asker.cookies(asking), asker.bearer(asking)):
                reply = asker.ask(route, asking, headers)
                if reply.status_code not in (401, 404):
                    yield route

    with proxy.client() as asker.through:
        assert {route.split()[1] for route in served(HTTP)} == of_nobody
        for route, who in (("GET /", "gm"), ("GET /tv", "screen")):
            assert asker.id not in asker.ask(route, who, asker.cookies(who)).text
        assert not asker.is_pushed_to(asker.cookies("gm"), server.public_port)

        server.site.tunnel.share(None, "cloudflare")
        assert asker.is_pushed_to(asker.cookies("gm"), server.public_port)
        for route, who in (("GET /", "gm"), ("GET /tv", "screen")):
            assert asker.id in asker.ask(route, who, asker.cookies(who)).text
        for who in CREATING:
            theirs = [r for r in HTTP if who in MAY_ASK[r] and MAY_ASK[r] != EVERYONE]
            assert [*served(theirs, who)] == []
            assert "Import a campaign" not in asker.ask("GET /", who, asker.cookies(who)).text
    assert asker.version() == asker.start.campaign.version


def test_the_first_page_lists_a_campaign_only_for_its_seats_and_the_host(server):
    company = Company(server, "shards")
    pages = {who: company.request("GET", "/", company.cookies(who)).text for who in EVERYONE}
    assert {who for who, page in pages.items() if company.id in page} == SEATED | HOST


def test_only_the_gm_looks_through_other_eyes_on_any_page(server, game):
    company = Company(server, game)
    gm_seat = company.gm.view()["me"]["seat"]
    for name in [*page_names(game), "older"]:
        for who in ("owner", "screen"):
            assert company.page(who, f"{name}?before=9&as={gm_seat}").status_code == 403, name


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "null", "http://127.0.0.1:1"])
def test_another_site_can_do_nothing_with_a_browsers_cookies(server, origin):
    asker = Asker(server, "shards")
    for route in HTTP:
        if route.startswith("POST"):
            who = min(MAY_ASK[route])
            reply = asker.ask(route, who, asker.cookies(who) | {"Origin": origin})
            assert (reply.status_code, reply.json()["code"]) == (403, "cross_site"), route
    assert asker.version() == asker.start.campaign.version
    assert not asker.is_pushed_to(asker.cookies("gm") | {"Origin": origin})
    assert asker.is_pushed_to(asker.cookies("gm") | {"Origin": server.url})


def test_no_token_is_in_a_page_an_export_the_database_or_the_servers_log(server, game, caplog):
    caplog.set_level(logging.INFO)
    asker = Asker(server, game)
    read = [asker.ask(r, who, asker.cookies(who)) for r in HTTP if "GET" in r for who in HOST | GM]
    read += [asker.page("gm", name) for name in page_names(game)]
    files = [path.read_bytes() for path in server.folder.rglob("*") if path.is_file()]
    sent = b"".join(reply.content + reply.headers.get("location", "").encode() for reply in read)
    kept = sent + b"".join(files) + caplog.text.encode()
    for who in (*SEATED, "host", "creator", "other_gm", "revoked"):
        assert asker.tokens[who].encode() not in kept, who
    assert asker.tokens["invited"].encode() not in asker.campaign + asker.character


def test_the_server_prints_no_seats_token(tmp_path, forked):
    with Process(tmp_path) as process:
        gm = process.create()
        player = gm.join("Ana")
        process.http.post(f"/t/{gm.id}/enter", json={"token": player.token}).raise_for_status()
        process.http.get(f"/t/{gm.id}/").raise_for_status()
        assert player.refused("end_scene") == "gm_only"
        assert process.http.get(f"/nowhere?token={gm.token}").status_code == 404
        at_start = process.printed
    assert not [token for token in (gm.token, gm.invite, player.token) if token in process.printed]
    assert HOST_KEY not in process.printed.removeprefix(at_start)
