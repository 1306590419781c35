"""The workshop's lists: moves, Conditions and tables, and whatever is unfinished."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content import built_in, content_of
from hearthtable.games.shards.content.schema import OwnRules
from hearthtable.games.shards.homebrew.changes import rules_changes
from hearthtable.games.shards.moves.plain_odds import plain_odds, success
from hearthtable.games.shards.workshop.commands import TakeOutOfPlay
from hearthtable.games.shards.workshop.manuscripts import unfinished
from hearthtable.games.shards.workshop.works import SETTINGS, EntryWork, SettingsWork, Work
from hearthtable.kernel.documents.model import Document


def workshop_section(sight: Sight) -> Document | None:
    if not sight.is_gm:
        return None
    kept = sight.state.aside.manuscripts
    return {
        "unfinished": [
            {"of": d.work.key, "page": d.work.page, "title": d.work.title(d.document)}
            for d in unfinished(sight)
        ],
        "new": {
            word: next(key for n in count(1) if (key := f"new-{word}:{n}") not in kept)
            for word in ("playbook", "move", "condition")
        },
        "moves": list(_moves(sight)),
        "conditions": list(_conditions(sight)),
        "tables": {key: _table(sight, key) for key in SETTINGS},
        "stats": [*dict(content_of(sight.state).own.stats).values()],
    }


def _standing(sight: Sight, work: Work, name: str) -> Document:
    original = work.original()
    undoes = f"{name} goes back to how it came." if original else f"{name} goes."
    return {
        "of": work.key,
        "name": name,
        "homebrew": work.in_play() != original,
        "remove": sight.offer(
            "Restore" if original else "Remove",
            TakeOutOfPlay,
            confirm=[undoes],
            style="danger",
            of=work.key,
        ),
    }


def _moves(sight: Sight) -> Iterator[Document]:
    content = content_of(sight.state)
    for id, move in content.rules.moves.items():
        banded = replace(content, numbers=move.banded(content.numbers))
        only = content.playbooks.get(move.playbook or "")
        yield _standing(sight, EntryWork(sight.state.homebrew, f"move:{id}"), move.name) | {
            "trigger": move.trigger,
            "stat": content.stat_name(move.stat) if move.stat else "Any Stat",
            "chance": success(plain_odds(banded, sight.state.house_rules, 8)),
            "bands": move.has_own_bands and (banded.numbers.partial, banded.numbers.full),
            "off": move.off,
            "only": only and only.name,
        }


def _conditions(sight: Sight) -> Iterator[Document]:
    content = content_of(sight.state)
    for id, condition in {**built_in().rules.conditions, **content.own.conditions}.items():
        work = EntryWork(sight.state.homebrew, f"condition:{id}")
        move = content.rules.moves.get(condition.move)
        yield _standing(sight, work, condition.name) | {
            "hinders": move and not move.off and move.short_name,
            "off": condition.off,
        }


def _table(sight: Sight, key: str) -> Document:
    work, own = SettingsWork(sight.state.homebrew, key), content_of(sight.state).own
    return _standing(sight, work, work.noun) | {
        "help": OwnRules.model_fields[key].description,
        "changes": rules_changes(own.model_copy(update={key: work.original()}), own),
    }
