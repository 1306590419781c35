"""A homebrew file: a playbook, or the rules' numbers."""

from hearthtable.games.shards.content import built_in, overlaid_with
from hearthtable.games.shards.content.numbers import Numbers
from hearthtable.games.shards.content.schema import Homebrew, OwnRules, Playbook
from hearthtable.games.shards.homebrew.fields import shaped
from hearthtable.games.shards.homebrew.idle_effects import idle_mistakes
from hearthtable.games.shards.homebrew.mistakes import Mistake, Place, refusal
from hearthtable.games.shards.homebrew.own_rules import TABLES, read_rules, trimmed
from hearthtable.games.shards.homebrew.playbook_checks import playbook_mistakes
from hearthtable.games.shards.homebrew.rules_checks import rules_mistakes
from hearthtable.games.shards.homebrew.source import read_toml
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.refusal import Refusal

MOST_PLAYBOOKS = 50


def _is_numbers(document: Document) -> bool:
    """By which kind more of its keys belong to, so that a misspelt one does not decide."""
    keys = set(document)
    inner = {k for part in document.values() if isinstance(part, dict) for k in part}
    numbers = (keys | inner) & {*Numbers.model_fields} | keys & {*TABLES}
    playbook = keys & Playbook.model_fields.keys()
    only_tables = all(isinstance(part, dict) for part in document.values())
    return len(numbers) > len(playbook) or (only_tables and not playbook)


def with_definition(homebrew: Homebrew, definition: Playbook | OwnRules) -> Homebrew:
    """What is the same as the built-in content is not kept as homebrew."""
    base = built_in()
    if isinstance(definition, OwnRules):
        rules = trimmed(definition)
        return homebrew.model_copy(update={"rules": None if rules == base.own else rules})
    playbooks = {**homebrew.playbooks, definition.id: definition}
    if definition == base.playbooks.get(definition.id):
        del playbooks[definition.id]
    if len(playbooks) > MOST_PLAYBOOKS:
        raise Refusal("past_limit", f"A campaign has room for {MOST_PLAYBOOKS} homebrew playbooks.")
    return homebrew.model_copy(update={"playbooks": playbooks})


def read_definition(
    name: str, text: str, current: OwnRules | None = None
) -> tuple[Playbook | OwnRules, dict[Place, int]]:
    """What a file says, whether or not it makes sense, and the line of each key.

    The tables that a file of numbers leaves out are those of `current`, or else the draft's.
    """
    document, lines = read_toml(name, text)
    if not document:
        raise refusal(name, [Mistake((), "There is nothing in it.")], lines)
    current = current or built_in().own
    definition = (
        read_rules(document, current) if _is_numbers(document) else shaped(Playbook, document)
    )
    if isinstance(definition, list):
        raise refusal(name, definition, lines)
    if isinstance(definition, Playbook):
        # Only a change to one of our playbooks is switched off with them, whatever a file says.
        original = built_in().playbooks.get(definition.id)
        definition = definition.model_copy(
            update={"addition": bool(original and original.addition)}
        )
    return definition, lines


def read_file(homebrew: Homebrew, name: str, text: str) -> Playbook | OwnRules:
    """A playbook may borrow Abilities and traits from those in `homebrew`."""
    definition, lines = read_definition(name, text, homebrew.rules)
    if mistakes := mistakes_in(homebrew, definition):
        raise refusal(name, mistakes, lines)
    return definition


def mistakes_in(homebrew: Homebrew, definition: Playbook | OwnRules) -> list[Mistake]:
    """What could never work in a campaign that has `homebrew`."""
    content = overlaid_with(with_definition(homebrew, definition))
    if isinstance(definition, OwnRules):
        return rules_mistakes(content)
    return playbook_mistakes(content, definition) or idle_mistakes(content, definition)
