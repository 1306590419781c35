"""Planted secrets, and every byte that a player or the shared screen is sent during random play."""

import os
import random
import re
from base64 import b64encode
from collections import defaultdict
from contextlib import ExitStack

from hearthtable.discord.messages import GREETING
from hearthtable.store import pictures
from hearthtable.store.feeds import Feeds
from hearthtable.table.live.editions import Edition
from hearthtable.table.views import whole_view
from hearthtable.web.regions import Painter
from tests.guards.company import Company, page_names, pushed, pushes_to
from tests.support.discord import URL
from tests.support.pictures import BLUE, GREEN, plain, put_on, upload
from tests.support.played import LEFT_OUT, stored
from tests.support.process import eventually
from tests.support.random_play import fill
from tests.support.scene import offers_in
from tests.support.vault import vault_of

ROUNDS = int(os.environ.get("HEARTHTABLE_FUZZ_ROUNDS", "1"))
WATCHERS = ("owner", "screen")
SAMPLES = {"abilities": ["Will B3, Sword B4"], "values.abilities": ["Will B4"]}
# The GM would be telling the secrets, or writing over them.
TELLING = {
    "show_handout",
    "set_hidden",
    "reveal_all",
    "reveal_want",
    "reveal_weakness",
    "change_clock",
    "reveal_aspect",
    "reveal_fact",
    "start_scene",
    "rename",
    "set_gm_note",
}


def plant(company):
    """Each secret, with whether a state has made it public by the rules."""
    gm, ids = company.gm, company.ids
    mine, seen = ids["mine"], ids["npc"]
    go_by_a_secret_name(company, seen, "Qalias")
    if company.game == "shards":
        spy = gm.do("add_npc", name="Zzyzx", rank="major", hidden=True, aspect="Qsly")["made"][0]
        gm.do("add_power", who=spy, name="Qclaws")
        gm.do("relate", who=spy, other=mine, text="Qwatches")
        gm.do("strengthen", who=spy, other=mine)
        gm.do("set_on_map", npc=spy, on_map=True)
        gm.do("add_power", who=seen, name="Qvenom")
        gm.do("set_value", who=seen, what="limit", value=937)
        gm.do("add_aspect", on=ids["scene"], text="Qtrapdoor")
        told = {
            "Qvenom": lambda state: "powers" in state.npcs[seen].revealed,
            "937": lambda state: "limit" in state.npcs[seen].revealed,
        }
        for word, on in {"Qsoft": seen, "Qcursed": mine, "Qtruth": ids["relationship"]}.items():
            (id,) = gm.do("add_aspect", on=on, text=word, hidden=True)["made"]
            told[word] = lambda state, id=id: id in state.aspects and not state.aspects[id].hidden
        told |= dict.fromkeys(["Qsly", "Qclaws", "Qwatches", "Qtrapdoor"])
        gm.do("set_weakness", npc=seen, text="Qbeans")
        gm.do("write_foe_move", npc=seen, name="It roars", text="Qfeint")
        gm.do("save_foe", npc=spy)
        told |= dict.fromkeys(["Qbeans", "Qfeint"])
        gm.do("attack", npc=spy, target=ids["theirs"])
    else:
        spy = gm.do("create_npc", name="Zzyzx", abilities="Qophery G6, Will B4")["made"][0]
        gm.do("add_entry", who=spy, kind="belief", text="Qrevenge")
        gm.do("add_entry", who=seen, kind="belief", text="Qbribed")
        gm.do("edit_sheet", who=seen, notes="Qcoward", fate=937)
        told = dict.fromkeys(["Qophery", "Qrevenge", "Qbribed", "Qcoward", "937"])
        gm.do("start_versus", who=spy, ability="Qophery", against=ids["theirs"])
    (ambush,) = gm.do("prepare_scene", name="Qambush", text="Qarrows", npcs=[spy])["made"]
    told |= dict.fromkeys(put_on(gm, on, plain(BLUE)) for on in (spy, ambush))
    gm.do("set_emblem", who=spy, figure="crawler", seed=7531)
    gm.do("set_setting", scene=ambush, place="cave", light="storm", seed=7531)
    told |= dict.fromkeys(["crawler-7531", "cave-storm-7531"])
    for on in ("campaign", spy, seen, mine, stored(company.server, gm).state.scene.id):
        gm.do("set_gm_note", on=on, text="Qnote")
    sketch = upload(gm, plain(GREEN))
    (letter,) = gm.do("write_page", title="Qletter", text=f"Qsealed ![](picture:{sketch})")["made"]
    gm.do("show_handout", page=letter, seats=[ids["seat"]])
    gm.do("pin_page", page=letter)
    told |= dict.fromkeys(["Qletter", "Qsealed", letter, sketch, put_on(gm, letter, plain(BLUE))])
    ids |= {"letter": letter, "sketch": sketch}
    gm.do("note", text="Qmemo", secret=True)
    company.other.do("confused", text="Qbaffled")
    company.other.do("note", text="Qwhisper", secret=True)
    told |= plant_on_stage(company, spy)
    company.other.do("free_roll", formula="d6+86421", secret=True)
    never = ["Zzyzx", "Qalias", "Qambush", "Qarrows", "Qnote", "Qmemo", "Qwhisper", "86421"]
    never.append("Qbaffled")
    return spy, told | dict.fromkeys([*never, gm.invite])


def go_by_a_secret_name(company, npc, secret):
    gm = company.gm
    gm.do("set_hidden", npc=npc, hidden=True)
    for name in (secret, stored(company.server, gm).state.npcs[npc].name):
        gm.do("rename", who=npc, name=name)
    gm.do("set_hidden", npc=npc, hidden=False)


def plant_on_stage(company, spy):
    gm, seen = company.gm, company.ids["npc"]
    third = gm.join("Third").view()["me"]["seat"]
    company.other.do("note", text="Qpsst", to=[third])
    gm.do("free_roll", formula="d6 # Qomen", to=[third, company.ids["seat"]])
    gm.do("describe_npc", npc=seen, want="Qgold", voice="Qlisp")
    gm.do("describe_npc", npc=spy, look="Qscarred")
    (doom,) = gm.do("add_clock", name="Qdoom", secret=True, open=True)["made"]
    gm.do("tick_clock", clock=doom, by=12)
    gm.do("add_clock", name="Qtide", scene=company.ids["scene"])
    return dict.fromkeys(["Qpsst", "Qomen", "Qgold", "Qlisp", "Qscarred", "Qdoom", "Qtide"])


def everything_for(company, who, focuses):
    seat, ids = company.seat(who), company.ids
    replies = [seat.get("/log", limit=1000), seat.get("/search"), seat.get("/recaps/1")]
    replies += [company.page(who, name) for name in ("older?before=999", "last-time?session=1")]
    replies += [company.page(who, name) for name in ("../../", "rule?of=moves+dice")]
    studies = seat.get("/lab")
    replies += [
        company.page(who, f"lab?study={study['id']}") for study in studies.json()["studies"]
    ]
    replies.append(studies)
    replies += [seat.get(focus=focus) for focus in focuses]
    replies += [company.page(who, f"{n}?focus={focuses[0]}") for n in page_names(company.game)]
    replies += [company.page(who, f"page?focus={focus}") for focus in focuses[1:]]
    replies += [company.page(who, f"picture-editor?focus={focus}") for focus in focuses]
    assert [reply.url for reply in replies if reply.status_code != 200] == []
    replies += [seat.get(f"/characters/{id}/export") for id in (ids["mine"], *focuses)]
    replies.append(seat.get("/book.html"))
    notes = {path: note for path, note in vault_of(seat).items() if path.endswith(".md")}
    sent = "".join(f"{reply.headers}{reply.text}" for reply in replies)
    return sent + str(notes) + taken_home(company, who)


def taken_home(company, who):
    """The file, with each picture as its id, and none of the chance words that base64 spells."""
    file = company.seat(who).get("/take-home").raise_for_status().text
    store = company.server.tables.store
    for entry in pictures.entries(store, company.id):
        for size in ("small", "large"):
            content = b64encode(pictures.content(store, company.id, entry.id, size)).decode()
            file = file.replace(f"base64,{content}", entry.id)
    return re.sub(r"base64,[\w+/=]+|<style>.*?</style>", "", file, flags=re.S)


def sought(company, who, word):
    """How much the searches and a link find for it. A bare count would tell a secret too."""
    seat = company.seat(who)
    hits = seat.get("/search", text=word).json()["entries"]
    hits += company.page(who, f"names?text={word}").json()
    pages = seat.get("/pages", text=word).json()["total"]
    return len(hits) + pages + company.page(who, f"notebook?name={word}").is_redirect


def picture_answers(company, who, secrets):
    ids = [word for word in secrets if word.startswith("pic")]
    addresses = (f"pictures/{id}?size={size}" for id in ids for size in ("small", "large"))
    return {
        company.request("GET", f"{root}/{company.id}/{address}", headers).status_code
        for address in addresses
        for root, headers in (("/t", company.cookies(who)), ("/api/campaigns", company.bearer(who)))
    }


def found(words, text):
    # A number is not a leak as a part of a fraction, a digest or a coordinate.
    alone = r"(?<![\w/.-]){}(?![\w/-]|\.\d)"
    return {
        word
        for word in words
        if word in text and (not word.isdecimal() or re.search(alone.format(word), text))
    }


def random_command(company, who, rng, focus):
    snapshot, by_type = stored(company.server, company.gm), defaultdict(list)
    for offer in offers_in(
        whole_view(snapshot, snapshot.seat_of(company.tokens[who]).actor, focus)
    ):
        if offer.command["type"] not in LEFT_OUT | TELLING:
            by_type[offer.command["type"]].append(offer)
    weights = [8 if by_type[kind][0].rolls or kind in ("answer", "undo") else 1 for kind in by_type]
    offers = by_type[rng.choices(list(by_type), weights)[0]]
    about_focus = [offer for offer in offers if focus in offer.command.values()]
    return fill(rng.choice(about_focus or offers), rng, SAMPLES)


def test_no_secret_is_in_any_byte_sent_to_a_player_a_screen_or_discord(server, game, discord):
    for seed in range(ROUNDS):
        company, rng = Company(server, game), random.Random(seed)
        company.gm.act("/discord", json={"url": URL}).raise_for_status()
        spy, secrets = plant(company)
        focuses = [spy, company.ids["npc"], company.ids["mine"]]
        gms_view = "".join(company.gm.get(focus=focus).text for focus in focuses)
        gms_view += company.gm.get("/log", limit=1000).text
        gms_view += company.gm.get(f"/pages/{company.ids['letter']}").text
        gms_view += company.gm.get("/feedback").text
        # The search for secrets does find them where they are.
        assert found(secrets, gms_view) == secrets.keys()
        assert {"Qsealed", company.ids["sketch"]} <= found(secrets, taken_home(company, "other"))
        assert picture_answers(company, "gm", secrets) == {200}
        assert [word for word in secrets if sought(company, "owner", word)] == []
        # Play may unpin, take back or remove what was planted.
        assert found(secrets, everything_for(company, "owner", focuses)) == set()
        play_and_listen(company, rng, secrets, focuses)
        for who, about in zip(WATCHERS, (focuses, focuses[1::-1]), strict=True):
            assert found(secrets, everything_for(company, who, about)) == set(), who
            assert picture_answers(company, who, secrets) == {404}
        eventually(lambda: not Feeds(server.tables.store).behind())
        assert set(discord.messages.values()) > {GREETING}
        assert found(secrets, "".join(r.content.decode() for r in discord.requests)) == set()
        discord.requests.clear()


def play_and_listen(company, rng, secrets, focuses):
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(pushes_to(company, who, focus))
            for who, focus in zip(WATCHERS, focuses[1::-1], strict=True)
        ]
        heard = "".join(pushed(socket, company.version()) for socket in sockets)
        for _ in range(30):
            who = rng.choice(["gm", "gm", "owner", "other"])
            body = random_command(company, who, rng, rng.choice(focuses))
            reply = company.seat(who).post(body)
            assert reply.status_code < 500, body
            heard += reply.text * (who == "owner")
            if reply.is_success:
                heard += "".join(pushed(socket, reply.json()["version"]) for socket in sockets)
            state = stored(company.server, company.gm).state
            for word in [word for word, told in secrets.items() if told and told(state)]:
                del secrets[word]
            assert found(secrets, heard) == set(), body
            heard = ""


def test_what_one_player_was_just_pushed_is_not_reused_for_another(server, game):
    """Players share drawings, and which of them is drawn for first is otherwise left to chance."""
    company = Company(server, game)
    before = stored(server, company.gm).last_number
    _, secrets = plant(company)
    snapshot = stored(server, company.gm)
    edition, heard = Edition(snapshot), {}
    for who in ("other", "owner"):
        painter = Painter(edition, snapshot.seat_of(company.tokens[who]).actor)
        pages = "".join(company.page(who, name).text for name in page_names(game))
        showing = dict.fromkeys(re.findall('data-live="(.+?)"', pages), "0")
        news = painter.news(min(snapshot.last_number - before, len(snapshot.recent)))
        heard[who] = found(secrets, str(painter.redraw(showing))), found(secrets, news)
    in_regions, in_log = heard["other"]
    assert in_regions >= {"Qletter", "Qomen"}
    assert in_log >= {"Qpsst", "Qomen"}
    assert heard["owner"] == (set(), set())


def test_a_hidden_npcs_blow_and_its_undoing_name_nobody(server, discord):
    company = Company(server, "shards")
    gm, theirs = company.gm, company.ids["theirs"]
    gm.act("/discord", json={"url": URL}).raise_for_status()
    (spy,) = gm.do("add_npc", name="Zzyzx", hidden=True)["made"]
    gm.do("set_gm_note", on=spy, text="Qnote")
    with pushes_to(company, "other", spy) as socket:
        heard = pushed(socket, gm.do("attack", npc=spy, target=theirs)["version"])
        eventually(lambda: set(discord.messages.values()) > {GREETING})
        heard += pushed(socket, gm.do("undo")["version"])
    eventually(lambda: not Feeds(server.tables.store).behind())
    assert "Undone: Someone unseen" in heard
    heard += everything_for(company, "other", [spy])
    heard += "".join(request.content.decode() for request in discord.requests)
    assert found(["Zzyzx", "Qnote"], heard) == set()
