"""A work as its players would meet it, from as much of it as makes sense so far."""

from contextlib import suppress
from copy import deepcopy

from hearthtable.games.shards.book.manual import track
from hearthtable.games.shards.book.moves import choice_texts, result_text, totals
from hearthtable.games.shards.builder.grants import grant
from hearthtable.games.shards.content import Content, overlaid_with
from hearthtable.games.shards.content.conditions import Condition
from hearthtable.games.shards.content.effects import ContentModel
from hearthtable.games.shards.content.moves import MoveRule
from hearthtable.games.shards.content.numbers import Numbers
from hearthtable.games.shards.content.schema import Feature, Playbook
from hearthtable.games.shards.content.words import LADDER, STATS, TAG_NAMES, TIER_NAMES, TIERS
from hearthtable.games.shards.dice.odds import odds_of
from hearthtable.games.shards.dice.pool import TONES
from hearthtable.games.shards.homebrew.changes import rules_changes
from hearthtable.games.shards.homebrew.loading import with_definition
from hearthtable.games.shards.homebrew.mistakes import Mistake, Place
from hearthtable.games.shards.lab.specimens import Specimen
from hearthtable.games.shards.moves.plain_odds import success, table_pool
from hearthtable.games.shards.sheet.records import HouseRules
from hearthtable.games.shards.state import State
from hearthtable.games.shards.views.badges import badge
from hearthtable.games.shards.workshop.manuscripts import UNWRITTEN, Desk
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.forms.shapes import value_at
from hearthtable.kernel.refusal import Refusal

_TRIES = 6
# The lists from which a wrong item is left out.
_SPARE = ("effects", "track", "map_steps", "advances", "late_advances", "choices")
_SHOWN_AS_WRITTEN = ("name", "given", "abilities", "stunts")


def preview(desk: Desk, house: HouseRules) -> Document | None:
    if (model := _sound_part(desk)) is None:
        return None
    work = desk.work
    homebrew = with_definition(work.homebrew, work.definition(model))
    content = overlaid_with(homebrew)
    if isinstance(model, Playbook):
        at = desk.kept.at if desk.kept else ()
        return {"sheet": _sheet(State(homebrew=homebrew, house_rules=house), content, model, at)}
    if isinstance(model, MoveRule):
        return {"move": _move(content, house, model)}
    if isinstance(model, Condition):
        return _condition(content, house, model)
    return {
        "rules": {
            "stats": _stats(content, next(iter(content.playbooks.values())), 0),
            "odds": _odds(content, house, content.numbers),
            "changes": rules_changes(work.content.own, content.own),
        }
    }


def _sound_part(desk: Desk) -> ContentModel | None:
    work, document, model = desk.work, deepcopy(desk.document), desk.so_far
    for _ in range(_TRIES if desk.mistakes else 0):
        mistakes = model if isinstance(model, list) else work.mistakes(model)
        if not _leave_out(document, work.start(), mistakes):
            break
        model = work.read(document, UNWRITTEN)
    return None if isinstance(model, list) else model


def _leave_out(document: Document, start: Document, mistakes: list[Mistake]) -> bool:
    """Whether anything could be. A wrong value outside those lists goes back to how it began."""
    before = deepcopy(document)
    items: set[Place] = set()
    for place in (mistake.place for mistake in mistakes if mistake.place):
        key = str(place[0])
        if end := next((n for n in range(1, len(place)) if place[n - 1] in _SPARE), 0):
            items.add(place[: end + 1])
        elif key in _SHOWN_AS_WRITTEN and document.get(key):
            continue
        elif key in start:
            document[key] = deepcopy(start[key])
        else:
            document.pop(key, None)
    for place in sorted(items, reverse=True):
        del value_at(document, place[:-1])[place[-1]]
    return document != before


def _stats(content: Content, book: Playbook, row: int) -> list[Document]:
    dice = dict(book.arrays[row])
    return [{"name": content.stat_name(stat), "die": dice[stat]} for stat in STATS]


def _odds(content: Content, house: HouseRules, bands: Numbers, modifier: int = 0) -> list[Document]:
    pools = {die: table_pool(content, house, die, modifier=modifier) for die in LADDER[1:-1]}
    return [{"die": die, "shares": odds_of(pool, bands).shares()} for die, pool in pools.items()]


def _last_edited(book: Playbook, key: str, at: Place) -> int:
    number = at[1] if len(at) > 1 and at[0] == key else 0
    return min(int(number), len(getattr(book, key)) - 1)


def _sheet(table: State, content: Content, book: Playbook, at: Place) -> Document:
    """A new character with the Ability, the Stunt and the Stats that were last worked on."""
    row = _last_edited(book, "arrays", at)
    ability = book.abilities[_last_edited(book, "abilities", at)]
    stunt = book.stunts[_last_edited(book, "stunts", at)]
    return {
        **badge(book),
        "text": book.text,
        "ability": ability.name,
        "stats": _stats(content, book, row),
        "limit": book.damage_limit,
        "bands": [band.at for band in book.track],
        "track": [(span.start, benefit) for span, benefit in track(content, book)[1:]],
        "surges": book.surges,
        "features": [(each.name, each.text) for each in (*book.given, ability, stunt)],
        **_tried_on(table, book, ability, stunt, row),
    }


def _tried_on(table: State, book: Playbook, ability: Feature, stunt: Feature, row: int) -> Document:
    try:
        plain, stunted = (Specimen(table, book, ability, row) for _ in range(2))
    except Refusal:
        return {"powers": [], "moves": []}
    with suppress(Refusal):
        grant(stunted.play, stunted.character, stunt)
    before, character = plain.best(), stunted.character
    rules = stunted.content.rules.moves
    return {
        "powers": [f"d{p.die} {TAG_NAMES[p.tag]}, {p.origin}" for p in character.powers.values()],
        "moves": [
            {"name": rules[id].short_name, "chance": success(odds), "without": success(before[id])}
            for id, odds in stunted.best().items()
        ],
    }


def _move(content: Content, house: HouseRules, move: MoveRule) -> Document:
    bands = move.banded(content.numbers)
    return {
        "name": move.name,
        "trigger": move.trigger,
        "stat": content.stat_name(move.stat) if move.stat else "Any Stat",
        "off": move.off,
        "outcomes": [
            {
                "word": TIER_NAMES[tier],
                "tone": TONES[tier],
                "totals": totals(tier, bands),
                "text": result_text(content, move, tier) or "The Demon Lord makes a move.",
            }
            for tier in TIERS
        ],
        "choices": choice_texts(content, move),
        "odds": _odds(content, house, bands),
    }


def _condition(content: Content, house: HouseRules, condition: Condition) -> Document | None:
    if not (move := content.rules.moves.get(condition.move)):
        return None
    penalty = content.numbers.condition_penalty
    shown = {
        "name": condition.name,
        "clear": condition.clear,
        "move": move.short_name,
        "penalty": penalty,
        "odds": _odds(content, house, move.banded(content.numbers), -penalty),
    }
    return {"condition": shown}
