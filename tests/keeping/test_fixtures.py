"""Whatever any version has written must open. `scripts/write-fixtures` adds a format's samples."""

import gzip
import json
import sqlite3
import tomllib
from base64 import b64decode
from contextlib import closing
from itertools import product
from pathlib import Path

import pytest

from hearthtable.store.database import DATABASE_FILE
from hearthtable.table.formats import newest_format
from hearthtable.table.keeping.importing import require_playable
from hearthtable.table.pictures.sight import in_use
from tests.support.adventures import all_of, bring
from tests.support.adventures import export as export_adventure
from tests.support.played import as_host, exported, imported, stored
from tests.support.server import Client, Server
from tests.support.story import content_of

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture(params=range(1, newest_format() + 1))
def samples(request):
    return FIXTURES / f"format-{request.param}"


def holds(new, old):
    """Whether all of a document is in another, which may have gained fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], part) for key, part in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def has_its_story(server, gm, export):
    now, snapshot = json.loads(exported(gm)), stored(server, gm)
    pages, clocks = export["pages"], export["state"]["clocks"]
    assert holds(now["pages"], pages)
    assert holds(now["state"]["clocks"], clocks)
    assert all(any(page[part] for page in pages) for part in ("shown", "unread", "pinned", "seats"))
    assert {clock["secret"] for clock in clocks.values()} == {True, False}
    on_something = [picture for picture in export["pictures"] if picture["id"] in in_use(snapshot)]
    assert len(on_something) >= 4
    for picture, size in product(on_something, ("small", "large")):
        assert content_of(gm, picture["id"], size) == b64decode(picture[size])
    whispers = [line for line in export["log"] if line["event"].get("to")]
    assert whispers
    for seat in snapshot.seats:
        read = {line.number for line in server.tables.store.entries(gm.id, seat.actor, 10_000)}
        for line in whispers:
            readers = {snapshot.gm.id, line["event"]["seat"], *line["event"]["to"]}
            assert (line["number"] in read) == (seat.id in readers)


def has_its_design(gm, export):
    now, state = json.loads(exported(gm)), export["state"]
    assert all(state["homebrew"]["rules"].values())
    for part in (
        lambda s: s["homebrew"],
        lambda s: s["one_offs"],
        lambda s: s["aside"]["manuscripts"],
    ):
        assert part(state)
        assert holds(part(now["state"]), part(state))
    assert len({row["kind"] for row in export["playtesting"]}) >= 3
    assert all(any(holds(new, row) for new in now["playtesting"]) for row in export["playtesting"])


def plays_on(server, gm, export):
    snapshot = stored(server, gm)
    require_playable(snapshot)
    assert snapshot.campaign.format == newest_format()
    assert list(snapshot.state.characters) == list(export["state"]["characters"])
    assert list(snapshot.state.prompts) == list(export["state"]["prompts"]) != []
    assert [line["text"] for line in gm.log()] == [e["event"]["gm"]["text"] for e in export["log"]]
    if export["format"] > 1:
        has_its_story(server, gm, export)
    if export["format"] > 3 and export["game"] == "shards":
        has_its_design(gm, export)
    gm.do("skip_prompt", prompt=next(iter(snapshot.state.prompts)))
    gm.do("undo", target=gm.view()["version"])


def test_every_old_export_opens(server, samples):
    files = list(samples.glob("*.json.gz"))
    assert files
    for file in files:
        content = gzip.decompress(file.read_bytes())
        plays_on(server, imported(server, content), json.loads(content))


def test_every_old_database_opens(tmp_path, samples):
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as database:
        database.executescript(gzip.decompress((samples / "database.sql.gz").read_bytes()).decode())
    with closing(Server(tmp_path)) as server:
        campaigns = server.tables.store.campaigns()
        assert len(campaigns) == len(list(samples.glob("*.json.gz")))
        for campaign in campaigns:
            token = as_host(server, f"/api/campaigns/{campaign.id}/gm-link").json()["token"]
            export = gzip.decompress((samples / f"{campaign.game}.json.gz").read_bytes())
            plays_on(server, Client(server.http, campaign.id, token, None), json.loads(export))


# Format 1 had no adventures.
@pytest.mark.parametrize("format", range(2, newest_format() + 1))
def test_every_old_adventure_comes_in(server, game, format):
    file = (FIXTURES / f"format-{format}" / f"{game}-adventure.toml").read_text("utf-8")
    gm = server.create(game, demo=False)
    again = export_adventure(gm, **all_of(bring(gm, file)))
    assert holds(tomllib.loads(again), tomllib.loads(file) | {"format": newest_format()})
    require_playable(stored(server, gm))
