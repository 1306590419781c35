"""An adventure comes in hidden and in one step, and leaves the same way."""

import pytest

from hearthtable.games import all_games
from hearthtable.kernel.decide import faults
from hearthtable.table.adventures.links import dangling
from hearthtable.table.adventures.shipped import shipped
from hearthtable.table.notebook.pins import MOST_PINNED
from tests.support.adventures import bring, lake, send, ship_the_lake, state_of
from tests.support.notebook import read, write
from tests.support.played import stored
from tests.support.server import bearer


def titles(seat, **query):
    return sorted(page["title"] for page in seat.get("/pages", **query).json()["pages"])


def without_serial(state):
    return state | {"aside": state["aside"] | {"serial": 0}}


def test_all_of_it_comes_in_hidden_in_one_step(server, game, both_databases):
    gm = server.create(game, demo=False)
    before = gm.view()["version"]
    brought = bring(gm, lake(game))
    ids, state = brought["ids"], state_of(gm)
    mio, eel = (state["npcs"][id] for id in ids["npcs"].values())
    assert brought["version"] == before + 1
    assert [(n["name"], n["hidden"], n["side"]) for n in (mio, eel)] == [
        ("Qmio", True, "ally"),
        ("Qeel", True, "foe"),
    ]
    assert [(s["name"], s["present"]) for s in state["prepared"].values()] == [
        ("Qshore", [mio["id"]]),
        ("Qdeep", [eel["id"], mio["id"]]),
    ]
    assert [(c["secret"], c["scene"], c["segments"]) for c in state["clocks"].values()] == [
        (True, ids["scenes"]["deep"], 8),
        (True, None, 6),
    ]
    assert state["aside"]["gm_notes"] == {
        mio["id"]: "Qknows more.",
        ids["scenes"]["shore"]: "Qnote on [[Qeel]].",
    }
    assert [(p["title"], p["secret"]) for p in gm.view()["pinned"]] == [("Qfirst", True)]
    assert brought["start"] == f"/t/{gm.id}/page?focus={ids['pages']['read-me']}"
    assert brought["remarks"] == []
    assert titles(gm.join("Ana")) == []


def test_undo_takes_all_of_it_back_and_says_so(server, game):
    gm = server.create(game)
    before, pages = state_of(gm), titles(gm)
    letter = bring(gm, lake(game))["ids"]["pages"]["letter"]
    gm.do("write_page", page=letter, text="Rewritten since.")
    undo = gm.view()["undo"]
    assert undo["what"] == "Brought in the adventure Qlake."
    assert "pages go too" in undo["offer"]["confirm"][0]
    gm.do("undo")
    assert without_serial(state_of(gm)) == without_serial(before)
    assert (titles(gm), titles(gm, deleted=True)) == (pages, ["Qfirst", "Qletter"])
    assert bring(gm, lake(game))["remarks"] == []
    gm.do("undelete_page", page=letter)
    assert read(gm, letter)["text"] == "Rewritten since."


def test_one_of_pages_alone_is_undone_like_any_other(gm):
    gm.do("add_clock", name="Earlier")
    bring(gm, lake().partition("[scenes.")[0] + "[end]")
    gm.do("undo")
    assert (titles(gm), len(gm.view()["clocks"])) == ([], 1)


def test_undoing_what_came_after_it_leaves_it_alone(gm):
    bring(gm, lake())
    gm.do("add_clock", name="Later")
    assert not gm.view()["undo"]["offer"]["confirm"]
    gm.do("undo")
    assert titles(gm) == ["Qfirst", "Qletter"]
    assert len(state_of(gm)["aside"]["gm_notes"]) == 2


def test_a_second_copy_must_be_asked_for_and_links_to_its_own_parts(gm):
    first = bring(gm, lake())
    assert send(gm, lake()).json()["code"] == "already_here"
    second = bring(gm, lake(), again=True)
    assert not set(first["made"]) & set(second["made"])
    assert titles(gm) == ["Qfirst", "Qfirst (2)", "Qletter", "Qletter (2)"]
    assert "“Qmio” was here already, so the adventure’s is “Qmio (2)”." in second["remarks"]
    assert read(gm, second["ids"]["pages"]["read-me"])["text"].startswith(
        "Show [[Qletter (2)|Qletter]], and then play [[Qmio (2)|the ferrywoman]]."
    )
    note = state_of(gm)["aside"]["gm_notes"][second["ids"]["scenes"]["shore"]]
    assert note == "Qnote on [[Qeel (2)|Qeel]]."
    assert "[[Qletter]]" in read(gm, first["ids"]["pages"]["read-me"])["text"]


def test_it_takes_over_no_link_of_the_campaigns(gm):
    (npc,) = gm.do("add_npc", name="QLETTER")["made"]
    gm.do("rename", who=npc, name="Qletter (2)")
    bring(gm, lake())
    assert titles(gm) == ["Qfirst", "Qletter (3)"]


def test_a_request_that_is_repeated_brings_it_once(gm):
    headers = bearer(gm.token) | {"Idempotency-Key": "once"}
    address = f"{gm.path}/adventures/import?again=true"
    first, second = (gm.http.post(address, content=lake(), headers=headers) for _ in range(2))
    assert second.json()["made"] == first.json()["made"]
    assert titles(gm) == ["Qfirst", "Qletter"]


def test_another_games_comes_without_its_rules(server, game):
    (other,) = {"shards", "burning-wheel"} - {game}
    gm = server.create(game, demo=False)
    brought = bring(gm, lake(other))
    at = stored(server, gm)
    assert all_games()[other].title in brought["remarks"][0]
    assert brought["remarks"][0] in gm.log()[-1]["text"]
    assert [(n.name, n.want) for n in at.state.npcs.values()] == [("Qmio", "Qwant"), ("Qeel", "")]
    assert (len(at.state.prepared), len(at.state.clocks), len(titles(gm))) == (2, 2, 2)
    assert not [*faults(at.game, at.state)]
    assert "Qundertow" not in str(at.document)
    assert "Qbelief" not in str(at.document)


def test_a_paused_table_takes_none(gm):
    gm.do("set_paused", paused=True)
    assert send(gm, lake()).json()["code"] == "paused"


def test_a_page_that_there_is_no_pin_for_comes_unpinned(gm):
    pins = "".join(f'[pages.p{n}]\ntitle = "{n}"\npinned = true\n' for n in range(MOST_PINNED))
    brought = bring(gm, lake().replace("[end]", f"{pins}[end]"))
    assert len(gm.view()["pinned"]) == MOST_PINNED
    assert brought["remarks"] == ["“29” is not pinned, since 30 pages are."]


def test_one_that_the_campaign_has_no_room_for_leaves_nothing(gm):
    clocks = "".join(f'[clocks.c{n}]\nname = "Clock"\n' for n in range(198))
    file = lake().replace("[end]", f"{clocks}[end]")
    for _ in range(2):
        version = bring(gm, file, again=True)["version"]
    refusal = send(gm, file, again=True).json()
    assert "at most 500 clocks" in refusal["message"]
    assert (gm.view()["version"], len(titles(gm))) == (version, 4)


def test_a_shipped_one_is_offered_to_an_empty_table_until_it_is_in(server, game, monkeypatch):
    ship_the_lake(monkeypatch)
    gm = server.create(game, demo=False)
    write(gm, "An idea")
    (offered,) = gm.view()["first_adventure"]
    assert (offered["title"], offered["pitch"][:6]) == ("Qlake", "Qpitch")
    seen = gm.join("Ana").view()
    assert (seen["first_adventure"], seen["adventures"]) == ([], None)
    start = gm.post(offered["bring"]["command"]).json()["start"]
    view = gm.view()
    assert view["first_adventure"] == []
    assert start.endswith(view["adventures"]["brought"][0]["start"])
    assert gm.refused("bring_adventure", adventure="lake") == "already_here"
    assert gm.refused("bring_adventure", adventure="sea") == "not_found"
    assert gm.post(view["adventures"]["offered"][0]["bring"]["command"]).is_success
    gm.do("undo")
    gm.do("undo")
    assert gm.view()["first_adventure"] == [offered]
    assert server.create(game).view()["first_adventure"] == []


def test_every_shipped_one_comes_in_whole(server, game):
    gm = server.create(game, demo=False)
    adventures = shipped(all_games()[game])
    assert [each["id"] for each in gm.view()["first_adventure"]] == [*adventures]
    for id, adventure in adventures.items():
        assert (adventure.game.id, [*dangling(adventure.parts)]) == (game, [])
        assert gm.do("bring_adventure", adventure=id)["remarks"] == []


@pytest.mark.parametrize(
    ("change", "start"),
    [
        (("[pages.letter]", 'start = "letter"\n[pages.letter]'), "letter"),
        (("pinned = true", ""), "letter"),
    ],
)
def test_it_starts_where_it_says_or_else_at_its_first_page(gm, change, start):
    brought = bring(gm, lake().replace(*change))
    assert brought["start"].endswith(brought["ids"]["pages"][start])


def test_the_first_adventure_takes_a_tables_names_and_tells_of_a_move_that_is_off(server):
    gm = server.create("shards", demo=False)
    gm.do("load_homebrew", text='[moves.strike]\nname = "Cut | *Thrust*"\n[moves.ear]\noff = true')
    brought = gm.do("bring_adventure", adventure="nobody-quarrels-here")
    assert brought["remarks"] == [
        "It calls for Keep Your Ear To The Ground, which is switched off at this table."
    ]
    pages = (gm.get(f"/pages/{id}").json()["text"] for id in brought["ids"]["pages"].values())
    texts = "\n".join([*pages, *state_of(gm)["aside"]["gm_notes"].values()])
    assert r"| Fight | Cut \| \*Thrust\* |" in texts
    assert "Strike" not in texts + str(state_of(gm)["prepared"])
