"""Pages and pictures go out in an export, and are checked on their way in."""

import hashlib
import io
import json
import tracemalloc
from base64 import b64decode, b64encode
from contextlib import closing
from dataclasses import fields
from pathlib import Path

import httpx
import pytest
from PIL import Image
from pydantic_core import to_json
from sqlalchemy import func, select

from hearthtable.kernel.documents.model import NAME_LIMIT
from hearthtable.kernel.refusal import Refusal, Unavailable
from hearthtable.kernel.state import MOST_FORMER_NAMES
from hearthtable.store import bulk, room, schema
from hearthtable.store.records import Page
from hearthtable.table import limits
from hearthtable.table.keeping.exporting import export
from hearthtable.table.keeping.importing import import_campaign, read_export
from hearthtable.table.keeping.pages import ExportedPage
from hearthtable.table.seats.seating import MOST_SEATS
from tests.support.damage import run_sql
from tests.support.notebook import read, write
from tests.support.pictures import plain, put_on, saved, upload
from tests.support.played import exported, imported, send_import
from tests.support.server import Server
from tests.support.story import content_of, noise, seat_id, story_of, with_story

LONG_AGO = "2020-01-01T00:00:00+00:00"


def test_pages_and_pictures_arrive_as_they_left(server, game, both_databases):
    gm = with_story(server, game)
    file = exported(gm)
    for content in (exported(gm, log=False), file):
        again = imported(server, content)
        assert story_of(server, again) == story_of(server, gm)
    assert exported(again) == file
    assert read(again, gm.pages["lore"])["text"] == "Прилив, 潮 and 🌊."
    assert content_of(again, gm.pictures["lair"]) == content_of(gm, gm.pictures["lair"])


def test_a_campaign_moves_between_the_two_databases(server, tmp_path, postgres):
    gm = with_story(server)
    with closing(Server(tmp_path / "other", database=postgres)) as other:
        there = imported(other, exported(gm))
        assert story_of(other, there) == story_of(server, gm)
        assert exported(there) == exported(gm)


def test_every_stored_field_of_a_page_is_exported_or_follows_from_its_text():
    derived = {"links", "opening", "revision", "size"}
    assert {f.name for f in fields(Page)} - derived == set(ExportedPage.model_fields) - {"text"}


def test_a_player_who_comes_back_after_an_import_sees_what_they_saw_and_no_more(server):
    gm = with_story(server)
    again = imported(server, exported(gm))
    paths = [f"/pages/{id}" for id in gm.pages.values()]
    paths += [f"/pictures/{id}" for id in gm.pictures.values()]
    for player in gm.players:
        seat, before = seat_id(player), [player.get(path).status_code for path in paths]
        with httpx.Client(base_url=server.url) as phone:
            asked = phone.post(f"/t/{again.id}/return", json={"token": again.invite, "seat": seat})
            again.do("answer_return", seat=seat, code=asked.json()["code"], allow=True)
            assert [phone.get(again.path + path).status_code for path in paths] == before
        assert set(before) == {200, 404}


def test_an_export_is_of_one_moment_though_pages_and_pictures_change(server, both_databases):
    gm, store = with_story(server), server.tables.store
    whole, parts = exported(gm), export(store, bulk.outline(store, gm.id))
    begun = next(parts)
    gm.do("write_page", page=gm.pages["plans"], text="Changed since.")
    put_on(gm, write(gm, "Newer"), noise("newer"))
    assert begun + b"".join(parts) == whole


def test_an_export_that_loses_a_picture_half_way_is_not_finished_without_it(server):
    gm, store = with_story(server), server.tables.store
    parts = export(store, bulk.outline(store, gm.id))
    run_sql(server, "DELETE FROM pictures WHERE id = :id", id=gm.pictures["lair"])
    with pytest.raises(bulk.Replaced):
        b"".join(parts)


def test_a_picture_that_is_on_nothing_stays_behind_once_it_is_an_hour_old(server):
    gm = with_story(server)
    taken_off = gm.pictures.pop("seal")
    gm.do("set_picture", on=gm.pages["letter"], picture=None)
    run_sql(server, "UPDATE pictures SET at = :at", at=LONG_AGO)
    just_sent = upload(gm)
    held = {picture["id"] for picture in json.loads(exported(gm))["pictures"]}
    assert held == {*gm.pictures.values(), just_sent}
    assert gm.get(f"/pictures/{taken_off}").status_code == 200


def test_a_deleted_page_travels_and_an_erased_one_leaves_no_trace(server):
    gm = with_story(server)
    letter, seal = gm.pages["letter"], gm.pictures["seal"]
    gm.do("delete_page", page=letter)
    again = imported(server, exported(gm))
    again.do("undelete_page", page=letter)
    assert (read(again, letter)["text"], bool(content_of(again, seal))) == ("Come alone.", True)
    gm.do("erase_page", page=letter)
    assert [trace for trace in ("Come alone.", seal) if trace.encode() in exported(gm)] == []


def test_a_page_whose_text_was_stored_untidy_is_not_taken_for_damaged(server):
    gm = server.create(demo=False)
    page = write(gm, "Plans", "Text")
    run_sql(server, "UPDATE pages SET text = ' Text ', size = size + 2")
    assert read(imported(server, exported(gm)), page)["text"] == "Text"


def test_a_handout_shown_again_names_no_removed_seat_and_so_stays_within_an_export(server):
    gm = with_story(server)
    letter, (kit, sam) = gm.pages["letter"], map(seat_id, gm.players)
    gm.do("revoke_seat", seat=kit)
    gm.do("show_handout", page=letter, seats=[sam])
    (page,) = (page for page in json.loads(exported(gm))["pages"] if page["id"] == letter)
    assert page["seats"] == page["unread"] == [each["to"] for each in page["shown"]] == [sam]


def test_check_counts_the_pages_and_pictures(server, cli):
    gm = server.create(demo=False)
    put_on(gm, write(gm, "Map"))
    write(gm, "Plans")
    Path("file.json").write_bytes(exported(gm))
    assert "Pages: 2. Handouts: 0. Deleted pages: 0.\nPictures: 1.\n" in cli("check", "file.json")


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("sound"))) as server:
        return exported(with_story(server))


def refusal_of(sound, change):
    document = json.loads(sound)
    change(document)
    with pytest.raises(Refusal) as refused:
        read_export(io.BytesIO(json.dumps(document).encode()))
    return refused.value.message


def swap(picture, size, change):
    """As someone would who also took the trouble to put the digest right."""
    picture[size] = b64encode(change(b64decode(picture[size]))).decode()
    both = b64decode(picture["large"]) + b64decode(picture["small"])
    picture["digest"] = hashlib.sha256(both).hexdigest()


def webp(size=(40, 40), **options):
    return saved(Image.new("RGB", size), "WEBP", **options)


def with_gps():
    exif = Image.Exif()
    exif.get_ifd(0x8825)[1] = "N"
    return webp(exif=exif)


def hollow(_):
    """Its header is right, and its pixels are not there."""
    whole = saved(Image.open(io.BytesIO(noise(1))), "WEBP", lossless=True)
    return whole[:25] + b"\xff" * (len(whole) - 25)


NOT_OURS = {
    "another kind": (lambda _: plain(), "not a whole WebP"),
    "a drawing": (lambda _: b"<svg onload='x()'/>", "not a whole WebP"),
    "empty": (lambda _: b"", "not a whole WebP"),
    "cut short": (lambda whole: whole[:-9], "not a whole WebP"),
    "hollow": (hollow, "not a whole WebP"),
    "something behind it": (lambda whole: whole + b"<html>", "more than one still picture"),
    "GPS": (lambda _: with_gps(), "such as metadata"),
    "XMP": (lambda _: webp(xmp=b"<x/>"), "such as metadata"),
    "a profile": (lambda _: webp(icc_profile=b"profile"), "such as metadata"),
    "moving": (
        lambda _: webp(save_all=True, append_images=[Image.new("RGB", (40, 40), "red")]),
        "more than one still picture",
    ),
    "too wide": (lambda _: webp((1_921, 4)), "It is 1,921 × 4 pixels"),
}


@pytest.mark.parametrize("size", ["small", "large"])
@pytest.mark.parametrize("kind", NOT_OURS)
def test_a_picture_that_we_would_not_have_stored_is_refused_by_its_place(sound, kind, size):
    change, words = NOT_OURS[kind]
    said = refusal_of(sound, lambda document: swap(document["pictures"][1], size, change))
    assert said.startswith(f"pictures.1.{size}: ")
    assert words in said


DAMAGE = [
    (lambda d: d["pictures"][1].update(large="Not base64!"), "pictures.1.large: This must be text"),
    (lambda d: d["pictures"][1].update(small=7), "pictures.1.small: This must be text"),
    (lambda d: d["pictures"][1].pop("small"), "pictures.1.small: This is missing"),
    (lambda d: d["pictures"][1].update(digest="0" * 64), "pictures.1.digest: The picture has"),
    (lambda d: d["pictures"][1].update(id="../up"), "pictures.1.id: This is not a valid id"),
    (lambda d: d["pictures"].insert(1, d["pictures"][0]), "pictures.1.id: The id pic"),
    (lambda d: d["pictures"].insert(0, None), "pictures.0: This must be an object"),
    (lambda d: d.update(pictures={}), "pictures: Expected '['"),
    (lambda d: d["pages"][1].pop("text"), "pages.1.text: This is missing"),
    (lambda d: d["pages"][1].update(text="x" * 250_001), "pages.1.text: This can have at most"),
    (lambda d: d["pages"][1].update(title=" "), "pages.1.title: This cannot be empty"),
    (lambda d: d["pages"][1].update(changed="today"), "pages.1.changed: This must be a date"),
    (lambda d: d["pages"][1].update(seats="all"), "pages.1.seats: This must be a list"),
    (lambda d: d["pages"][1].update(shown=[{}]), "pages.1.shown.0.to: This is missing"),
    (lambda d: d["pages"][1].update(picture={"id": "p"}), "pages.1.picture.width: This is"),
    (lambda d: d["pages"][1].update(opening="<b>"), "pages.1.opening: This is not known"),
    (lambda d: d["pages"].insert(1, d["pages"][0]), "pages.1.id: The id"),
    (
        lambda d: [page.update(purpose="summary-1", deleted=False) for page in d["pages"]],
        "pages.1.purpose: Another page is the summary-1",
    ),
]


def test_damage_to_a_page_or_a_picture_is_refused_with_what_and_where(sound):
    for change, words in DAMAGE:
        assert refusal_of(sound, change).startswith(words)


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ("MOST_PAGES", "pages: There can be at most 3"),
        ("MOST_PICTURES", "pictures: There can be at most 3"),
        ("MOST_LINES", "log: There can be at most 3"),
        ("NOTEBOOK_LIMIT", "pages: A notebook holds at most"),
        ("PICTURES_LIMIT", "pictures: A campaign holds"),
        ("PICTURE_LIMIT", "pictures.0: A stored picture can be at most"),
    ],
)
def test_a_file_past_a_limit_is_refused(sound, monkeypatch, limit, words):
    monkeypatch.setattr(limits, limit, 3)
    assert refusal_of(sound, lambda _: None).startswith(words)


def test_the_parts_of_the_fullest_campaign_add_up_to_less_than_an_import(sound):
    document = json.loads(sound)
    seats = [document["seats"][0]["id"]] * MOST_SEATS
    showing = {"to": seats[0], "by": seats[0], "at": LONG_AGO, "lent": False}
    page = document["pages"][0] | {"title": "", "text": "", "seats": seats, "unread": seats}
    page |= {"shown": [showing] * (MOST_SEATS + 1), "picture": {"id": "x" * 100}}
    page |= {"formerly": [["🎲" * NAME_LIMIT, False, seats]] * MOST_FORMER_NAMES}
    label = document["pictures"][0] | {"small": "====", "large": "===="}
    parts = {
        "state": limits.STATE_LIMIT + limits.MB,
        "log": limits.LOG_LIMIT + limits.LOG_RESERVE,
        # Escapes can double a text, and it lists again each picture that it shows.
        "texts": 3 * limits.NOTEBOOK_LIMIT,
        "pages": limits.MOST_PAGES * len(to_json(page) + limits.BETWEEN_LINES),
        "playtesting": limits.VERSIONS_LIMIT + limits.REMARKS_LIMIT + limits.POOLED_LIMIT,
        "base64": limits.PICTURES_LIMIT * 4 / 3,
        "pictures": limits.MOST_PICTURES * len(to_json(label) + limits.BETWEEN_LINES),
    }
    assert sum(parts.values()) < limits.IMPORT_LIMIT
    shortest = document["log"][0] | {"by": None, "event": {"kind": "", "gm": {"text": ""}}}
    assert limits.MOST_LINES * len(to_json(shortest)) > parts["log"]


def rows_in(server):
    tables = (schema.campaigns, schema.pages, schema.pictures, schema.playtesting, schema.log)
    with server.tables.store.reading() as db:
        return [db.scalar(select(func.count()).select_from(table)) for table in tables]


@pytest.mark.parametrize("batches", [1, 2, 3, 4], ids=["pictures", "pages", "playtesting", "log"])
def test_an_import_that_dies_half_way_leaves_no_row(
    server, sound, monkeypatch, batches, both_databases
):
    asked = []

    def full(*_):
        asked.append(rows_in(server))
        if len(asked) > batches:
            raise Unavailable("not_saved", "The disk is full.")

    monkeypatch.setattr(room, "require", full)
    assert send_import(server, sound).status_code == 507
    assert sum(map(bool, asked[-1])) == 1 + batches
    assert rows_in(server) == [0] * 5


def test_exporting_and_importing_many_pictures_holds_only_a_few(store, sound, tmp_path):
    document, large = json.loads(sound), saved(Image.open(io.BytesIO(noise(1, 500))), "WEBP")
    swap(picture := document["pictures"][0], "large", lambda _: large)
    document["pictures"] = [picture | {"id": f"pic{n:016x}"} for n in range(100)]
    document["pages"][0]["pictures"] = [picture["id"] for picture in document["pictures"]]
    file = io.BytesIO(to_json(document))
    tracemalloc.start()
    try:
        id = import_campaign(store, file)["id"]
        written = sum(map(len, export(store, bulk.outline(store, id))))
        assert tracemalloc.get_traced_memory()[1] < 100 * len(large) / 2 < written / 2
    finally:
        tracemalloc.stop()
