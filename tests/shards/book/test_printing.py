"""The book as a PDF and as one HTML file, from a table and from the command line."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from pathlib import Path
from threading import Event, Thread
from unittest.mock import Mock

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

import hearthtable
from hearthtable.cli.main import main
from hearthtable.table.lanes import Lanes
from hearthtable.table.printing import typesetting
from tests.shards.homebrew.files import GHOST, OLD_NAMES, RENAMED
from tests.support.server import bearer

MARKUP = '#panic("no") *a* _b_ $c^2$ @d <e> `f` \\ // g -- <script>h</script>'
COVERED = "Привет. Ψυχή. Nguyễn Ærø."


def page(seat, name):
    return seat.http.get(f"/t/{seat.id}/{name}", headers=bearer(seat.token))


def run(*words):
    runner = CliRunner(env={"HEARTHTABLE_DATABASE_URL": None})
    return runner.invoke(main, ["book", *map(str, words)], catch_exceptions=False)


def bookmarks(pdf, level=None):
    """Each title, at any depth, with the last page that it leads to."""
    found = {}
    for each in pdf.outline if level is None else level:
        if isinstance(each, list):
            found |= bookmarks(pdf, each)
        else:
            found[each.title] = pdf.get_destination_page_number(each)
    return found


def text_on(pdf, number):
    """Without spaces, which a PDF does not keep."""
    return tight(pdf.pages[number].extract_text())


def tight(text):
    return "".join(text.split())


def old_names(text):
    return [*OLD_NAMES.findall(text), *re.findall("Ear To The Ground", text)]


def test_a_player_downloads_this_tables_book_with_the_authors_text_as_text(server, monkeypatch):
    monkeypatch.setattr(typesetting, "ask", press := Mock(wraps=typesetting.ask))
    gm = server.create()
    gm.do("load_homebrew", text=GHOST.replace("Cold ", "Icy "))
    gm.do("load_homebrew", text=f'{RENAMED}[moves.ear]\nname = "Listen"')
    gm.do("rewrite_passage", passage="play.intro", text=f"{MARKUP}\n\n{COVERED}")
    gm.do("rewrite_passage", passage="play", name="#emph[Мы]")
    gm.do("write_cover", title="Осколки", author="A. *Writer*")
    gm.do("name_version", name="Draft #2")
    player = gm.join("Ana")
    assert "as boxes" not in page(player, "book").text

    reply = player.get("/book.pdf").raise_for_status()
    assert reply.headers["content-disposition"].endswith("-Draft-2-book.pdf")
    pdf = PdfReader(BytesIO(reply.content))
    marks = bookmarks(pdf)
    assert (pdf.metadata.title, pdf.metadata.author) == ("Осколки", "A. *Writer*")
    assert all(words in text_on(pdf, 0) for words in ("Осколки", "A.*Writer*", "DRAFT#2"))
    assert tight(MARKUP + COVERED) in text_on(pdf, marks["#emph[Мы]"])
    assert "d8inCunning" in text_on(pdf, marks["Rolling"]) + text_on(pdf, marks["Rolling"] + 1)
    assert re.search(rf"TheGhost\.*{marks['The Ghost'] + 1}", text_on(pdf, marks["Contents"]))
    assert "Cunning" in text_on(pdf, marks["Sheet: The Ghost"])
    # A playbook is two pages, and each sheet is one.
    assert marks["The Isekai"] - marks["The Demon"] == 2
    sheets = [number for title, number in marks.items() if title.startswith("Sheet: ")]
    assert sheets == [*range(len(pdf.pages) - 8, len(pdf.pages))]
    fonts = set(re.findall(rb"/BaseFont\s*/\w+\+([A-Za-z]+)", reply.content))
    assert fonts == {b"Vollkorn", b"AlegreyaSans"}
    # Reading every page back takes seconds, and typst has no other words than these.
    layouts = Path(hearthtable.__file__).parent.rglob("*.typ")
    words = [press.call_args.kwargs["given"], *map(Path.read_bytes, layouts)]
    assert old_names(b"".join(words).decode()) == []

    html = player.get("/book.html").raise_for_status().text
    assert all(words in html for words in (COVERED, "&lt;script&gt;h", "The Ghost", "Draft #2"))
    assert not [each for each in ("<script", gm.id, gm.invite, player.token) if each in html]
    assert ("Listen" in html, old_names(re.sub(r'"data:[^"]*', "", html))) == (True, [])
    addresses = re.findall(r'(?:src=|href=|url\()"([^"]*)"', html)
    assert {address[:5] for address in addresses if address[0] != "#"} == {"data:"}
    assert all(f'id="{address[1:]}"' in html for address in addresses if address[0] == "#")


def test_scripts_that_the_fonts_lack_are_named_on_the_page_and_by_the_command(server, tmp_path):
    gm = server.create(name="Salt", demo=False)
    gm.do("rewrite_passage", passage="rolling.roll", text="Yōkai: 妖怪, שלום")
    assert "kanji (妖 怪), Hebrew (ש ל ו ם). Look in “Rolling”." in page(gm, "book").text
    (file := tmp_path / "more.toml").write_text('[stats]\ncold = "Ice 🎲"', "utf-8")
    gm.do("set_additions", on=False)
    # This has no width to be fitted to.
    gm.do("write_cover", title="\u200b")
    output = tmp_path / "salt.pdf"
    result = run("--campaign", "salt", "--data", server.folder, "--homebrew", file, "-o", output)
    assert result.exit_code == 0
    assert all(words in result.stderr for words in ("妖 怪", "emoji and symbols (🎲)"))
    pdf = PdfReader(output)
    assert "Yōkai:" in text_on(pdf, bookmarks(pdf)["Rolling"])
    assert "🎲" not in page(gm, "book").text


def test_the_command_needs_no_campaign_and_says_what_is_wrong(server, tmp_path, monkeypatch):
    monkeypatch.setattr(typesetting, "find_spec", lambda _: None)
    assert run("-o", tmp_path / "rules.HTML").exit_code == 0
    assert "Strike With Conviction" in (tmp_path / "rules.HTML").read_text("utf-8")
    (bad := tmp_path / "bad.toml").write_text("[numbers]\npartial = 'soon'")
    wheel = ["--campaign", server.create("burning-wheel", demo=False).id, "--data", server.folder]
    causes = {"--extra book": [], "bad.toml, line 2": ["--homebrew", bad], "no book of": wheel}
    for cause, options in causes.items():
        result = run("--output", tmp_path / "book.pdf", *options)
        assert (result.exit_code, cause in result.output) == (2, True)
    assert not (tmp_path / "book.pdf").exists()


@pytest.mark.parametrize(
    ("setting", "value", "code"),
    [
        ("BOOK_LIMIT", 10_000, "too_large"),
        ("MOST_SECONDS", 0, "too_slow"),
        ("_PRESS", "no_such_module", "not_typeset"),
    ],
)
def test_a_book_that_cannot_be_typeset_is_refused(server, monkeypatch, setting, value, code):
    monkeypatch.setattr(typesetting, setting, value)
    assert server.create(demo=False).get("/book.pdf").json()["code"] == code


def test_play_goes_on_while_a_book_is_typeset(server, monkeypatch):
    begun, played = Event(), Event()

    def press(*_, **__):
        begun.set()
        return b"%PDF" if played.wait(60) else b""

    monkeypatch.setattr(typesetting, "ask", press)
    gm, replies = server.create(), []
    download = Thread(target=lambda: replies.append(gm.get("/book.pdf")))
    download.start()
    assert begun.wait(60)
    gm.do("free_roll", formula="2d6")
    assert page(gm, "rules").is_success
    played.set()
    download.join()
    assert replies[0].content == b"%PDF"

    server.site.rates.books.burst, server.site.rates.books.clock = 1, lambda: 0
    player = gm.join("Ana")
    assert [player.get("/book.pdf").status_code for _ in range(2)] == [200, 429]


def test_a_seat_that_asks_for_many_books_keeps_others_waiting_for_one():
    async def ask():
        lanes = Lanes()
        await asyncio.gather(*(lanes.book("t", partial(made.append, s), s) for s in "aaaab"))

    made = []
    # Another test may have left a loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, ask()).result()
    assert "".join(made) == "abaaa"
