"""Emblems and backdrops: who gets which, choosing another, and what their addresses answer."""

import gzip
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from hearthtable.games import all_games
from hearthtable.games.burning_wheel.art import arms
from hearthtable.games.shards.art import crests
from hearthtable.games.shards.bestiary.entries import all_entries
from hearthtable.kernel.art.designs import DYES
from hearthtable.kernel.art.lights import LIGHTS
from hearthtable.kernel.art.plain import PLAIN
from hearthtable.kernel.dice.faces import RandomDice
from hearthtable.kernel.people.transfer import packed
from hearthtable.table.keeping.characters import BringCharacter
from tests.support.adventures import all_of, bring, export
from tests.support.played import imported
from tests.support.scene import GM, ONE, TWO, MemoryTable
from tests.support.toy import TOY

ROOT = Path(__file__).parents[2]
SHARDS, WHEEL = all_games()["shards"], all_games()["burning-wheel"]


def demo(game):
    return MemoryTable(game, game.stage_demo)


def new_npc(table, name, **fields):
    kind = "add_npc" if table.game is SHARDS else "create_npc"
    return table.do(GM, kind, name=name, **fields).made[0]


def emblem(table, id, actor=GM):
    cast = table.view(actor)["cast"]
    (found,) = (p["emblem"] for p in cast["characters"] + cast["npcs"] if p["id"] == id)
    return found


def backdrop(table):
    return table.view(ONE)["stage"]["backdrop"]["drawing"]


@pytest.mark.parametrize("art", [PLAIN, SHARDS.art, WHEEL.art])
def test_every_drawing_is_small_whole_and_the_same_each_time(art):
    def check(drawn, most):
        ids = [each.get("id") for each in ElementTree.fromstring(drawn).iter() if each.get("id")]
        assert len(ids) == len(set(ids))
        assert set(re.findall(r'(?:url\(|href=")#([\w-]+)', drawn)) <= set(ids)
        assert len(gzip.compress(drawn.encode())) < most

    for figure in art.figures:
        drawn = {
            art.emblem(figure, seed, 0, foe=foe) for seed in range(30) for foe in (True, False)
        }
        assert len(drawn) >= 12, figure
        assert art.emblem(figure, 7, 0, foe=True) in drawn
        for each in drawn:
            check(each, 1_000)
    for place in art.places:
        for seed, light in enumerate(LIGHTS):
            check(art.backdrop(place, light, seed), 5_500)
        assert art.backdrop(place, "day", 1) == art.backdrop(place, "day", 1)


def test_both_games_have_as_much_art_and_no_word_suggests_two_things():
    assert {(len(game.art.figures), len(game.art.places)) for game in (SHARDS, WHEEL)} == {(12, 12)}
    for things in (SHARDS.art.figures, SHARDS.art.places, WHEEL.art.figures, WHEEL.art.places):
        words = [word for thing in things.values() for word in thing.words.split()]
        assert len(words) == len(set(words))
    assert {entry.emblem.figure for entry in all_entries().values()} <= SHARDS.art.figures.keys()


def test_the_stylesheets_dyes_are_those_that_are_drawn():
    theme = (ROOT / "src/hearthtable/web/static/theme.css").read_text("utf-8")
    assert re.findall(r"\.dye-\d \{\s*--own: (#\w+)", theme) == [*DYES.values()]


def test_a_party_has_different_colours_while_any_is_left():
    table = MemoryTable(WHEEL)
    for count in range(1, 11):
        table.do(GM, "create_character", name="Twin")
        assert len({c.dye for c in table.state.characters.values()}) == min(count, len(DYES))


@pytest.mark.parametrize(("game", "shapes"), [(SHARDS, crests._PETALS), (WHEEL, arms._ORDINARIES)])
def test_a_party_has_different_crests_while_any_is_left_even_if_they_bring_the_same(game, shapes):
    table = demo(game)
    twin = packed(table.sight(GM), next(iter(table.state.characters)))
    while len(table.state.characters) <= len(shapes):
        names = (emblem(table, id).rpartition("/")[2] for id in table.state.characters)
        drawn = [game.art.drawn("friend", name) for name in names]
        assert sum(any(shape in each for each in drawn) for shape, *_ in shapes) == len(drawn)
        table.run(GM, BringCharacter(belongings=twin), RandomDice(0))


@pytest.mark.parametrize("game", [SHARDS, WHEEL])
def test_a_foe_has_the_face_that_its_name_suggests_and_a_side_changes_its_ground(game):
    table = demo(game)
    wolf, other = (new_npc(table, name, side="foe", hidden=False) for name in ("Grey WOLF", "鬼"))
    before = emblem(table, wolf, ONE)
    assert f"/art/{game.id}/foe/beast-" in before
    assert "/foe/usual-" in emblem(table, other)
    table.do(GM, "rename", who=wolf, name="Old Patience")
    table.do(GM, "set_side", npc=wolf, side="ally")
    assert emblem(table, wolf, ONE) == before.replace("/foe/", "/friend/")
    assert game.art.figure_for("Wolf’s bandits") in ("bandit", "rogue")


def test_an_emblem_tells_nothing_of_a_name_that_the_players_never_heard():
    faces = set()
    for secret in ("The wolf", "A ghost", "Nobody"):
        table = demo(SHARDS)
        npc = new_npc(table, secret, hidden=True)
        table.do(GM, "rename", who=npc, name="A kind stranger")
        table.do(GM, "set_hidden", npc=npc, hidden=False)
        faces.add(emblem(table, npc, ONE))
    assert len(faces) == 1


def test_like_minors_share_a_face_until_one_is_redrawn():
    table = demo(SHARDS)
    mob = table.do(GM, "add_npc", name="Bandit", count=3).made
    assert len({emblem(table, id) for id in mob}) == 1
    table.do(GM, "set_emblem", who=mob[0], figure="warrior")
    assert len({emblem(table, id) for id in mob}) == 2


def test_a_player_redraws_only_their_own_and_what_is_left_out_stays():
    table = demo(SHARDS)
    mine = next(iter(table.state.characters))
    table.do(ONE, "claim_character", character=mine)
    table.do(ONE, "set_emblem", who=mine, figure="demon", seed=12)
    table.do(ONE, "set_emblem", who=mine, dye=6)
    assert emblem(table, mine, TWO) == "/art/shards/friend/demon-12-6.svg"
    assert table.refused(ONE, "set_emblem", who=mine, dye=6) == "no_change"
    assert table.refused(ONE, "set_emblem", who=mine, figure="arms") == "bad_value"
    assert table.refused(TWO, "set_emblem", who=mine, dye=1) == "not_yours"
    assert table.view(TWO, mine)["drawing"] is None


@pytest.mark.parametrize(
    ("game", "name", "text", "drawn"),
    [
        (SHARDS, "Midnight in the WOODS", "", "forest-night"),
        (SHARDS, "The shrine under the lake", "", "shrine-dusk"),
        (SHARDS, "Bad news", "Rain drums on the inn’s roof.", "house-storm"),
        (WHEEL, "A brawl at the Ｉｎｎ", "", "tavern-firelight"),
        (WHEEL, "Встреча", "", "keep-firelight"),
        (TOY, "A tavern", "", "hills-dusk"),
    ],
)
def test_a_scene_is_drawn_as_its_words_suggest(game, name, text, drawn):
    table = MemoryTable(game)
    assert backdrop(table) == game.art.cover(game.id)
    table.do(GM, "start_scene", name=name, text=text)
    assert f"/place/{drawn}-" in backdrop(table)


def test_what_the_gm_chose_outlasts_a_new_name_and_is_secret_until_the_scene_starts():
    table = demo(WHEEL)
    (scene,) = table.do(GM, "prepare_scene", name="The road").made
    assert table.do(GM, "set_setting", scene=scene, place="crypt", seed=3).events[0].players is None
    assert "crypt" not in table.known_to(ONE)
    assert table.view(ONE, scene)["drawing"] is None
    assert table.refused(GM, "set_setting", scene=scene, light="neon") == "bad_value"
    table.do(GM, "start_scene", prepared=scene)
    table.do(GM, "describe_scene", name="The tavern at dawn")
    assert backdrop(table) == "/art/burning-wheel/place/crypt-dawn-3.svg"


def test_faces_and_places_travel_with_an_adventure_and_a_saved_foe(server):
    home, away, other = (server.create(g.id, demo=False) for g in (SHARDS, SHARDS, WHEEL))
    (npc,) = home.do("add_npc", name="Nurse")["made"]
    (scene,) = home.do("prepare_scene", name="Home", npcs=[npc])["made"]
    home.do("set_emblem", who=npc, figure="courtier", seed=5, dye=2)
    home.do("set_setting", scene=scene, place="shore", light="storm", seed=9)
    (saved,) = home.do("save_foe", npc=npc)["made"]
    home.do("add_foe", foe=saved)
    file = export(home, scenes=[scene])
    assert all_of(bring(away, file))["npcs"]
    for gm in (home, away):
        view = gm.view()
        assert {n["emblem"] for n in view["cast"]["npcs"]} == {"/art/shards/foe/courtier-5-2.svg"}
        assert view["prepared"]["scenes"][0]["drawing"] == "/art/shards/place/shore-storm-9.svg"
    typed = file.replace('"courtier"', '" Beast "').replace('"shore"', '"shoer"')
    retyped = server.create(SHARDS.id, demo=False)
    assert bring(retyped, typed)["remarks"] == [
        "There is no place called “shoer”, so “Home” is drawn with another."
    ]
    assert retyped.view()["cast"]["npcs"][0]["emblem"] == "/art/shards/foe/beast-5-2.svg"
    # The other game draws neither, and so makes its own guess.
    bring(other, file)
    view = other.view()
    assert view["cast"]["npcs"][0]["emblem"] == "/art/burning-wheel/foe/usual-5-2.svg"
    assert view["prepared"]["scenes"][0]["drawing"] == "/art/burning-wheel/place/tavern-storm-9.svg"


@pytest.mark.parametrize("game", all_games())
def test_everyone_in_an_older_campaign_gets_a_face(server, game):
    old = gzip.decompress((ROOT / f"tests/keeping/fixtures/format-2/{game}.json.gz").read_bytes())
    cast = imported(server, old).view()["cast"]
    party = len(json.loads(old)["state"]["characters"])
    assert len({each["dye"] for each in cast["characters"]}) == min(party, len(DYES)) > 1
    faces = [each["emblem"] for each in cast["characters"] + cast["npcs"]]
    assert len(set(faces)) == len(faces)
    assert all(face.startswith(f"/art/{game}/") for face in faces)


def test_a_drawing_is_served_to_anyone_and_kept_and_a_wrong_address_is_missing(server):
    reply = server.http.get("/art/shards/place/lake-night-1.svg")
    assert reply.text == SHARDS.art.backdrop("lake", "night", 1)
    assert reply.headers["content-type"].startswith("image/svg+xml")
    assert "max-age" in reply.headers["cache-control"]
    unknown = server.http.get("/art/shards/foe/newer-1-0.svg")
    assert unknown.text == SHARDS.art.emblem("demon", 1, 0, foe=True)
    wrong = "place/keep-day-1 place/lake-neon-1 place/lake-day-10000 foe/demon-1-8 ally/demon-1-0"
    assert {server.http.get(f"/art/shards/{w}.svg").status_code for w in wrong.split()} == {404}
