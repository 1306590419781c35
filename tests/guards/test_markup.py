"""What people type stays text on every screen, between tags and in attributes alike."""

from html import escape
from html.parser import HTMLParser

from tests.guards.company import Company, page_names

TYPED = '<qtag>" qattr="'
MARKUP = {"qtag", "qattr"}


class Names(HTMLParser):
    """Of a page's elements and attributes."""

    def __init__(self, page):
        super().__init__()
        self.found = set()
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.found |= {tag, *dict(attrs)}


def name_everything(company):
    gm, ids = company.gm, company.ids
    gm.do("cancel_move", prompt=ids["prompt"])
    for who in ("mine", "theirs", "npc"):
        gm.do("rename", who=ids[who], name=f"{TYPED} {who}")
    gm.do("describe_scene", name=TYPED, text=TYPED)
    gm.do("describe_npc", npc=ids["npc"], look=TYPED, want=TYPED, voice=TYPED)
    gm.do("add_clock", name=TYPED)
    gm.do("prepare_scene", name=TYPED, npcs=[ids["npc"]])
    page = gm.do("write_page", title=TYPED, text=TYPED)["made"][0]
    gm.do("show_handout", page=page, everyone=True)
    if company.game == "shards":
        gm.do("add_aspect", on=ids["mine"], text=TYPED)
        gm.do("add_npc", name=TYPED, count=2, hidden=False)
        gm.do("roll", character=ids["mine"], move="strike", target=ids["npc"])
    else:
        gm.do("add_entry", who=ids["mine"], kind="belief", text=TYPED)
        terms = {"intent": TYPED, "stakes": TYPED, "roll": True}
        gm.do("start_test", who=ids["mine"], ability="Boating", **terms)


def test_names_and_words_are_never_markup(server, game):
    assert Names(f'{TYPED}<a title="{TYPED}">').found >= MARKUP
    company = Company(server, game)
    name_everything(company)
    company.gm.do("confused", text=TYPED)
    if game == "shards":
        company.gm.do("name_version", name=TYPED, note=TYPED)
    mine, npc = company.ids["mine"], company.ids["npc"]
    asked = [("gm", f"{name}?focus={npc}") for name in page_names(game) if name != "screen"]
    asked += [("owner", f"{name}?focus={mine}") for name in ("", "picture-editor", "../../")]
    pages = {each: company.page(*each).text for each in [*asked, ("screen", "screen")]}
    assert [each for each, page in pages.items() if Names(page).found & MARKUP] == []
    for who, name in [asked[0], asked[-3], asked[-1], ("screen", "screen")]:
        assert escape("<qtag>") in pages[who, name]
