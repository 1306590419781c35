"""A campaign's files: as they were written, comments and all, or else as we would write them.

A file is named `numbers`, `playbook:ID` or `copy:ID`.
"""

import hashlib
from contextlib import suppress

from hearthtable.games.shards.content import overlaid_with
from hearthtable.games.shards.content.schema import Homebrew, OwnRules, Playbook
from hearthtable.games.shards.homebrew.exporting import (
    copy_of,
    playbook_text,
    rules_text,
    setting_lines,
    tables_text,
)
from hearthtable.games.shards.homebrew.loading import read_definition
from hearthtable.games.shards.homebrew.own_rules import TABLES
from hearthtable.games.shards.homebrew.source import BY_ID, read_toml, unwrapped
from hearthtable.kernel.refusal import Refusal


def key_of(definition: Playbook | OwnRules) -> str:
    return "numbers" if isinstance(definition, OwnRules) else f"playbook:{definition.id}"


def edition_of(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def generated(definition: Playbook | OwnRules) -> str:
    return rules_text(definition) if isinstance(definition, OwnRules) else playbook_text(definition)


def with_source(homebrew: Homebrew, definition: Playbook | OwnRules, text: str) -> Homebrew:
    """A text that can be made again from the definition is not kept."""
    sources = {**homebrew.sources, key_of(definition): unwrapped(text).strip() + "\n"}
    if sources[key_of(definition)] == generated(definition):
        del sources[key_of(definition)]
    return homebrew.model_copy(update={"sources": sources})


def without_source(homebrew: Homebrew, definition: Playbook | OwnRules) -> Homebrew:
    sources = {key: text for key, text in homebrew.sources.items() if key != key_of(definition)}
    return homebrew.model_copy(update={"sources": sources})


def _text_of(homebrew: Homebrew, definition: Playbook | OwnRules) -> str:
    source = homebrew.sources.get(key_of(definition), "")
    texts = [source]
    if source and isinstance(definition, OwnRules):
        # What a short file leaves out is listed after it, to be edited too.
        with suppress(Refusal):
            document = read_toml("", source)[0]
            loose = {key for key in document if key not in TABLES}
            numbers = setting_lines(definition.numbers, but=loose or document.get("numbers", ()))
            rest = tables_text(definition, but={*document, "numbers" if loose else ""})
            # With only [moves.ID] in it, deleting the last move would leave the table as it is.
            bare = (t for t in BY_ID if t in document and f"[{t}]" not in source)
            heads = "".join(f"\n[{table}]\n" for table in bare)
            texts = [source + more + rest for more in (numbers + heads, heads, numbers, "")]
    for text in texts:
        # The kept text may be stale: importing a character can replace its playbook.
        with suppress(Refusal):
            if read_definition("", text)[0] == definition:
                return text
    return generated(definition)


def file_of(homebrew: Homebrew, wanted: str) -> tuple[str, str] | None:
    """A file's name and text, if there is such a thing."""
    content, (kind, _, id) = overlaid_with(homebrew), wanted.partition(":")
    if wanted == "numbers":
        return "numbers.toml", _text_of(homebrew, content.own)
    if kind not in ("playbook", "copy") or id not in content.playbooks:
        return None
    book = copy_of(content, content.playbooks[id]) if kind == "copy" else content.playbooks[id]
    return f"{book.id}.toml", _text_of(homebrew, book)
