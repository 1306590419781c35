"""A campaign in the middle of play, with everyone who might come knocking."""

import json
import re
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import update
from websockets.sync.client import connect

from hearthtable.store.pages import page_rows, read_page, write_pages
from hearthtable.store.playtesting import read_filed, write_filed
from hearthtable.store.schema import pictures
from hearthtable.table.seats.tokens import new_id
from hearthtable.web import host_pass
from hearthtable.web.access import CREATOR_COOKIE, SCREEN_COOKIE, SEAT_COOKIE
from hearthtable.web.templating import templates
from tests.support.pictures import put_on
from tests.support.played import as_host, stored
from tests.support.server import HOST_KEY, Client

PLAYERS = {"owner", "other"}
SEATED = {"gm", "screen", *PLAYERS}
OUTSIDERS = {"host", "creator", "other_gm", "revoked", "invited", "stranger", "nobody"}
EVERYONE = SEATED | OUTSIDERS
PLAYTEST_PAGES = ("confused", "questions", "feedback", "send-playtest", "versions")


class Company:
    """`tokens` has what each kind of caller holds, and `ids` has things for commands to name."""

    def __init__(self, server, game):
        self.server, self.game, self.through = server, game, server.http
        gm = self.gm = server.create(game)
        owner, other, revoked = gm.join("Owner"), gm.join("Other"), gm.join("Revoked")
        self.owner, self.other, self.id = owner, other, gm.id
        mine, theirs, *_ = stored(server, gm).state.characters
        # The seat that loses its place has played the very character that it will ask about.
        revoked.do("claim_character", character=mine)
        gm.do("revoke_seat", seat=revoked.view()["me"]["seat"])
        owner.do("claim_character", character=mine)
        other.do("claim_character", character=theirs)
        creator = as_host(server, "/api/creators", json={"name": "A creator"}).json()
        elsewhere = server.create(game)
        self.tokens = {
            "host": HOST_KEY,
            "gm": gm.token,
            "owner": owner.token,
            "other": other.token,
            "screen": gm.do("add_screen")["token"],
            "creator": creator["token"],
            "other_gm": elsewhere.token,
            "revoked": revoked.token,
            "invited": gm.invite,
            "stranger": "a-guess",
            "nobody": "",
        }
        state = stored(server, gm).state
        self.ids = {
            "mine": mine,
            "theirs": theirs,
            "npc": next(id for id in state.scene.present if id in state.npcs),
            "scene": next(iter(state.prepared)),
            "seat": other.view()["me"]["seat"],
            "clock": gm.do("add_clock", name="Dawn", open=True)["made"][0],
            "boundary": owner.do("add_boundary", kind="veil", text="Spiders")["made"][0],
            "page": owner.do("write_page", title="Lore", text="Old tales.")["made"][0],
        }
        self.ids["remark"] = owner.do("confused", text="Who rolls?")["made"][0]
        (self.ids["playtest"],) = gm.do("pool_playtest", text=elsewhere.get("/playtest").text)[
            "made"
        ]
        self.ids["picture"] = put_on(gm, theirs)
        owner.do("share_page", page=self.ids["page"], everyone=True)
        self.ids |= {"shards": self._shards, "burning-wheel": self._burning_wheel}[game](mine)
        self.start = server.tables.store.load(self.id)
        with server.tables.store.reading() as db:
            self.pages = [read_page(db, self.id, page.id) for page in self.start.pages]
            self.filed = read_filed(db, self.id)

    def _shards(self, mine):
        gm, owner, npc = self.gm, self.owner, self.ids["npc"]
        for what, value in {"plot_points": 3, "damage": 3, "shards": 2, "xp": 9}.items():
            gm.do("set_value", who=mine, what=what, value=value)
        gm.do("give_stunt", character=mine, stunt="golden-headband")
        gm.do("set_doom", doom=5)
        gm.do("add_power", who=npc, name="Fangs")
        gm.do("write_foe_move", npc=npc, name="Words")
        self.server.dice.load(12, 4)
        rolled = owner.do("roll", character=mine, move="shut-up", stat="brash", target=npc)
        asked = owner.do("answer", prompt=rolled["made"][0], choice="accept")
        gm.do("answer", prompt=asked["made"][0], choice="aloud")
        owner.do("draft_roll", character=mine, move="ear")
        return {
            "version": gm.do("name_version", name="First")["made"][0],
            "foe": gm.do("save_foe", npc=npc)["made"][0],
            "aspect": owner.do("add_aspect", on=mine, text="Stubborn")["made"][0],
            "power": gm.do("add_power", who=mine, name="Horns")["made"][0],
            "boon": gm.do("give_boon", character=mine, name="Luck", modifier=1, until="scene")[
                "made"
            ][0],
            "relationship": owner.do("relate", who=mine, other=npc, text="Foes")["made"][0],
            "debt": next(iter(stored(self.server, gm).state.debts)),
            "their_prompt": gm.do("roll", character=self.ids["theirs"], move="pressure")["made"][0],
            "prompt": gm.do("roll", character=mine, move="pressure")["made"][0],
        }

    def _burning_wheel(self, mine):
        gm, owner = self.gm, self.owner
        theirs = self.other.do("start_test", who=self.ids["theirs"], ability="Will")["made"][0]
        course = {"teacher": self.ids["theirs"], "student": mine, "teaches_with": "Will", "ob": 2}
        (spell,) = owner.do("add_spell", who=mine, name="Fog", ob=2)["made"]
        mail = {"name": "Mail", "dice": 2, "covers": ["torso"]}
        return {
            "version": "original",
            "spell": spell,
            "their_spell": gm.do("add_spell", who=self.ids["theirs"], name="Hail", ob=2)["made"][0],
            "sustained": gm.do("sustain_spell", who=mine, name="Fog")["made"][0],
            "weapon": owner.do("add_weapon", who=mine, name="Oar")["made"][0],
            "armor": owner.do("add_armor", who=mine, **mail)["made"][0],
            "course": gm.do("plan_instruction", ability="Boating", days=7, **course)["made"][0],
            "vote": owner.do("propose_trait", character=mine, text="Wary")["made"][-1],
            "entry": owner.do("add_entry", who=mine, kind="belief", text="I will")["made"][0],
            "wound": gm.do("take_wound", who=mine, severity="light")["made"][0],
            "nomination": owner.do("nominate", character=mine, award="humor")["made"][0],
            "prompt": owner.do("start_test", who=mine, ability="Boating")["made"][0],
            "their_prompt": theirs,
        }

    def afresh(self):
        """Go on with a copy of the campaign as it began, which the same tokens open."""
        old, self.id, start = self.id, new_id(), self.start
        campaign = replace(start.campaign, id=self.id)
        self.server.tables.store.create(campaign, start.state, start.seats, [])
        with self.server.tables.store.writing() as db:
            write_pages(db, self.id, page_rows(self.id, 0, self.pages))
            write_filed(db, self.id, self.filed, ())
            db.execute(update(pictures).where(pictures.c.campaign == old).values(campaign=self.id))

    def seat(self, who):
        return Client(self.server.http, self.id, self.tokens[who], None)

    def version(self):
        return self.server.tables.store.version(self.id)

    def bearer(self, who):
        return {"Authorization": f"Bearer {self.tokens[who]}"} if self.tokens[who] else {}

    def cookies(self, who):
        """What they hold, tried in every cookie that the server reads."""
        held = host_pass.issue(HOST_KEY) if who == "host" else self.tokens[who]
        seats = (SEAT_COOKIE + self.id, SCREEN_COOKIE + self.id)
        names = (host_pass.cookie(HOST_KEY), CREATOR_COOKIE, *seats)
        return {"Cookie": "; ".join(f"{name}={held}" for name in names)}

    def request(self, method, path, headers, **options):
        reply = self.through.request(method, path, headers=headers, **options)
        self.through.cookies.clear()
        return reply

    def page(self, who, name=""):
        return self.request("GET", f"/t/{self.id}/{name}", self.cookies(who))


@contextmanager
def pushes_to(company, who, focus=""):
    """A page that shows the regions of all this seat's pages at once."""
    address = f"ws://127.0.0.1:{company.server.port}/t/{company.id}/live"
    pages = "".join(company.page(who, name).text for name in page_names(company.game))
    regions = dict.fromkeys(re.findall('data-live="(.+?)"', pages), "0")
    options = {"additional_headers": company.cookies(who), "proxy": None, "max_size": None}
    with connect(address, **options) as socket:
        socket.send(json.dumps({"regions": regions, "log": 0, "focus": focus}))
        yield socket


def pushed(socket, version):
    updates = [socket.recv(30)]
    while json.loads(updates[-1])["version"] < version:
        updates.append(socket.recv(30))
    return "".join(updates)


def page_names(game):
    """Every page that a template makes, and those that have a route of their own."""
    made = (re.fullmatch(rf"(?:{game}/)?pages/(.+)\.html", n) for n in templates.list_templates())
    return [
        "",
        "screen",
        "keep",
        "make-adventure",
        "recap",
        "search",
        "lab",
        "notebook",
        "page",
        "write",
        *(name for name in PLAYTEST_PAGES if name != "versions" or game == "shards"),
        *(page[1] for page in made if page),
    ]
