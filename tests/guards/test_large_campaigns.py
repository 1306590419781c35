"""However long a large campaign takes over its rules or its pages, other tables are served."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from hearthtable.games import all_games
from hearthtable.kernel.model import TEXT_LIMIT
from hearthtable.kernel.notes import Note
from hearthtable.web.live import TRY_LATER
from tests.guards.company import Company, pushed, pushes_to


def test_another_table_plays_on_while_a_large_one_is_decided_or_drawn(server, game, monkeypatch):
    company, small = Company(server, game), server.create(game)
    for _ in range(4):
        company.gm.do("prepare_scene", name="Long", text="x" * TEXT_LIMIT)
    begun, may_end = threading.Event(), threading.Event()

    def held(work):
        def slowly(*given):
            if not may_end.is_set():
                begun.set()
                assert may_end.wait(10), "it held up the whole server"
            return work(*given)

        return slowly

    may_end.set()
    sections = all_games()[game].sections
    monkeypatch.setitem(sections, "pause", held(sections["pause"]))
    monkeypatch.setattr(Note, "run", held(Note.run))
    with pushes_to(company, "gm") as socket, ThreadPoolExecutor(1) as others:
        pushed(socket, company.version())
        for ask in (
            company.gm.view,
            lambda: company.page("gm").raise_for_status(),
            lambda: pushed(socket, company.gm.do("end_session")["version"]),
            lambda: company.gm.do("note", text="Slow"),
        ):
            begun.clear()
            may_end.clear()
            asked = others.submit(ask)
            assert begun.wait(10)
            small.do("free_roll", formula="d6")
            may_end.set()
            asked.result()


def test_a_page_whose_update_cannot_be_drawn_is_told_to_reconnect(server, monkeypatch):
    company = Company(server, "shards")
    with pushes_to(company, "gm") as socket:
        pushed(socket, company.version())
        monkeypatch.setitem(all_games()["shards"].sections, "pause", lambda sight: 1 / 0)
        company.gm.do("note", text="Hello")
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(10)
    assert closed.value.rcvd.code == TRY_LATER
