import mimetypes
import re

from hearthtable.web.static_files import FOLDER, TYPES, one_stylesheet


def test_a_files_type_does_not_depend_on_the_system(server, monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("table.js")[0] == "text/plain"
    served = {
        (
            file.suffix,
            server.http.get(f"/static/{file.relative_to(FOLDER)}").headers["content-type"],
        )
        for file in FOLDER.rglob("*.*")
    }
    assert served == set(TYPES.items())
    assert (".js", "text/javascript; charset=utf-8") in served


def test_stylesheets_come_joined_in_order_and_are_not_sent_twice(server):
    joined = server.http.get("/static/type,cards,type.css")
    written = "".join((FOLDER / f"{name}.css").read_text("utf-8") for name in ("type", "cards"))
    assert joined.text.split() == re.sub(r"(?s)/\*.*?\*/", "", written).split()
    assert "/*" in written
    assert joined.headers["content-type"] == TYPES[".css"]
    held = {"If-None-Match": joined.headers["etag"]}
    assert server.http.get("/static/type,cards.css", headers=held).status_code == 304
    assert server.http.get("/static/cards,type.css", headers=held).status_code == 200
    for missing in ("type,nothing.css", "type,.css", "type,fonts/x.css", "live,http.js"):
        assert server.http.get(f"/static/{missing}").status_code == 404


def test_a_heads_stylesheets_become_one_link_that_cascades_as_they_did():
    link = '<link rel="stylesheet" href="/static/{}.css">'.format
    head = link("a,b") + "<script></script>" + link("c") + link("a")
    assert one_stylesheet(head) == link("b,c,a") + "<script></script>"
    assert one_stylesheet("<script></script>") == "<script></script>"


def test_only_what_no_browser_opens_as_a_page_goes_without_the_policy(server):
    kinds = {file.suffix: file.relative_to(FOLDER).as_posix() for file in FOLDER.rglob("*.*")}
    kinds |= {"joined": "type,cards.css", "missing": "none.js", "missing part": "type,none.css"}
    sent = {kind: server.http.get(f"/static/{name}").headers for kind, name in kinds.items()}
    without = {kind for kind, headers in sent.items() if "content-security-policy" not in headers}
    assert without == {".css", ".js", ".woff2", "joined"}
    assert {headers["x-content-type-options"] for headers in sent.values()} == {"nosniff"}
    # A worker would run under its own script's policy, and not its page's.
    assert [file for file in FOLDER.glob("*.js") if "Worker" in file.read_text("utf-8")] == []


def test_a_script_is_not_sent_twice(server):
    script = server.http.get("/static/live.js")
    held = {"If-None-Match": script.headers["etag"]}
    assert server.http.get("/static/live.js", headers=held).status_code == 304
