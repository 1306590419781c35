"""The manual's worked files, and edits of them."""

import re
from pathlib import Path

from hearthtable.games.shards.content import built_in
from hearthtable.games.shards.homebrew.exporting import playbook_text
from hearthtable.games.shards.homebrew.loading import read_file, with_definition

MANUAL = (Path(__file__).parents[3] / "docs" / "homebrew.md").read_text("utf-8")
GHOST, NUMBERS = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
MOVES_MANUAL = (Path(__file__).parents[3] / "docs" / "homebrew-moves.md").read_text("utf-8")
(MOVES,) = re.findall(r"```toml\n(.*?)```", MOVES_MANUAL, re.DOTALL)
DEMON = playbook_text(built_in().playbooks["demon"])
HORNS = """
[[given]]
id = "horns"
name = "Horns"
text = "They are hard to miss."
effects = [{ effect = "aspect", id = "horned", text = "Horned" }, { effect = "armor", value = 1 }]
"""


def edited(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


def with_file(homebrew, name, text):
    return with_definition(homebrew, read_file(homebrew, name, text))


RENAMED = """
[stats]
brash = "Bold"
compassionate = "Kind"
thoughtful = "Wise"
cold = "Cunning"

[conditions]
afraid = { name = "Shaken" }
angry = { name = "Furious" }
hopeless = { name = "Bleak" }
insecure = { name = "Shy", off = true }
weary = { name = "Weary", move = "pressure", clear = "Sleep a day through.", rally = "digs in" }
"""
# Suggested Aspects and Powers use two of them as plain words.
OLD_NAMES = re.compile(
    r".{0,40}\b(?:Brash|Compassionate|Thoughtful|Angry|Hopeless|Insecure"
    r"|Afraid(?! that nobody)|Cold(?! Trail| blue| and wet))\b.{0,40}"
)
