"""Naming the rules, seeing what differs, going back, and the one file that holds them all."""

import random

import pytest
from click.testing import CliRunner

from hearthtable.cli.main import main
from hearthtable.games.shards.content import built_in
from hearthtable.games.shards.content.schema import Homebrew
from hearthtable.games.shards.content.version import edition_of_rules, version_of
from hearthtable.games.shards.homebrew.files import file_of
from hearthtable.games.shards.homebrew.one_file import MOST_BYTES, pack, unpack
from hearthtable.games.shards.lab import versions
from hearthtable.games.shards.lab.studies import with_homebrew
from hearthtable.games.shards.state import State
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.studies.report import shown
from hearthtable.kernel.studies.study import Bench, Shelved, quietly
from hearthtable.lab.asking import read_values
from hearthtable.table import limits
from hearthtable.table.playtest.records import KeptVersion, filed
from tests.support.played import exported, imported, stored
from tests.support.server import bearer

RULES = """# Bands that I am '''unsure''' of.
[numbers]
partial = 10

[stats]
cold = "Cunning"

[moves.commune]
name = "Commune With The Dead"
stat = "thoughtful"
trigger = "Ask a ghost what it saw."
miss = "It asks something of you."
partial = "It answers in riddles."
full = "It answers truly."

[passages]
"rolling.miss" = "Бедa. 桔梗 \\\\ “It” goes wrong."
"""
MY_MONK = file_of(Homebrew(), "copy:monk")[1]
DEMON = file_of(Homebrew(), "playbook:demon")[1]


def shelf(gm):
    return gm.get("/versions").raise_for_status().json()


def names(gm):
    return [version["name"] for version in shelf(gm)["versions"]]


def one_file(gm, version="now"):
    return gm.get("/versions/file", version=version).raise_for_status().text


def differences(gm, **pair):
    found = gm.get("/versions/differences", **pair).raise_for_status().json()["differences"]
    return {each["part"]: {what: rest for what, *rest in each["changes"]} for each in found}


def with_a_version(gm, *files):
    for text in files:
        gm.do("load_homebrew", text=text)
    gm.do("set_house_rule", rule="miss_marks_xp", on=True)
    (gm.first,) = gm.do("name_version", name="Draft 2", note="Harder.\nWatch Strike.")["made"]
    return gm


@pytest.fixture
def author(server):
    return with_a_version(server.create(demo=False), RULES)


def test_the_tables_version_follows_changes_and_undo(server, author):
    def played():
        return version_of(stored(server, author).state)

    assert played() == ("Draft 2", False)
    author.do("load_homebrew", text="partial = 11")
    assert (played(), shelf(author)["kept"]) == (("Draft 2", True), False)
    author.do("undo")
    assert played() == ("Draft 2", False)
    assert author.refused("name_version", name=" draft  2") == "name_taken"
    author.do("name_version", version=author.first, name="Autumn")
    assert played() == ("Autumn", False)
    assert shelf(author)["versions"][0]["note"] == "Harder.\nWatch Strike."
    author.do("remove_version", version=author.first)
    assert (played(), shelf(author)["playing"]) == (("", False), "The draft, with changes")


def test_going_back_is_exact_keeps_unnamed_rules_and_can_be_undone(server):
    author = with_a_version(server.create(), RULES, MY_MONK)
    named = stored(server, author).state
    author.do("load_homebrew", text="partial = 11")
    author.do("remove_homebrew", playbook="my-monk")
    author.do("set_house_rule", rule="miss_marks_xp", on=False)
    edition = edition_of_rules(stored(server, author).state)
    (kept,) = author.do("play_version", version=author.first)["made"]
    back = stored(server, author).state
    assert (back.homebrew.rules, back.homebrew.playbooks) == (
        named.homebrew.rules,
        named.homebrew.playbooks,
    )
    assert back.house_rules == named.house_rules
    assert "unsure" in author.view(focus="numbers")["homebrew"]["file"]["text"]
    assert names(author) == ["Draft 2, with changes", "Draft 2", "The draft"]
    author.do("undo")
    assert shelf(author)["playing"] == "Draft 2, with changes"
    assert author.do("play_version", version="original")["made"] == []
    assert stored(server, author).state.homebrew == Homebrew()
    assert version_of(stored(server, author).state) == ("", False)
    author.do("load_homebrew", text="partial = 8")
    assert shelf(author)["playing"] == "The draft, with changes"
    author.do("play_version", version=kept)
    assert edition_of_rules(stored(server, author).state) == edition
    author.do("play_version", version=author.first)
    author.do("undo")
    author.do("set_house_rule", rule="one_always_misses", on=True)
    assert shelf(author)["playing"] == "Draft 2, with more changes"


def test_going_back_is_refused_for_a_character_an_open_roll_or_a_pause(server):
    author = with_a_version(server.create(), RULES, MY_MONK)
    author.do("load_homebrew", text="partial = 11")
    (first, *_) = stored(server, author).state.characters
    (roll,) = author.do("roll", character=first, move="pressure", faces=[6, 6])["made"]
    assert "open roll" in author.post({"type": "play_version", "version": author.first}).text
    author.do("cancel_move", prompt=roll)
    stunt = stored(server, author).state.homebrew.playbooks["my-monk"].stunts[0]
    author.do("give_stunt", character=first, stunt=stunt.id)
    refusal = author.post({"type": "play_version", "version": "original"}).json()
    assert (refusal["code"], stunt.name in refusal["message"]) == ("would_break", True)
    author.do("set_paused", paused=True)
    assert author.refused("play_version", version=author.first) == "paused"
    assert names(author) == ["Draft 2", "The draft"]


def test_differences_are_told_by_part_in_the_forms_words(author):
    stunt = built_in().playbooks["demon"].stunts[0]
    demon = DEMON.replace(f'"{stunt.name}"', '"Renamed"', 1).replace("at = 7,", "at = 8,")
    author.do("load_homebrew", text=demon)
    author.do(
        "load_homebrew",
        text="[numbers]\npartial = 10\naction_die = d10\n[moves.strike]\nfull_at = 15",
    )
    found = differences(author, first=author.first, second="now")
    assert found.pop("Commune With The Dead")["On a miss"] == ["It asks something of you.", ""]
    was, now = found["The Demon"].pop("Damage track")
    assert (was, now) == (
        now.replace("From 8", "From 7"),
        "From 8 damage, you add a d6 to Under Pressure.",
    )
    assert found == {
        "Numbers": {"Action die": ["d12", "d10"]},
        "Strike With Conviction": {"Full success at": ["the usual 13", "15"]},
        "The Demon": {"Renamed · Name": [stunt.name, "Renamed"]},
    }
    found = differences(author, first="original", second=author.first)
    assert found["Stats"] == {"Cold": ["Cold", "Cunning"]}
    assert found["House rules"] == {"A miss marks XP": ["Off", "On"]}
    assert found["The book’s words"]["Rolling · A miss"][1].startswith("Бедa")
    assert differences(author, first="now", second="now") == {}
    page = author.http.get(f"/t/{author.id}/versions", headers=bearer(author.token)).text
    assert "<del>d12</del>" in page

    author.do("rewrite_passage", passage="sessions.questions", text="Any fun?")
    author.do("rewrite_passage", passage="rolling", name="Bones")
    author.do("write_cover", author="Me")
    words = differences(author, first=author.first)["The book’s words"]
    assert words.pop("Rolling · Name") == ["Rolling", "Bones"]
    assert words.pop("The cover’s author") == ["", "Me"]
    (listed,) = words.values()
    assert listed == ["\n".join(built_in().rules.adventure_questions), "Any fun?"]


def test_the_one_file_takes_a_version_to_another_table(server, tmp_path):
    author = with_a_version(server.create(demo=False), RULES, MY_MONK)
    text, group = one_file(author, author.first), server.create(demo=False)
    group.do("load_homebrew", text="partial = 8")
    group.do("load_version", text="\ufeff" + text.replace("\n", "\r\n"))
    group.do("load_version", text=text.replace("\n", "\r"))
    assert names(group) == ["The draft, with changes", "Draft 2", "The draft"]
    assert one_file(group) == text
    assert "unsure" in text
    author.do("load_homebrew", text="partial = 11")
    group.do("load_version", text=one_file(author).replace(", with changes", ""))
    assert shelf(group)["playing"] == "Draft 2 (2)"
    assert version_of(with_homebrew(State(), "all.toml", text)) == ("Draft 2", False)
    upload = group.view()["homebrew"]["load"]["command"]
    assert "Versions page" in group.post(upload | {"text": text}).text
    assert "Playbooks page" in group.post({"type": "load_version", "text": RULES}).text
    assert (
        server.create("burning-wheel", demo=False).refused("load_version", text=text)
        == "no_versions"
    )

    (tmp_path / "all.toml").write_text(text, "utf-8")
    said = CliRunner().invoke(main, ["check", str(tmp_path / "all.toml")]).output.splitlines()
    assert said[:2] == ["All the homebrew of a Jewel Shards table: Draft 2", "Harder."]
    assert {"Numbers. Partial success at, from 9 to 10.", "Move: Commune With The Dead. New."} < {
        *said
    }


def test_additions_go_with_a_version(server):
    gm, state = server.create(demo=False), State(homebrew=Homebrew(additions=False))
    gm.do("load_version", text=pack(state, "Bare", ""))
    assert not stored(server, gm).state.homebrew.additions
    gm.do("play_version", version="original")
    assert stored(server, gm).state.homebrew.additions


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("partial = 10", "partail = 10", "all.toml, in numbers.toml, line 3, numbers.partail:"),
        ("additions = true", "additions = tru", "all.toml, line 5: This is not valid TOML"),
        ("house_rules = []", 'house_rules = ["luck"]', "all.toml, house_rules"),
        ("# All", "#" * MOST_BYTES, "can be 3 MB"),
    ],
    ids=["inner", "syntax", "outer", "size"],
)
def test_a_mistake_in_the_one_file_is_named_with_its_place(old, new, said):
    text = pack(with_homebrew(State(), "numbers.toml", RULES.replace("'''", "")), "", "")
    with pytest.raises(Refusal) as refused:
        unpack("all.toml", text.replace(old, new, 1))
    assert said in refused.value.message


def test_a_version_that_cannot_be_read_says_so_and_can_be_removed(server, author):
    edited = exported(author).replace(b"partial = 10", b"partial = ten")
    gm = imported(server, edited)
    assert gm.refused("play_version", version=author.first) == "bad_homebrew"
    page = gm.http.get(f"/t/{gm.id}/versions", headers=bearer(gm.token)).raise_for_status()
    assert "Draft 2, in numbers.toml, line 3" in page.text
    gm.do("remove_version", version=author.first)


def test_a_campaign_keeps_only_so_many_versions(author, monkeypatch):
    monkeypatch.setattr(KeptVersion, "room", (1, limits.MB))
    assert author.refused("name_version", name="Another") == "past_limit"
    author.do("name_version", version=author.first, name="Renamed")


def test_in_random_play_the_label_stays_true_and_no_rules_are_lost(server):
    gm, rng, seen = server.create(demo=False), random.Random(2), set()
    for step in range(30):
        view, before = shelf(gm), edition_of_rules(stored(server, gm).state)
        version = rng.choice(view["versions"])
        offer = rng.choice([version["play"] or view["name"], view["name"], *version["more"][:1]])
        offered = offer["command"] | ({"name": f"V{step}"} if offer["blanks"] else {})
        edit = {"type": "load_homebrew", "text": f"session_doom = {step}"}
        body = rng.choice([offered, offered, offered, edit, edit, {"type": "undo"}])
        assert gm.post(body).status_code in (200, 409)
        state = stored(server, gm).state
        editions = {v.name: v.edition for v in filed(server.tables.store, gm.id, KeptVersion)}
        name, changed = version_of(state)
        assert not name or changed == (editions[name] != edition_of_rules(state))
        if body["type"] == "play_version":
            assert not changed
            assert before in {edition_of_rules(State()), *editions.values()}
        seen.add(body["type"])
    assert seen == {"undo", "load_homebrew", "name_version", "play_version"}


def test_the_lab_compares_two_versions_in_one_report():
    bare = State(homebrew=Homebrew(additions=False))
    harder = with_homebrew(bare, "numbers.toml", RULES)
    bench = Bench(bare, versions={"v5": Shelved("Harder", pack(harder, "", ""))})
    given = {"first": ["now"], "second": ["harder"], "fights": ["10"], "difficulty": ["skirmish"]}
    report = versions.run(bench, read_values(versions.form(bench, given), given), quietly)
    tables = {table.id: {row[0]: row[1:] for row in table.rows} for table in report.tables}
    assert [*tables["fights"]] == ["The rules now", "Harder"]
    before, after, change = tables["moves"]["Act Under Pressure"]
    assert 0 > change == after - before
    assert [shown(each, "points") for each in (-1e-17, 0.0004, -0.073)] == ["0.0", "0.0", "−7.3"]
    assert tables["full"]["Act Under Pressure"][2] == 0
    assert tables["moves"]["Commune With The Dead"][::2] == [None, None]
    assert all(change < 0 for *_, change in tables["abilities"].values())
    assert tables["differences"]["Numbers"] == ["Partial success at, from 9 to 10"]
