"""The manual's limits are the code's, each is met with a clear refusal, and none is too costly."""

import importlib
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from pydantic_core import to_json

from hearthtable import odds
from hearthtable.cli.main import main
from hearthtable.games import all_games
from hearthtable.games.shards.content.passages import COVER, MOST_PASSAGES, MOST_WORDING
from hearthtable.games.shards.gm.foes import AddNpc
from hearthtable.games.shards.sheet.records import RollOptions
from hearthtable.kernel import state
from hearthtable.kernel.dice.faces import RandomDice
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.stage import views
from hearthtable.table.adventures.parts import MOST as MOST_PARTS
from hearthtable.table.limits import MB
from hearthtable.table.notebook import room
from hearthtable.table.snapshot import LARGE, PATIENCE
from hearthtable.web.rates import Rates
from tests.guards.commands import body_of
from tests.guards.company import Company
from tests.support.scene import GM, MemoryTable

MANUAL = (Path(__file__).parents[2] / "docs" / "limits.md").read_text("utf-8")
SHARDS, WHEEL = "games.shards", "games.burning_wheel"
VAULT = "table.notebook.vault.unpacking"


def of(module, names, unit=1):
    found = importlib.import_module(f"hearthtable.{module}")
    return [getattr(found, name) / unit for name in names.split()]


def most(model, field):
    schema = model.model_json_schema()["properties"][field]
    return [schema.get("maximum") or schema["maxProperties"]]


def rate(allowance):
    return [allowance.burst, allowance.per_second]


def figures():
    """By how each row of the manual's table begins."""
    rates, rooms = Rates(), (room.WHOLE, room.ALL_PLAYERS, room.ONE_PLAYER)
    piled = of(f"{SHARDS}.dice.ladder", "MOST_STEPS") + of(f"{SHARDS}.dice.pool", "MOST_EXTRA_DICE")
    return {
        "A name": of("kernel.documents.model", "NAME_LIMIT SHORT_TEXT_LIMIT TEXT_LIMIT"),
        "A command": of("web.bodies", "BODY_LIMIT", MB) + of("web.bodies", "DEEPEST"),
        "Any other request": of("web.bodies", "FORM_LIMIT", 1024),
        "An imported campaign": of("table.limits", "IMPORT_LIMIT CHARACTER_LIMIT", MB)
        + of("table.keeping.json_stream", "DEEPEST"),
        "A campaign's sheets": of("table.limits", "STATE_LIMIT", MB),
        "A campaign's log": of("table.limits", "LOG_LIMIT LOG_RESERVE", MB),
        "The lines of one move": of("table.log.paging", "REACH"),
        "One page of the log": of("web.api", "MOST_ENTRIES") + of("table.limits", "PAGE_LIMIT", MB),
        "A search": of("table.log.search", "MOST_WORDS"),
        "Rules opened in place": of("web.pages", "LONGEST_NAMING"),
        "A recap": of("table.log.recap", "MOST_LINES") + of("table.log.recap", "MOST_BYTES", MB),
        "Drawing Markdown": of(
            "kernel.documents.dialect", "FEWEST_STEPS STEPS_PER_CHARACTER MOST_STEPS"
        ),
        "A page of the notebook": of("table.notebook.pages", "LONGEST_PAGE")
        + of("table.notebook.writing", "MOST_PICTURES_SHOWN"),
        "The notebook": [n for each in rooms for n in (each.pages, each.size / MB)],
        "Pinned": of("table.notebook.pins", "MOST_PINNED"),
        "Listing": of("web.notebook", "MOST_LISTED") + of("table.notebook.search", "MOST_WORDS"),
        "A vault": of(VAULT, "VAULT_LIMIT", MB)
        + of(VAULT, "MOST_NOTES")
        + of(VAULT, "NOTES_LIMIT LIST_LIMIT", MB)
        + of(VAULT, "LONGEST_PATH"),
        "One file in": of(VAULT, "NOTE_LIMIT UPLOAD_LIMIT", MB),
        "A [picture]": of("table.limits", "UPLOAD_LIMIT", MB)
        + of("table.pictures.darkroom", "LONGEST_SIDE MOST_JPEG_PIXELS MOST_PIXELS"),
        "Developing": of("table.pictures.developing", "MEMORY_LIMIT", MB)
        + of("table.pictures.developing", "MOST_SECONDS")
        + of("table.limits", "PICTURE_LIMIT", MB),
        "A campaign's pictures": of("table.limits", "MOST_PICTURES")
        + of("table.limits", "PICTURES_LIMIT", MB),
        "A [take-home": of("table.keeping.keepsake", "MOST_RECAPS")
        + of("table.keeping.keepsake", "MOST_TEXT MOST_TEXT", MB)
        + of("web.take_home", "ROOM_FOR_LARGE ROOM_FOR_ALL", MB)
        + of("web.take_home", "COST"),
        "An [adventure]": of("table.adventures.parts", "FILE_LIMIT WORDS_LIMIT", MB)
        + list(MOST_PARTS.values())
        + of("table.adventures.reading", "MOST_MARKS DEEPEST"),
        "Adventures that": [state.MOST_BROUGHT],
        "Named versions": of("table.limits", "MOST_VERSIONS")
        + of("table.limits", "VERSIONS_LIMIT", MB)
        + of(f"{SHARDS}.homebrew.one_file", "MOST_BYTES", 10**6),
        "Remarks": of("table.limits", "MOST_REMARKS")
        + of("table.limits", "REMARKS_LIMIT", MB)
        + of("table.limits", "MOST_REMARKS_EACH")
        + of("table.limits", "REMARKS_LIMIT_EACH", 1024)
        + of("kernel.documents.model", "SHORT_TEXT_LIMIT"),
        "Pooled": of("table.limits", "MOST_POOLED") + of("table.limits", "POOLED_LIMIT", MB),
        "Seats": of("table.seats.seating", "MOST_SEATS"),
        "Characters": [state.MOST_CHARACTERS, state.MOST_NPCS],
        "Prepared": [state.MOST_PREPARED, state.MOST_PROMPTS, *most(state.Aside, "boundaries")],
        "Clocks": [state.MOST_CLOCKS, state.FEWEST_SEGMENTS, state.MOST_SEGMENTS],
        "Whispers": [state.MOST_WHISPERS, *of("kernel.stage.whispers", "OPENING")],
        "A free roll": of("kernel.dice.formulas", "MOST_DICE MOST_SIDES NAME_LIMIT MOST_FACES"),
        "Faces": of("kernel.dice.faces", "MOST_FACES"),
        "Jewel Shards: a one-off": most(RollOptions, "stat_steps") + most(RollOptions, "modifier"),
        "Jewel Shards: all": piled,
        "Jewel Shards: NPCs": most(AddNpc, "count")
        + of(f"{SHARDS}.fights.onslaught", "MOST_AIMED"),
        "Jewel Shards: an NPC's own moves": of(f"{SHARDS}.sheet.people", "MOST_MOVES"),
        "Jewel Shards: saved foes": of(f"{SHARDS}.bestiary.saved", "MOST_SAVED")
        + of(f"{SHARDS}.bestiary.saved", "MOST_SAVED_BYTES", 1_000),
        "Jewel Shards: one person": of(
            f"{SHARDS}.sheet.people", "MOST_POWERS MOST_BOONS MOST_SHARDS"
        ),
        "Jewel Shards: damage": of(f"{SHARDS}.content.words", "MOST"),
        "Jewel Shards: a table's Conditions": [
            1,
            *of(f"{SHARDS}.content.words", "MOST_CONDITIONS WORD_LIMIT"),
        ],
        "Jewel Shards: a table's own moves": of(
            f"{SHARDS}.content.moves", "MOST_OWN_MOVES MOST_CHOICES"
        )
        + of(f"{SHARDS}.sheet.records", "MOST_ONE_OFFS"),
        "Jewel Shards: homebrew": of(f"{SHARDS}.homebrew.loading", "MOST_PLAYBOOKS")
        + of(f"{SHARDS}.homebrew.source", "MOST_CHARACTERS DEEPEST"),
        "Jewel Shards: the workshop": of(f"{SHARDS}.state", "MOST_MANUSCRIPTS MOST_CHARACTERS"),
        "Jewel Shards: your own": [MOST_PASSAGES, MOST_WORDING, *COVER.values()],
        "[The book]": of("table.printing.typesetting", "BOOK_LIMIT", MB)
        + of("table.printing.typesetting", "MOST_SECONDS")
        + of("web.book", "COST"),
        "Jewel Shards: `odds`": piled + of(f"{SHARDS}.dice.odds", "MOST_MODIFIER"),
        "Burning Wheel: a test": of(f"{WHEEL}.rolls.attempt", "MOST_POOL MOST_OB MOST_HELPERS"),
        "Burning Wheel: a sheet": of(
            f"{WHEEL}.sheet.sheet", "MOST_ABILITIES MOST_ENTRIES MOST_WOUNDS"
        )
        + of(f"{WHEEL}.sheet.abilities", "TOP_EXPONENT MOST_POINTS"),
        "Burning Wheel: weapons": of(f"{WHEEL}.sheet.weapons", "MOST_WEAPONS")
        + of(f"{WHEEL}.sheet.armor", "MOST_ARMOR")
        + of(f"{WHEEL}.sheet.weapons", "MOST_POWER MOST_ADD MOST_VA")
        + of(f"{WHEEL}.sheet.armor", "MOST_ARMOR_DICE MOST_PENALTIES")
        + of(f"{WHEEL}.views.gear", "MOST_TO_COPY"),
        "Burning Wheel: spells": of(
            f"{WHEEL}.sheet.spells", "MOST_SPELLS MOST_SUSTAINED MOST_HOURS"
        ),
        "Burning Wheel: links": of(f"{WHEEL}.sheet.sheet", "MOST_LINKS")
        + of(f"{WHEEL}.sessions.awards", "MOST_LISTED"),
        "Burning Wheel: downtime": of(f"{WHEEL}.sheet.abilities", "MOST_DAYS")
        + of(f"{WHEEL}.practice.instruction", "MOST_COURSES"),
        "Burning Wheel: traits": of(f"{WHEEL}.sheet.modifiers", "MOST_CHANGE MOST_NAMED")
        + of(f"{WHEEL}.sessions.votes", "MOST_VOTES")
        + of(f"{WHEEL}.sheet.wordings", "MOST_WORDINGS"),
        "Burning Wheel: a conflict": of(f"{WHEEL}.conflicts.conflict", "MOST_MEMBERS MOST_SCRIPTED")
        + of(f"{WHEEL}.conflicts.repertoire", "MOST_ACTIONS MOST_PAIRINGS"),
        "Burning Wheel: a pasted": of("kernel.documents.model", "TEXT_LIMIT")
        + of(f"{WHEEL}.pasting.post", "MOST_ROWS")
        + of(f"{WHEEL}.pasting.drafts", "MOST_DRAFTS"),
        "Burning Wheel: a Foundry": of(f"{WHEEL}.imports.files", "MOST_CHARACTERS_IN_FILE"),
        "Burning Wheel: `odds`": of(f"{WHEEL}.dice.odds", "MOST_DICE MOST_OB"),
        "Lab: a fight": of(f"{SHARDS}.lab.arena", "MOST_PARTY MOST_FOES MOST_ALLIES")
        + of(f"{SHARDS}.lab.fights", "MOST_FIGHTS"),
        "Lab: a Jewel Shards": of(f"{SHARDS}.lab.pools", "MOST_STEPS MOST_DICE"),
        "Lab: a Burning Wheel": of(f"{WHEEL}.lab.pools", "MOST_DICE MOST_OB"),
        "Lab: slow": of("table.studies.runs", "MOST_RUNNING MOST_ASKED MOST_ASKED_BY_CAMPAIGN")
        + of("table.studies.runs", "LONGEST_SECONDS"),
        "Commands from": rate(rates.commands) + of("web.rates", "BYTES_PER_COMMAND", 1024),
        "Pictures from": rate(rates.pictures),
        "Other requests": rate(rates.reads) + of("web.lab", "COST"),
        "PDFs of": [rates.books.burst, round(1 / rates.books.per_second)],
        "Nudges": [rates.nudges.burst, round(1 / rates.nudges.per_second)],
        "Attempts to join": rate(rates.joins),
        "Knocks": [rates.knocks.burst, round(60 * rates.knocks.per_second)],
        "Newcomers waiting": of("table.seats.knocking", "MOST_KNOCKS"),
        "TV codes shown": [rates.new_codes.burst, round(1 / rates.new_codes.per_second)],
        "TV codes typed": [rates.typed_codes.burst, round(1 / rates.typed_codes.per_second)],
        "TVs waiting": of("table.tv.pairing", "MOST_WAITING")
        + of("table.tv.pairing", "CODE_SECONDS", 60),
        "Campaigns from": [rates.campaigns.burst, round(1 / rates.campaigns.per_second)],
        "Pages open": of("web.live", "MOST_PAGES"),
        "Connections": of("web.server", "MOST_CONNECTIONS"),
    }


def test_the_manuals_figures_are_the_codes():
    rows = re.findall(r"^\| (.+?) \| (.+?) \|", MANUAL, re.MULTILINE)[1:]
    for (what, written), (start, expected) in zip(rows, figures().items(), strict=True):
        assert what.startswith(start)
        numbers = [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", written)]
        assert numbers == expected, what
    assert f"passes {views.MOST_TICKS:,}" in MANUAL
    (party,), (tests,) = (
        of(f"{SHARDS}.views.party", "LARGE_PARTY"),
        of(f"{WHEEL}.rolls.help", "MANY_TESTS"),
    )
    assert f"more than {party:.0f} characters" in MANUAL
    assert f"more than {tests:.0f} questions" in MANUAL
    assert f"more than {LARGE // 1024} KB" in MANUAL
    assert f"more than {PATIENCE * 1000:.0f} ms" in " ".join(MANUAL.split())


# A command, its field, the largest value that is taken, the next one, and what the refusal names.
EDGES = {
    "shards": [
        ("rename", "name", "名" * 120, "名" * 121, "120"),
        ("add_boundary", "text", "x" * 2_000, "x" * 2_001, "2,000"),
        ("note", "text", "x" * 20_000, "x" * 20_001, "20,000"),
        ("free_roll", "formula", "200d6", "100d6+101d6", "200"),
        ("free_roll", "formula", "d1000", "d1001", "1,000"),
        ("set_doom", "doom", 999, 1_000, "999"),
        ("add_npc", "shards", 99, 100, "99"),
    ],
    "burning-wheel": [
        ("call_test", "ob", 99, 100, "99"),
        ("edit_ability", "exponent", 10, 11, "10"),
        ("write_abilities", "abilities", "Sword B10", "Sword B11", "10"),
        ("edit_sheet", "fate", 9_999, 10_000, "9,999"),
    ],
}


def test_a_value_at_its_limit_is_taken_and_the_next_is_refused_by_name(server, game):
    company = Company(server, game)
    for type, field, largest, next_up, limit in EDGES[game]:
        refused = company.gm.post(body_of(company, type) | {field: next_up})
        assert refused.status_code == 400, type
        assert limit in refused.json()["message"]
        company.gm.post(body_of(company, type) | {field: largest}).raise_for_status()
    assert company.gm.get("/log", limit=1_001).json()["code"] == "malformed"
    assert company.gm.refused("free_roll", formula="d6", faces=[1] * 1_001) == "malformed"


def filled(table, place, count):
    def fill(state):
        things = getattr(state, place)
        model = next(iter(things.values()))
        while len(things) < count:
            id = f"x{place}-{len(things)}"
            things[id] = model.model_copy(update={"id": id})

    table.arrange(fill)


def demo(game):
    return MemoryTable(all_games()[game], all_games()[game].stage_demo)


@pytest.mark.parametrize(
    ("game", "place", "limit", "command"),
    [
        ("shards", "npcs", 2_000, "add_npc"),
        ("shards", "prepared", 500, "prepare_scene"),
        ("burning-wheel", "npcs", 2_000, "create_npc"),
        ("burning-wheel", "characters", 200, "create_character"),
    ],
)
def test_one_more_than_a_campaign_holds_is_refused(game, place, limit, command):
    table = demo(game)
    filled(table, place, limit - 1)
    table.do(GM, command, name="The last")
    with pytest.raises(Refusal, match=f"(?i)at most {limit:,} {place}") as refusal:
        table.send(GM, {"type": command, "name": "One more"}, RandomDice(0))
    assert refusal.value.code == "past_limit"


def test_the_most_scenes_do_not_each_list_the_most_npcs():
    table = demo("shards")
    filled(table, "npcs", state.MOST_NPCS)
    filled(table, "prepared", state.MOST_PREPARED)
    prepared = views.prepared_section(table.sight(GM))
    assert len(to_json(prepared)) < 2 * MB
    assert len(prepared["add"].blanks[-1].choices) == state.MOST_NPCS
    cast = prepared["scenes"][0]["offers"][1].blanks[-1]
    scene = next(iter(table.state.prepared.values()))
    assert sorted(cast.read(None)) == sorted(scene.present)
    assert len(cast.choices) == len(scene.present) + 2
    (alone,) = views.prepared_section(table.sight(GM, scene.id))["scenes"]
    assert len(alone["offers"][1].blanks[-1].choices) == state.MOST_NPCS


@pytest.mark.parametrize(
    ("ask", "largest", "next_up", "limit"),
    [
        (lambda n: odds.shards(action_steps=n).full, 100, 101, "100"),
        (lambda n: odds.shards(stat_steps=n).full, -100, -(10**100), "100"),
        (lambda n: odds.shards(bonus=(4 for _ in range(n))).full, 100, 10**18, "100"),
        (lambda n: odds.shards(modifier=n).full, 1_000, 1_001, "1000"),
        (lambda n: odds.burning_wheel(n, 3), 200, 201, "200"),
        (lambda n: odds.burning_wheel(4, n, open_ended=True), 200, 10**18, "200"),
    ],
)
def test_the_odds_functions_refuse_what_is_past_their_limits(ask, largest, next_up, limit):
    assert 0 <= ask(largest) <= 1
    with pytest.raises(ValueError, match=limit):
        ask(next_up)


@pytest.mark.parametrize("verb", ["odds", "roll"])
@pytest.mark.parametrize(
    ("words", "limit"),
    [
        ("shards --stat d8 --action-steps 101", "100"),
        ("shards --stat d8 --modifier 1001", "1000"),
        ("shards --stat d8" + " --penalty d4" * 101, "100"),
        ("bw B201 --ob 3", "200"),
        ("bw B4 --ob 201", "200"),
    ],
    ids=["steps", "modifier", "dice", "pool", "obstacle"],
)
def test_the_command_line_refuses_what_is_past_a_limit(verb, words, limit):
    result = CliRunner().invoke(main, [verb, *words.split()], catch_exceptions=False)
    assert result.exit_code == 2
    assert limit in result.output
