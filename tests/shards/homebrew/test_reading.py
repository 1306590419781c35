import re
import tomllib

import pytest
from click.testing import CliRunner

from hearthtable.cli.main import main
from hearthtable.games.shards.content import built_in
from hearthtable.games.shards.content.numbers import Numbers
from hearthtable.games.shards.content.schema import Homebrew, Playbook
from hearthtable.games.shards.homebrew.exporting import playbook_text
from hearthtable.games.shards.homebrew.files import file_of
from hearthtable.games.shards.homebrew.loading import read_file
from hearthtable.kernel.refusal import Refusal
from tests.shards.homebrew.files import GHOST, MANUAL, NUMBERS, edited, line_of, with_file


def read(text):
    return read_file(Homebrew(), "my.toml", text)


def told(text):
    with pytest.raises(Refusal) as refusal:
        read(text)
    return refusal.value.message


@pytest.mark.parametrize("wanted", ["numbers", *(f"playbook:{id}" for id in built_in().playbooks)])
def test_an_export_is_plain_toml_and_loading_it_changes_nothing(wanted):
    name, text = file_of(Homebrew(), wanted)
    assert tomllib.loads(text)
    assert with_file(Homebrew(), name, text) == Homebrew()


@pytest.mark.parametrize("id", built_in().playbooks)
def test_a_copy_loads_beside_its_original(id):
    (copy,) = with_file(Homebrew(), *file_of(Homebrew(), f"copy:{id}")).playbooks.values()
    assert (copy.id, copy.addition, len(copy.stunts)) == (f"my-{id}", False, 10)


def shouted(text):
    """Everything in capitals but what players read."""
    prose = r'((?:name|text|label) = "[^"]*")'
    return "".join(p if re.fullmatch(prose, p) else p.upper() for p in re.split(prose, text))


HABITS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "pasted with its fence": lambda text: f"```toml\n{text}```\n",
    "capitals": shouted,
    "mixed headers": lambda text: text.replace("[[stunts]]", "[[Stunts]]", 1) + "\n",
    "dice as numbers": lambda text: re.sub(r'"d(\d+)"', r"\1", text),
    "bare dice": lambda text: re.sub(r'"d(\d+)"', r"D\1", text),
    "one die": lambda text: re.sub(r'"d(\d+)"', r'"1d\1"', text),
    "stray spaces": lambda text: re.sub(r'"([^"\n]*)"', r'"  \1 "', text).replace("\n", " \t\n "),
    "wide spaces": lambda text: text.replace(" = ", "\u00a0=\u3000"),
    "wide digits": lambda text: text.replace("= 20", "= ２０").replace("= 15", "= ١٥"),
    "quoted numbers": lambda text: re.sub(r"= (\d+)", r'= "\1"', text),
    "curly quotes": lambda text: re.sub(r'"([^"\n]*)"', r"“\1”", text),
    "hyphens in keys": lambda text: text.replace("_limit", "-limit").replace("_forw", "-forw"),
    "the book's words": lambda text: text.replace('["strike"]', '"Strike With Conviction"') + " ",
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_file_reads_the_same_however_it_was_typed(habit):
    assert HABITS[habit](GHOST) != GHOST
    for text in (GHOST, NUMBERS):
        assert read(HABITS[habit](text)) == read(text)


def test_text_in_any_script_comes_back_as_written():
    name = '幽霊 Призрак <b>"x"</b> \\ {0} # 👻'
    book = read(edited(GHOST, '"The Ghost"', f"'{name}'"))
    assert read(playbook_text(book)).name == name


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ("surges = 4", "sruges = 4", "sruges", "Did you mean “surges”?"),
        ("change = { bonus", "chnage = { bonus", "abilities[1].effects[3].chnage", "“change”?"),
        ('"guard"', '"gaurd"', "stunts[1].effects[1].effect", "Did you mean “guard”?"),
        ('effect = "action"', 'efect = "action"', "stunts[2].effects[1].efect", "“effect”?"),
        ('"shut-up"]', '"shut-it"]', "track[2].moves[2]", "Did you mean “shut-up”?"),
        ('"weaken"', '"zzz"', "stunts[2].effects[1].gains[1].gain", "Use: "),
        ('cold = "d8"', 'cold = "d7"', "arrays[2].cold", "“d7” is not a die"),
        (
            "action_steps = 2",
            "action_steps = 9999",
            "death_box.gains[1].change.action_steps",
            "-5 to 5",
        ),
        ("surges = 4", "surges = true", "surges", "whole number"),
        ("at = 13", "at = 20", "track[2].at", "below the damage limit"),
        ('id = "cold-spot"', 'id = "grudge" ', "stunts[2].id", "used twice"),
        ('id = "cold-spot"', 'id = "brutal"', "stunts[2].id", "The Demon already uses"),
        ('id = "ghost"', 'id = "幽霊"', "id", "cannot be an id"),
        ('"The Ghost"', '"The Demon"', "name", "Another playbook"),
        (
            'id = "grudge"',
            'needs = ["visiter"]\nid = "grudge"',
            "abilities[1].needs[1]",
            "“visitor”?",
        ),
        ('who = "allies"', 'who = "them"', "death_box.gains[2].who", "no “them”"),
        ('who = "foe"', 'who = "self"', "stunts[2].effects[1].gains[1].who", "is for an NPC"),
        (
            'gain = "hold", up_to = 3',
            'gain = "xp", who = "ally"',
            "abilities[1].effects[2].gains",
            "Only an action",
        ),
        ("{ condition = true }", "{ hold = 2 }", "stunts[2].effects[1].cost", "nothing in this"),
        ("cancel = true", "cancel = false", "stunts[1].effects[1]", "does nothing"),
        (
            '"trigger", on = "hurt", gains = [{ gain = "hold", up_to = 3 }]',
            '"ability", one_of = ["grudge"]',
            "abilities[1].effects[2].one_of[1]",
            "itself gives an Ability",
        ),
    ],
)
def test_a_mistake_is_told_with_its_file_line_place_and_cause(old, new, place, cause):
    text = edited(GHOST, old, new)
    first = told(text).splitlines()[0]
    assert first.startswith(f"my.toml, line {line_of(text, new)}, {place}: ")
    assert cause in first


def test_a_missing_key_is_told_at_its_table_and_mistakes_come_in_order():
    text = edited(edited(GHOST, 'name = "Grudge"\n', ""), '"d6"', '"d5"')
    die, missing = told(text).splitlines()
    assert "surge: “d5”" in die
    at = line_of(text, "[[abilities]]")
    assert missing == f"my.toml, line {at}, abilities[1]: The key “name” is missing."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (edited(GHOST, '"The Ghost"', '"The Ghost'), "line 2: This is not valid TOML. A quotation"),
        (edited(GHOST, "surges = 4", "surges = 4\nSurges = 5"), "line 6: This is not valid TOML"),
        (edited(GHOST, 'id = "grudge"', 'id = "grudge"\nneeds = "demonic"'), "Nobody could choose"),
        (GHOST.replace("[[stunts]]", '[[stunts]]\nneeds = "demonic"'), "none of the Stunts"),
        (edited(NUMBERS, "partial", "parital"), "line 2, numbers.parital: There is no key"),
        (edited(NUMBERS, "[numbers]", "[nubmers]"), "Did you mean “numbers”?"),
        (edited(NUMBERS, "15", "10"), "line 3, numbers.full: A full success must need more"),
        ("# Nothing yet", "There is nothing in it"),
        ("a = " + "[" * 5_000, "Nested too deeply"),
        ("a" + ".a" * 5_000 + " = 1", "Nested too deeply"),
        ("#" * 200_001, "200,000 characters"),
        (GHOST.encode("utf-16").decode(errors="replace"), "Save it as UTF-8"),
    ],
    ids=range(12),
)
def test_a_file_that_cannot_work_is_refused(text, message):
    assert message in told(text)


def test_check_says_what_it_read_or_what_is_wrong(tmp_path):
    def check(text):
        (tmp_path / "my.toml").write_text(text, "utf-8")
        return CliRunner().invoke(main, ["check", str(tmp_path / "my.toml")])

    exported = CliRunner().invoke(main, ["homebrew", "The Demon Slayer"]).output
    assert "It is the same as The Demon Slayer." in check(exported).output
    assert "Stunt: Cold Spot (action)" in check(GHOST).output
    assert "partial success: 9 → 10" in check(NUMBERS).output
    wrong = check(edited(GHOST, "surges", "surgs"))
    assert (wrong.exit_code, "my.toml, line 5, surgs" in wrong.output) == (2, True)


def test_output_writes_utf8_and_check_names_powershell_for_utf16(tmp_path):
    def run(*words):
        return CliRunner().invoke(main, list(map(str, words)))

    file, printed = tmp_path / "monk.toml", run("homebrew", "monk").stdout_bytes
    assert run("homebrew", "monk", "--output", file).exit_code == 0
    assert run("homebrew", "mnok", "--output", file).exit_code == 2
    assert run("homebrew", "monk", "--output", tmp_path / "no" / "monk.toml").exit_code == 2
    assert file.read_bytes() == printed
    file.write_text(printed.decode(), "utf-16")
    refused = run("check", file)
    assert (refused.exit_code, "PowerShell" in refused.output) == (2, True)
    assert "--output" in told(file.read_bytes().decode(errors="replace"))


def words_in(schema):
    """Every key and fixed word of a JSON schema."""
    if isinstance(schema, list):
        return {word for part in schema for word in words_in(part)}
    if not isinstance(schema, dict):
        return set()
    own = [*schema.get("properties", ()), *schema.get("enum", ()), schema.get("const")]
    return {word for word in own if isinstance(word, str)} | words_in(list(schema.values()))


def test_the_manual_has_every_key_and_word():
    words = words_in([Playbook.model_json_schema(), Numbers.model_json_schema()])
    assert {"after_roll", "weaken", "once_per", "outdo", "villain_limit"} < words
    assert {word for word in words if f"`{word}`" not in MANUAL} == set()


def test_the_manual_gives_each_effect_and_gain_a_row_with_its_keys():
    rows = [row.split("|") for row in MANUAL.splitlines() if row.startswith("| `")]
    for kind in Playbook.model_json_schema()["$defs"].values():
        keys = set(kind["properties"])
        for tag in keys & {"effect", "gain", "give"}:
            for word in words_in(kind["properties"][tag]):
                listed = [
                    set(re.findall(r"`(\w+)`", row[2])) for row in rows if f"`{word}`" in row[1]
                ]
                # Some gains share a model with others, and have no use for its amount.
                assert any(keys - {tag, "who", "amount"} <= row for row in listed), word
