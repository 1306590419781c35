import httpx

from tests.support.played import as_host, exported, send_import
from tests.support.server import HOST_KEY, Client, bearer

NEW = {"game": "shards", "name": "Their own"}


def creator(server):
    return as_host(server, "/api/creators", json={"name": "<b>Kit</b>"}).raise_for_status().json()


def create(server, token):
    return server.http.post("/api/campaigns", json=NEW, headers=bearer(token))


def test_a_creator_link_starts_campaigns_until_it_is_revoked(server, both_databases):
    kit = creator(server)
    made = create(server, kit["token"]).json()
    gm = Client(server.http, made["id"], made["token"], made["invite"])
    assert send_import(server, exported(gm), kit["token"]).status_code == 200
    assert as_host(server, "/api/creators", "GET").json() == {
        "creators": [{"id": kit["id"], "name": "<b>Kit</b>", "made": kit["made"]}]
    }

    assert as_host(server, f"/api/creators/{kit['id']}/revoke").status_code == 200
    assert create(server, kit["token"]).status_code == 401
    assert send_import(server, exported(gm), kit["token"]).status_code == 401
    assert as_host(server, f"/api/creators/{kit['id']}/revoke").status_code == 404
    gm.do("note", text="The campaign goes on.")


def test_a_creator_link_opens_nothing_else(server):
    kit, other = creator(server), server.create(name="Somebody else’s")
    headers = bearer(kit["token"])
    for path, operations in server.http.get("/openapi.json").json()["paths"].items():
        if (
            path not in ("/healthz", "/api/campaigns", "/api/campaigns/import")
            and "seats" not in path
        ):
            for method in operations:
                url = path.replace("{id}", other.id)
                assert server.http.request(method, url, headers=headers).status_code == 401, path

    with httpx.Client(base_url=server.url) as browser:
        assert browser.post("/host", json={"token": kit["token"]}).status_code == 401
        entered = browser.post("/create", json={"token": kit["token"]})
        home = browser.get("/").text
        assert "New campaign" in home
        for secret in ("Somebody else", "creator link", HOST_KEY):
            assert secret not in home + str(entered.headers)
        assert browser.get("/backups").status_code == 401
        assert browser.post("/api/campaigns", json=NEW).status_code == 200
        as_host(server, f"/api/creators/{kit['id']}/revoke")
        assert "New campaign" not in browser.get("/").text


def test_a_creator_cannot_fill_the_host_with_campaigns(server):
    server.site.rates.campaigns.burst = 2
    token = creator(server)["token"]
    assert [create(server, token).status_code for _ in range(3)] == [200, 200, 429]
    assert create(server, HOST_KEY).status_code == 200
