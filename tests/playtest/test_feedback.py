"""Remarks, the page that gathers them, the file that takes them to the author, and pooling."""

import json
import re
from contextlib import closing

import pytest
from click.testing import CliRunner

from hearthtable.cli.main import main
from hearthtable.games import all_games
from hearthtable.table import limits
from hearthtable.table.keeping.chores import look_for_damage
from hearthtable.table.playtest.nameless import Nameless
from tests.guards.company import Company
from tests.guards.test_secrets import found, plant
from tests.keeping.test_damage import rescued
from tests.support.damage import run_sql
from tests.support.played import as_host, exported, imported, send_import, stored
from tests.support.server import Server, bearer


def gathered(gm, **query):
    return gm.get("/feedback", **query).raise_for_status().json()


def by_rule(gm, **query):
    return {row["rule"]["id"]: row for row in gathered(gm, **query)["rules"]}


def playtest(gm, **query):
    return gm.get("/playtest", **query).raise_for_status().text


def page(seat, path):
    return seat.http.get(f"/t/{seat.id}/{path}", headers=bearer(seat.token))


def roll(gm, faces, move="pressure"):
    """The number of its line in the log."""
    (asked,) = gm.do("roll", character=gm.hero, move=move, faces=faces)["made"]
    line = next(line for line in reversed(gm.log()) if line["kind"] == "roll")
    gm.do("answer", prompt=asked, choice="accept")
    return line["number"]


def a_table(server):
    gm = server.create()
    gm.ana, gm.hero = gm.join("Ana"), next(iter(stored(server, gm).state.characters))
    gm.do("name_version", name="Draft 2")
    gm.line = roll(gm, [6, 4])
    (gm.remark,) = gm.ana.do("confused", line=gm.line, rule="moves.pressure", text="Why?")["made"]
    return gm


def test_a_remark_before_any_session_names_none_and_other_files_are_not_pooled(server):
    gm = server.create(demo=False)
    gm.do("confused", rule="moves", text="Already?")
    for path in ("feedback", "questions"):
        shown = page(gm, path).text
        assert ("Already?" in shown, "Session 0" in shown) == (True, False)
    refusal = gm.post({"type": "pool_playtest", "text": 'hearthtable = "homebrew"'})
    assert "no exported campaign, character or playtest" in refusal.text


def test_remarks_are_gathered_by_rule_beside_its_rolls(server):
    gm = a_table(server)
    gm.do("set_paused", paused=True)
    gm.ana.do("confused", rule="damage.hit")
    gm.do("set_paused", paused=False)
    gm.do("load_homebrew", text="partial = 11")
    gm.ana.do("confused", line=gm.line, rule="moves.pressure.partial", text=" Why?")
    roll(gm, [1, 1])
    gm.do("roll", character=gm.hero, move="pressure", faces=[12, 6])
    gm.do("undo")
    gm.do("end_session")
    assert 'href="questions"' in page(gm.ana, "").text
    answers = {"fun": {"rule": "moves.pressure"}, "friction": {}, "change": {"text": "Less Doom"}}
    gm.ana.do("answer_questions", session=1, **answers)

    rows = by_rule(gm)
    assert [*rows][:2] == ["moves.pressure", "damage.hit"]
    fun, confused = rows["moves.pressure"]["remarks"]
    assert (fun["question"], fun["version"]) == ("fun", "Draft 2, with changes")
    assert (confused["source"], confused["text"], confused["version"]) == ("Ana", "Why?", "Draft 2")
    assert re.fullmatch(r"Partial success, 10 \(d12: 6; d\d+: 4\)", confused["result"])
    record = rows["moves.pressure"]["record"]
    assert [share["chance"] for share in record["rolled"]] == ["1/2", "1/2", "0"]
    assert (rows["moves.strike"]["record"]["rolls"], rows["damage.hit"]["record"]) == (0, None)
    assert [each["text"] for each in gathered(gm)["general"]] == ["Less Doom"]
    assert by_rule(gm, version="Draft 2")["moves.pressure"]["record"]["rolls"] == 1
    assert json.loads(playtest(gm))["versions"] == ["Draft 2", "Draft 2, with changes"]

    assert "Less Doom" in page(gm.ana, "questions").text
    gm.ana.do("answer_questions", session=1, change={"text": ""})
    gm.ana.do("remove_remark", remark=gm.remark)
    assert gathered(gm)["remarks"] == 2

    # The rulings have a chapter with the id of one in the rules.
    assert 'href="confused?rule=rulings:damage&amp;' in page(gm.ana, "rulings").text
    asking = page(gm.ana, "confused?rule=rulings:dice&reading=1").text
    assert all(words in asking for words in ("Past d12", 'href="./rulings#dice"'))
    gm.ana.do("confused", rule="rulings:dice.past-d12.chose")
    assert '<a href="rulings#dice.past-d12">Past d12</a>' in page(gm, "feedback").text


def test_what_says_nothing_or_is_past_a_limit_is_refused(server, monkeypatch):
    gm = a_table(server)
    assert gm.ana.refused("confused") == "says_nothing"
    assert gm.ana.refused("confused", rule="luck") == "not_found"
    assert gm.ana.refused("answer_questions", session=9) == "no_session"
    assert gm.ana.refused("confused", text="x" * 2_001) == "malformed"
    gm.join("桔")
    gm.do("confused", text="桔" * 2_000)
    assert gathered(gm)["general"][0]["text"] == "桔" * 2_000
    monkeypatch.setattr(limits, "MOST_REMARKS_EACH", 2)
    gm.ana.do("confused", rule="fights")
    assert gm.ana.refused("confused", rule="moves") == "past_limit"
    gm.do("confused", rule="moves")
    monkeypatch.setattr(limits, "REMARKS_LIMIT_EACH", 1024)
    assert gm.join("Ben").refused("confused", text="x" * 600) == "past_limit"


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("ANA, ana and Ána’s", "[a player], [a player] and [a player]’s"),
        ("Anas banana", "[a player] banana"),
        ("Ход Мирославы", "Ход [a player]"),
        ("これは桔梗の番", "これは[a player]の番"),
        ("Will will roll", "[a player] will roll"),
        (
            "The Drowned Monk, or drowned monk, or the Monk",
            "[a character], or [a character], or the Monk",
        ),
        ("Rollo rolls", "[a character] rolls"),
        ("At Saltmarsh Inn", "At [a name]"),
        ("Ask kit@example.org or @kit_77.", "Ask [an address] or [an address]"),
        ("The Demon Lord rolled 2d6", "The Demon Lord rolled 2d6"),
    ],
)
def test_names_are_taken_out_however_they_are_typed(nameless, typed, left):
    assert nameless(typed) == left
    assert nameless(left) == left


@pytest.fixture(scope="module")
def nameless(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("names"))) as server:
        gm = server.create(demo=False)
        for name in ("Ana", "Мирослава", "桔梗", "Will"):
            gm.join(name)
        for name in ("The Drowned Monk", "Rollo"):
            gm.do("add_npc", name=name, hidden=True)
        gm.do("write_page", title="Saltmarsh Inn", text="Warm.")
        return Nameless(stored(server, gm))


@pytest.mark.parametrize("game", all_games())
def test_the_file_holds_no_story_and_no_names_whatever_people_type(server, game):
    company = Company(server, game)
    gm, (spy, secrets) = company.gm, plant(company)
    gone = gm.join("Quillon")
    gone.do("note", text="Hello")
    gm.do("revoke_seat", seat=gone.view()["me"]["seat"])
    at = stored(server, gm)
    people = [*at.state.characters.values(), *at.state.npcs.values()]
    names = ["Owner", "Third", "Quillon", "Qalias", at.state.scene.name, *(p.name for p in people)]
    company.owner.do("confused", text=" and ".join(names))
    company.owner.do("answer_questions", session=1, fun={"text": ", ".join(names).upper()})
    for line in {(line["kind"], bool(line["dice"])): line for line in gm.log()}.values():
        gm.do("confused", line=line["number"], text="What?")
    gm.do("remove_person", who=spy)
    if game == "shards":
        gm.do("name_version", name=f"For {people[0].name}", note="Qnote")
        gm.do("confused", rule="moves")

    # It is a remark, and so is meant to leave.
    del secrets["Qbaffled"]
    sent = gm.get("/playtest")
    assert "[a character] and" in sent.text
    everything = f"{sent.headers}{sent.text}".casefold()
    hidden = [*names, *secrets, gm.id, at.campaign.name, *(seat.id for seat in at.seats)]
    assert (
        found([word.casefold() for word in hidden], re.sub(r'"(id|table)": .*', "", everything))
        == set()
    )
    assert [line for line in gm.log() if line["text"] in sent.text and len(line["text"]) > 9] == []
    assert not re.search(r"\d{4}-\d\d-\d\d", sent.text)


def test_a_remark_is_for_its_writer_and_the_gm_and_tells_no_secret(server):
    gm = a_table(server)
    ben, (spy,) = gm.join("Ben"), gm.do("add_npc", name="Zzyzx", hidden=True)["made"]
    gm.do("note", text="Qmemo", secret=True)
    secret = gm.log()[-1]["number"]
    assert ben.refused("confused", line=secret, text="?") == ben.refused(
        "confused", line=9999, text="?"
    )
    assert page(ben, f"confused?line={secret}").status_code == 404
    gm.do("attack", npc=spy, target=gm.hero)
    assert (
        "Zzyzx" not in page(ben, f"confused?line={ben.log()[-1]['number']}").raise_for_status().text
    )
    # Or whether it was taken out would tell of a hidden NPC.
    gm.ana.do("confused", text="Is it Zzyzx?")
    assert "Is it Zzyzx?" in page(gm.ana, "questions").text
    assert ben.refused("remove_remark", remark=gm.remark) == "not_yours"
    for name in ("questions", "feedback", "send-playtest", "versions"):
        assert "Why?" not in page(ben, name).raise_for_status().text
    gm.do("revoke_seat", seat=gm.ana.view()["me"]["seat"])
    assert "Why?" in page(gm, "feedback").text


def test_only_what_the_gm_has_seen_and_let_go_leaves(server):
    gm = a_table(server)
    (story,) = gm.ana.do("confused", rule="fights", text="When the ferry sank")["made"]
    (private,) = gm.ana.do("confused", rule="points", text="I was sad")["made"]
    gm.do("reword_remark", remark=story, text="When Ana ran out of rounds")
    gm.do("reword_remark", remark=private, held_back=True)
    preview = page(gm, "send-playtest").text
    gm.ana.do("confused", rule="points", text="Too late")
    (seen,) = {*re.findall(r"playtest\?seen=(\d+)", preview)}
    gm.ana.do("answer_questions", session=1, fun={"text": "Crying"})
    (answer,) = gathered(gm)["general"]
    gm.do("reword_remark", remark=answer["id"], held_back=True)
    gm.ana.do("answer_questions", session=1, fun={"text": "Crying a lot"})
    assert "Crying" not in playtest(gm)
    texts = [remark["text"] for remark in json.loads(playtest(gm, seen=seen))["remarks"]]
    assert texts == ["Why?", "When [a player] ran out of rounds"]
    assert all(text in preview for text in texts)
    assert '"text"' not in playtest(gm, words=False)
    assert by_rule(gm)["fights"]["remarks"][0]["text"] == "When the ferry sank"


def test_a_table_is_pooled_once_by_its_newest_file(server, tmp_path):
    author, one, other = server.create(demo=False), a_table(server), a_table(server)
    early = playtest(one)
    author.do("pool_playtest", text="\ufeff" + early.replace("\n", "\r\n"))
    assert author.refused("pool_playtest", text=early) == "counted_already"
    (id,) = author.do("pool_playtest", text=playtest(other))["made"]
    assert (gathered(author)["rolls"], gathered(author)["remarks"]) == (2, 2)
    roll(one, [12, 6])
    assert author.do("pool_playtest", text=playtest(one))["replaced"]
    assert author.refused("pool_playtest", text=early) == "counted_already"
    assert [(t["name"], t["rolls"]) for t in gathered(author)["pooled"]] == [
        ("Table 1", 2),
        ("Table 2", 1),
    ]
    author.do("remove_playtest", playtest=id)
    assert (gathered(author)["rolls"], gathered(author)["remarks"]) == (2, 1)
    assert json.loads(playtest(author))["rolls"] == []
    assert one.refused("pool_playtest", text=early) == "counted_already"
    assert (
        server.create("burning-wheel", demo=False).refused("pool_playtest", text=early)
        == "other_game"
    )
    for wrong, said in [
        (exported(one).decode(), "whole campaign"),
        (early[:200], "line"),
        (early.replace('"players": 1', '"players": -1'), "players"),
    ]:
        assert said in author.post({"type": "pool_playtest", "text": wrong}).json()["message"]
    assert "Feedback page" in send_import(server, early).json()["message"]

    (tmp_path / "one.json").write_text(early, "utf-8")
    assert CliRunner().invoke(main, ["check", str(tmp_path / "one.json")]).output.splitlines() == [
        "A playtest of Jewel Shards.",
        "Version played: Draft 2",
        "Players: 1. Sessions: 1.",
        "1 roll, 1 confusion and 0 answers.",
    ]


def test_copies_of_a_campaign_count_what_they_share_once_and_all_the_rest(server):
    first = a_table(server)
    one, other = (imported(server, exported(first)) for _ in range(2))
    for copy, text in ((one, "Dice"), (other, "Doom")):
        copy.hero = first.hero
        roll(copy, [1, 1])
        copy.do("answer_questions", session=1, fun={"text": text})
    moved = imported(server, exported(one))
    moved.hero = first.hero
    roll(moved, [12, 6])
    roll(first, [6, 4])
    assert page(moved, "send-playtest").text.count("Act Under Pressure</bdi>") == 1
    for copy in (moved, one, other):
        first.do("pool_playtest", text=playtest(copy))
    record = by_rule(first)["moves.pressure"]["record"]
    assert (record["rolls"], gathered(first)["remarks"]) == (5, 3)
    assert [share["chance"] for share in record["rolled"]] == ["2/5", "2/5", "1/5"]


def test_rolls_that_name_no_version_are_not_taken_for_the_drafts(server):
    gm = server.create()
    hero = gm.hero = next(iter(stored(server, gm).state.characters))
    roll(gm, [6, 4])
    document = json.loads(exported(gm))
    for line in document["log"]:
        line["event"]["facts"].pop("version", None)
    gm = imported(server, json.dumps(document))
    gm.hero = hero
    roll(gm, [6, 4])
    assert gathered(gm)["versions"] == ["Before versions were kept", "The draft"]


def test_versions_and_feedback_survive_export_restore_and_damage(server, both_databases):
    def kept(seat):
        return gathered(seat), seat.get("/versions").json(), seat.get("/versions/file").text

    gm = a_table(server)
    gm.do("pool_playtest", text=playtest(a_table(server)))
    before, backup = kept(gm), server.site.backups.take(server.tables.store, gm.id)
    assert kept(imported(server, exported(gm))) == before
    document = json.loads(exported(gm))
    document["playtesting"][1]["number"] = "first"
    assert "playtesting.1.number" in send_import(server, json.dumps(document)).json()["message"]

    gm.do("remove_remark", remark=gm.remark)
    gm.do("name_version", name="Later")
    as_host(server, f"{gm.path}/restore", json={"backup": backup.name}).raise_for_status()
    assert kept(gm) == before

    (newer,) = gm.do("confused", rule="fights")["made"]
    for id in (gm.remark, newer):
        run_sql(
            server,
            "UPDATE playtesting SET body = '7' WHERE id = :id AND campaign = :of",
            id=id,
            of=gm.id,
        )
    look_for_damage(server.tables.store, server.site.backups)
    assert gm.id in server.site.backups.marked("damaged")
    for later in server.site.backups.of(gm.id):
        if later.path != backup:
            later.path.unlink()
    assert "1 of its versions, remarks and playtests could not be saved" in rescued(server, gm)
    assert kept(gm) == before
