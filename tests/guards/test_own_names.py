"""Where a table has renamed its Stats and Conditions, nothing shows an old name."""

import re

from hearthtable.games.shards.game import GAME
from tests.guards.company import Company, page_names
from tests.lab.asking import ask
from tests.shards.homebrew.files import OLD_NAMES, RENAMED
from tests.support.played import stored

# The news of the change itself.
NEWS = re.compile(r"The \w+ [\w ]+ is renamed|\w+ changes: ")


def test_no_page_or_view_shows_an_old_name(server, monkeypatch):
    # Loaded before the demo is staged, since the log keeps what it said at the time.
    def stage_demo(game, play, stage=GAME.stage_demo):
        play.do(game.parse({"type": "load_homebrew", "text": RENAMED}))
        stage(play)

    monkeypatch.setattr(type(GAME), "stage_demo", stage_demo)
    company = Company(server, "shards")
    gm, mine = company.gm, company.ids["mine"]
    gm.do("set_value", who=mine, what="afraid", value=1)
    gm.do("cancel_move", prompt=company.ids["prompt"])
    company.owner.do("draft_roll", character=mine, move="shut-up")
    # The page of versions is there to show what each name was.
    pages = (name for name in page_names("shards") if name not in ("screen", "versions"))
    asked = [("gm", f"{name}?focus={mine}") for name in pages]
    asked += [("gm", "paper-sheet?focus=blank:demon"), ("owner", ""), ("screen", "screen")]
    asked += [("gm", f"numbers?focus={form}") for form in ("rulings", "condition:afraid")]
    asked += [
        ("gm", "homebrew?focus=playbook:kid,arrays,stunts.0"),
        ("gm", "moves?focus=move:strike"),
    ]
    shown = {each: company.page(*each).text for each in asked}
    company.owner.do("suggest_build")
    for step in ("stats", "review"):
        company.owner.do("edit_build", step=step)
        shown["owner", step] = company.page("owner", "new-character").text
    state = stored(server, gm).state
    shown["lab", "playbooks"] = str(ask("playbooks", state, playbook="demon"))
    shown["lab", "fight"] = str(ask("fight", state, new="demon", fights=10))
    old = {each: OLD_NAMES.findall(NEWS.sub("", text)) for each, text in shown.items()}
    assert {each: found for each, found in old.items() if found} == {}
    for each in [("owner", ""), ("owner", "stats"), ("lab", "playbooks"), ("lab", "fight")]:
        assert "Bold" in shown[each]
    for page in ("rules", "paper-sheet", "person"):
        assert all(name in shown["gm", f"{page}?focus={mine}"] for name in ("Cunning", "Weary"))
