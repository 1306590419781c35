"""All of a table's homebrew as one file, which holds each of its files as that was written."""

import re
import tomllib

from pydantic import Field, ValidationError

from hearthtable.games.shards.content import overlaid_with
from hearthtable.games.shards.content.schema import Homebrew, OwnRules
from hearthtable.games.shards.gm.world import HouseRule
from hearthtable.games.shards.homebrew.files import file_of, key_of, with_source
from hearthtable.games.shards.homebrew.loading import (
    MOST_PLAYBOOKS,
    read_definition,
    with_definition,
)
from hearthtable.games.shards.homebrew.mistakes import refusal
from hearthtable.games.shards.homebrew.playbook_checks import playbook_mistakes
from hearthtable.games.shards.homebrew.rules_checks import rules_mistakes
from hearthtable.games.shards.homebrew.source import unwrapped
from hearthtable.games.shards.sheet.records import HouseRules
from hearthtable.games.shards.state import State
from hearthtable.kernel.documents.mistakes import explain
from hearthtable.kernel.documents.model import (
    NAME_LIMIT,
    Model,
    Name,
    OptionalShortText,
    OptionalText,
)
from hearthtable.kernel.documents.toml import assignment, prose_assignment, syntax_mistake
from hearthtable.kernel.playtesting import Unpacked
from hearthtable.kernel.refusal import Malformed, TooLarge, not_utf8

# With its quotation marks escaped, it must still fit in a command.
MOST_BYTES = 3_000_000

_MARK = re.compile(r"""^[^\w\n#]{0,20}+hearthtable[^\w=]{0,20}+=\W{0,20}+homebrew""", re.I | re.M)
_NOT_LITERAL = re.compile(r"'''|[\x00-\x08\x0b-\x1f\x7f]")
_HEAD = (
    "# All of a Jewel Shards table's homebrew, for hearthtable.\n"
    "# To play by it, open the Workshop, then Versions, and choose “Load a version’s file”.\n"
)


class _Part(Model):
    name: Name
    text: str


class _OneFile(Model):
    # Its word was read by `is_one_file`.
    hearthtable: str
    version: OptionalShortText = Field("", max_length=NAME_LIMIT)
    note: OptionalText = ""
    additions: bool = True
    house_rules: list[HouseRule] = Field(default_factory=list)
    files: list[_Part] = Field(default_factory=list, max_length=MOST_PLAYBOOKS + 1)


def is_one_file(text: str) -> bool:
    return bool(_MARK.search(unwrapped(text)))


def _require_size(name: str, text: str) -> None:
    if len(text.encode(errors="replace")) > MOST_BYTES:
        most = MOST_BYTES // 10**6
        raise TooLarge("too_large", f"{name}: all homebrew in one file can be {most} MB.")


def _verbatim(text: str) -> str:
    return assignment("text", text) if _NOT_LITERAL.search(text) else f"text = '''\n{text}'''"


def pack(state: State, name: str, note: str) -> str:
    homebrew = state.homebrew
    head = {
        "hearthtable": "homebrew",
        **{key: text for key, text in {"version": name, "note": note}.items() if text},
        "additions": homebrew.additions,
        "house_rules": [rule for rule, on in state.house_rules if on],
    }
    lines = [_HEAD, *(prose_assignment(key, value) for key, value in head.items())]
    for definition in filter(None, [homebrew.rules, *homebrew.playbooks.values()]):
        if file := file_of(homebrew, key_of(definition)):
            lines += ["\n[[files]]", assignment("name", file[0]), _verbatim(file[1])]
    text = "\n".join(lines) + "\n"
    _require_size("This table’s rules", text)
    return text


def _read(name: str, text: str) -> _OneFile:
    _require_size(name, text)
    if "\0" in text:
        raise not_utf8(name)
    if not is_one_file(text):
        advice = "A single playbook, or a file of numbers, is loaded on the Playbooks page."
        raise Malformed("bad_homebrew", f"{name} is not the file of a whole version. {advice}")
    try:
        return _OneFile.model_validate(tomllib.loads(unwrapped(text)))
    except ValidationError as error:
        raise Malformed("bad_homebrew", f"{name}, {explain(error)}") from error
    except RecursionError:
        raise Malformed("bad_homebrew", f"{name}: Nested too deeply.") from None
    except ValueError as error:
        mistake = syntax_mistake(error, text.count("\n") + 1)
        raise Malformed("bad_homebrew", f"{name}, {mistake}") from error


def unpack(name: str, text: str) -> Unpacked:
    """Its files may borrow from one another, so none is checked until all are read."""
    whole = _read(name, text)
    homebrew, read = Homebrew(additions=whole.additions), {}
    for part in whole.files:
        called = f"{name}, in {part.name}"
        definition, lines = read_definition(called, part.text)
        if key_of(definition) in read:
            raise Malformed("bad_homebrew", f"{called}: An earlier file in it has the same id.")
        read[key_of(definition)] = called, definition, lines
        homebrew = with_source(with_definition(homebrew, definition), definition, part.text)
    content = overlaid_with(homebrew)
    for called, definition, lines in read.values():
        if (
            mistakes := rules_mistakes(content)
            if isinstance(definition, OwnRules)
            else playbook_mistakes(content, definition)
        ):
            raise refusal(called, mistakes, lines)
    house = HouseRules.model_validate(dict.fromkeys(whole.house_rules, True))
    return Unpacked(State(homebrew=homebrew, house_rules=house), whole.version, whole.note)
