"""Mistakes in a table's own rules that have the right shape."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping

from hearthtable.games.shards.content import Content
from hearthtable.games.shards.content.stats import StatNames
from hearthtable.games.shards.content.words import MOST_CONDITIONS
from hearthtable.games.shards.homebrew.mistakes import Findings, Mistake, quoted, suggestion, under
from hearthtable.games.shards.homebrew.move_checks import move_findings
from hearthtable.games.shards.homebrew.passage_checks import passage_findings
from hearthtable.kernel.documents.model import folded


def rules_mistakes(content: Content) -> list[Mistake]:
    """`content` already has the rules in it. Each place starts with a table of the file."""
    findings = (
        *under(("stats",), _stats(content)),
        *under(("moves",), move_findings(content)),
        *under(("conditions",), _conditions(content)),
        *under(("passages",), passage_findings(content)),
    )
    return [Mistake(place, cause) for place, cause in findings]


def _namesakes(names: Mapping[str, str], changed: Container[str]) -> Iterator[str]:
    """The ids among `changed` whose name another has too."""
    counts = Counter(map(folded, names.values()))
    return (id for id, name in names.items() if id in changed and counts[folded(name)] > 1)


def _stats(content: Content) -> Findings:
    names = dict(content.own.stats)
    renamed = [id for id, name in StatNames() if names[id] != name]
    for id in _namesakes(names, renamed):
        yield (id,), f"Two Stats would be called {quoted(names[id])}."


def _conditions(content: Content) -> Findings:
    used, moves = content.rules.conditions, content.rules.moves
    if not 1 <= len(used) <= MOST_CONDITIONS:
        yield (), f"A table has 1 to {MOST_CONDITIONS} Conditions, and this would be {len(used)}."
    for id in _namesakes({id: c.name for id, c in used.items()}, content.own.conditions):
        yield (id, "name"), f"Two Conditions would be called {quoted(used[id].name)}."
    for id, condition in used.items():
        if condition.move not in moves:
            lacks = f"{condition.name} hinders {quoted(condition.move)}, and there is no such move."
            yield (id, "move"), f"{lacks} {suggestion(condition.move, moves)}"
