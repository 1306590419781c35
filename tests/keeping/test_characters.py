import json
import re
from pathlib import Path

import pytest

from hearthtable.games import all_games
from hearthtable.games.shards.content import built_in
from hearthtable.kernel.decide import decide, faults
from hearthtable.kernel.dice.faces import RandomDice
from hearthtable.kernel.people.transfer import packed
from hearthtable.kernel.refusal import Refusal
from hearthtable.table.keeping.characters import BringCharacter
from tests.shards.homebrew.files import GHOST, MOVES, edited
from tests.shards.table import Table
from tests.support.damage import run_sql
from tests.support.pictures import put_on, upload
from tests.support.played import exported, played, send_import, stored
from tests.support.scene import GM, ONE, SEATS, MemoryTable
from tests.support.server import bearer
from tests.support.story import content_of, noise, story_of


def export_of(seat, id):
    return seat.get(f"/characters/{id}/export")


def bring(seat, content):
    return seat.act("/characters/import", content=content)


def without_ids(content):
    """Nor the colour and crest, which a second copy finds taken by the first."""
    return re.sub(r'"[a-z]\d+"|"(dye|seed)":\d+', "ID", content.decode())


def test_a_character_moves_to_another_campaign_and_is_their_players(server, game):
    home, away = played(server, game, steps=15), server.create(game, demo=False)
    player = away.join("Traveller")
    for id, character in stored(server, home).state.characters.items():
        file = export_of(home, id).content
        for _ in range(2):
            new = bring(player, file).raise_for_status().json()["made"][0]
        again = export_of(away, new).content
        noted = (
            b'"gm_note":%s' % json.dumps(json.loads(file)["gm_note"], ensure_ascii=False).encode()
        )
        assert without_ids(again) == without_ids(file.replace(noted, b'"gm_note":""'))
        state = stored(server, away).state
        assert state.characters[new].name == character.name
        assert state.aside.claims[new] == player.view()["me"]["seat"]
    assert list(faults(all_games()[game], state)) == []
    away.do("undo")
    assert new not in stored(server, away).state.characters


def test_a_players_export_holds_nothing_hidden(server, game):
    gm = server.create(game)
    mine, theirs = list(stored(server, gm).state.characters)[:2]
    player = gm.join("One")
    player.do("claim_character", character=mine)
    gm.do("set_gm_note", on=mine, text="Zzyzx is watching")
    if game == "shards":
        gm.do("add_aspect", on=mine, text="Zzyzx’s heir", hidden=True)

    assert "Zzyzx" not in export_of(player, mine).text
    assert export_of(player, theirs).status_code == 403
    for npc in stored(server, gm).state.npcs:
        assert export_of(player, npc).status_code == 404

    whole = export_of(gm, mine)
    twin = bring(gm, whole.content).json()["made"][0]
    assert export_of(gm, twin).text.count("Zzyzx") == whole.text.count("Zzyzx") > 0
    player.do("claim_character", character=twin)
    assert "Zzyzx" not in player.get(focus=twin).text + player.get("/log").text


def test_a_file_that_does_not_fit_is_refused_and_changes_nothing(server, game):
    gm = server.create(game)
    file = export_of(gm, next(iter(stored(server, gm).state.characters))).content
    document, before = json.loads(file), exported(gm)

    def with_sheet(**changes):
        return json.dumps(document | {"character": document["character"] | changes})

    other = next(id for id in all_games() if id != game)
    for content, words in [
        (file[:200], "cut short"),
        (before, "a whole campaign"),
        (json.dumps(document | {"format": 99}), "newer hearthtable"),
        (json.dumps(document | {"game": other}), "another game"),
        (with_sheet(name=" "), "character.name"),
        (with_sheet(name="x" * 500), "character.name"),
        (with_sheet(name="x" * 50_000), "at most 20,000"),
        (with_sheet(damage=999) if game == "shards" else with_sheet(cash=-1), "damage|cash"),
    ]:
        reply = bring(gm, content)
        assert reply.is_client_error
        assert re.search(words, reply.json()["message"])
    assert "one character" in send_import(server, file).json()["message"]
    assert exported(gm) == before

    saved = with_sheet(name=" <b>Kit</b>\u001b\r\n").encode("utf-8-sig")
    new = bring(gm, saved).json()["made"][0]
    assert stored(server, gm).state.characters[new].name == "<b>Kit</b>"


def test_the_command_line_moves_a_character(server, cli, game):
    home, away = server.create(game, name="Home"), server.create(game, False, "Away")
    home.do("rename", who=next(iter(stored(server, home).state.characters)), name="珊瑚")
    cli("export", "home", "--character", "珊瑚")
    assert "character: 珊瑚" in cli("check", Path("珊瑚-character.json"))
    assert "--into" in cli("import", "珊瑚-character.json", status=2)
    cli("import", "珊瑚-character.json", "--into", "Away")
    assert [c.name for c in stored(server, away).state.characters.values()] == ["珊瑚"]


def test_homebrew_travels_with_a_character_and_only_the_gm_lets_it_in():
    game = all_games()["shards"]
    home, away = MemoryTable(game, game.stage_demo), MemoryTable(game, game.stage_demo)
    id, other = list(home.state.characters)[:2]
    base = built_in().playbooks["demon"]
    own = base.stunts[0].model_copy(update={"id": "fox-fire", "effects": ()})
    ability = own.model_copy(update={"id": "nine-tails"})
    parts = {"given": (), "abilities": (ability,), "stunts": (own,)}
    fox = base.model_copy(update={"id": "fox", "name": "The Fox", **parts})

    def homebrew(state):
        state.homebrew.playbooks["fox"] = fox
        state.characters[id].stunts.append("fox-fire")
        state.characters[id].partners = {"fox-fire": other}

    home.arrange(homebrew)
    assert packed(home.sight(GM), other).homebrew == []
    command = BringCharacter(belongings=packed(home.sight(GM), id))
    with pytest.raises(Refusal, match="needs the homebrew playbook The Fox"):
        decide(game, away.document, ONE, command, RandomDice(1), SEATS)
    arrived = decide(game, away.document, GM, command, RandomDice(1), SEATS)
    assert arrived.state.homebrew.playbooks == {"fox": fox}
    assert arrived.state.characters[arrived.made[0]].partners == {}
    decide(game, arrived.document, ONE, command, RandomDice(1), SEATS)


def test_a_playbooks_own_moves_travel_with_its_character_and_no_others():
    home, away = Table(), Table()
    home.load(edited(MOVES, '"demon"', '"ghost"'))
    home.load(GHOST)
    id = home.make(ONE, "Rei", playbook="ghost", ability="grudge", stunt="not-all-there")
    home.do(GM, "give_boon", character=id, name="Candle", bonus=6, move="commune")
    command = BringCharacter(belongings=packed(home.sight(GM), id))
    arrived = decide(away.game, away.document, GM, command, RandomDice(1), SEATS)
    assert [*arrived.state.homebrew.rules.moves] == ["howl"]
    told = [event.players.text for event in arrived.events]
    assert "Rei loses Candle, which is for a move that this table lacks." in told
    for id, name, news in [
        ("yell", "howl", "The homebrew move Howl comes to the table, as Howl (2)."),
        ("howl", "Cry", "This table keeps its own Cry, in place of Howl."),
    ]:
        away = Table()
        away.load(f'[moves.{id}]\nname = "{name}"\ntrigger = "A"\npartial = "B"\nfull = "C"')
        away.run(GM, command, RandomDice(1))
        assert news in away.told()


def test_a_slayers_quarry_stays_behind(server):
    home, away = server.create(), server.create(demo=False)
    file = json.loads(export_of(home, next(iter(stored(server, home).state.characters))).content)
    file["character"] |= {"quarry": next(iter(stored(server, home).state.npcs)), "last_total": 20}
    new = bring(away, json.dumps(file)).raise_for_status().json()["made"][0]
    character = stored(server, away).state.characters[new]
    assert (character.quarry, character.last_total) == (None, None)


def checked(server, cli, change, status=0):
    """What `check` says of a Jewel Shards character's file after an edit by hand."""
    gm = server.create("shards")
    document = export_of(gm, next(iter(stored(server, gm).state.characters))).json()
    change(document)
    Path("edited.json").write_text(json.dumps(document))
    return cli("check", "edited.json", status=status)


@pytest.mark.parametrize("empty", ["", " \ufeff"])
def test_check_refuses_a_power_without_a_name_and_an_aspect_without_words(server, cli, empty):
    def unname(file):
        next(iter(file["character"]["powers"].values()))["name"] = empty

    said = checked(server, cli, unname, status=2)
    assert re.search(r"character\.powers\.p\d+\.name.*cannot be empty", said)
    said = checked(server, cli, lambda file: file["aspects"][0].update(text=empty), status=2)
    assert re.search(r"aspects\.0\.text.*cannot be empty", said)


def test_check_lists_stats_in_the_rulebooks_order_whatever_the_files(server, cli):
    stats = {"cold": 4, "thoughtful": 6, "compassionate": 8, "brash": 10}
    said = checked(server, cli, lambda file: file["character"].update(stats=stats))
    assert "Brash d10, Compassionate d8, Thoughtful d6, Cold d4" in said


def with_portrait(server, game):
    """A GM and a player, whose character has a portrait, and that character's id."""
    gm = server.create(game)
    player, who = gm.join("Kit"), next(iter(stored(server, gm).state.characters))
    player.do("claim_character", character=who)
    put_on(gm, who, noise("portrait"), x=20, y=70)
    return gm, player, who


def test_a_portrait_travels_with_its_centre_and_as_a_new_picture(server, game, both_databases):
    gm, player, who = with_portrait(server, game)
    before = stored(server, gm).state.characters[who].picture
    file = player.get(f"/characters/{who}/export").content
    there = server.create(game)
    sam, other = there.join("Sam"), there.join("Other")
    headers = {"Idempotency-Key": "once"}
    for _ in range(2):
        reply = server.http.post(
            f"{sam.path}/characters/import", content=file, headers=bearer(sam.token) | headers
        )
    after = stored(server, there).state.characters[reply.json()["made"][0]].picture

    assert after.id != before.id
    assert after.model_dump(exclude={"id"}) == before.model_dump(exclude={"id"})
    for size in ("small", "large"):
        assert content_of(other, after.id, size) == content_of(gm, before.id, size)
    assert list(story_of(server, there)[1]) == [after.id]
    there.do("undo")
    assert other.get(f"/pictures/{after.id}").status_code == 404


def test_a_file_cannot_name_a_secret_picture_as_its_portrait(server, game):
    gm, player, who = with_portrait(server, game)
    secret = upload(gm, noise("secret"))
    file = player.get(f"/characters/{who}/export").json()
    file["character"]["picture"]["id"] = secret
    player.act("/characters/import", json=file).raise_for_status()
    del file["portrait"]
    made = player.act("/characters/import", json=file).json()["made"][0]
    assert stored(server, gm).state.characters[made].picture is None
    assert player.get(f"/pictures/{secret}").status_code == 404


def test_a_damaged_portrait_refuses_the_character_and_a_lost_one_is_left_out(server):
    gm, player, who = with_portrait(server, "shards")
    file, version = player.get(f"/characters/{who}/export").json(), gm.view()["version"]
    file["portrait"]["large"] = file["portrait"]["large"][:-40]
    refused = player.act("/characters/import", json=file).json()
    assert refused["message"] == "portrait.large: This is not a whole WebP picture."
    assert gm.view()["version"] == version

    run_sql(server, "DELETE FROM pictures")
    file = player.get(f"/characters/{who}/export").json()
    assert "portrait" not in file
    player.act("/characters/import", json=file).raise_for_status()


def test_the_command_line_moves_a_portrait(server, cli):
    gm, _, who = with_portrait(server, "burning-wheel")
    there = server.create("burning-wheel", demo=False)
    cli("export", gm.id, "--character", who, "-o", "one.json")
    assert "Portrait: 64 × 64 pixels" in cli("check", "one.json")
    server.stop()
    cli("import", "one.json", "--into", there.id)
    server.start()
    (arrived,) = stored(server, there).state.characters.values()
    (left,) = story_of(server, gm)[1].values()
    assert content_of(there, arrived.picture.id) == left.large
