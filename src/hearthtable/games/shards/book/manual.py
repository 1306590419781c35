"""The rules as documents, which pages, paper and docs/ all draw."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.book.examples import with_examples
from hearthtable.games.shards.book.moves import move_blocks, own_moves
from hearthtable.games.shards.book.own_words import in_own_words
from hearthtable.games.shards.book.readings import changed_rulings, placeholders
from hearthtable.games.shards.content import Content, content_of
from hearthtable.games.shards.content.effects import GrantAspect, GrantPowers
from hearthtable.games.shards.content.schema import Advance, Feature, MapStep, Playbook
from hearthtable.games.shards.content.words import LADDER, STATS, TAG_NAMES, TIER_NAMES
from hearthtable.games.shards.fights.difficulty import DIFFICULTIES
from hearthtable.games.shards.harm.damage import band_text
from hearthtable.games.shards.moves.plain_odds import plain_odds
from hearthtable.games.shards.sheet.records import HouseRules
from hearthtable.kernel.book import Block, Chapter, Heading, Items, Passage, Table
from hearthtable.kernel.documents.model import Document


@cache
def _read(name: str) -> Document:
    return tomllib.loads(files(__package__).joinpath(name).read_text("utf-8"))


def _odds(content: Content, house: HouseRules) -> Iterator[Block]:
    odds = {die: plain_odds(content, house, die).shares() for die in LADDER[1:-1]}
    rows = [[f"d{die}", *(share["percent"] for share in shares)] for die, shares in odds.items()]
    yield Table("odds", ["Stat", *TIER_NAMES.values()], rows)


def _conditions(content: Content) -> Iterator[Block]:
    for id, condition in content.rules.conditions.items():
        move = content.rules.moves[condition.move]
        hinders = "no move in play" if move.off else move.short_name
        yield Passage(id, f"Hinders {hinders}. To clear it: {condition.clear}", condition.name)


def _rallies(content: Content) -> Iterator[Block]:
    yield Items("rallies", [f"{c.name}, it {c.rally}." for c in content.rules.conditions.values()])


def _difficulties(_: Content) -> Iterator[Block]:
    rows = [[name.title(), text] for name, text in DIFFICULTIES.items()]
    yield Table("difficulties", ["Difficulty", "What to expect"], rows)


def _doom(content: Content) -> Iterator[Block]:
    n = content.numbers
    spends = [
        (n.interrupt_doom, "An interruption", "A plan is going too smoothly, or talk has stalled"),
        (n.threat_doom, f"A reroll or +{n.doom_bonus}", "A great foe's blow comes up feeble"),
        (n.attack_doom, "An attack out of turn", "Someone thinks that they are out of reach"),
        (n.escape_doom, "An escape", "They hate this foe, and will enjoy hating it again"),
    ]
    rows = [[str(cost), *words] for cost, *words in spends]
    yield Table("doom", ["Doom", "Buys", "Best when"], rows)


def _id_of(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))


def _agenda(content: Content) -> Iterator[Block]:
    if guide := content.demon_lord:
        parts = {"Agenda": guide.agenda, "Principles": guide.principles, "Your moves": guide.moves}
        for title, maxims in parts.items():
            yield Heading(id := _id_of(title), title)
            yield from (Passage(f"{id}.{_id_of(m.name)}", m.text, m.name) for m in maxims)


def _rulings(content: Content) -> Iterator[Block]:
    if changed := changed_rulings(content):
        yield Heading("rulings", "This table’s rulings")
        yield Items("rulings.list", [*changed.values()])


_INSERTS: dict[str, Callable[[Content], Iterator[Block]]] = {
    "moves": move_blocks,
    "conditions": _conditions,
    "rallies": _rallies,
    "difficulties": _difficulties,
    "doom": _doom,
    "agenda": _agenda,
    "rulings": _rulings,
    "adventure_questions": lambda content: iter(
        [Items("questions", content.rules.adventure_questions)]
    ),
}


def _as_played(entry: Document, house: HouseRules | None) -> tuple[str, str]:
    """An entry's text and tag."""
    if house is None or "house_rule" not in entry:
        return entry["text"], ""
    on = getattr(house, entry["house_rule"])
    if "instead" not in entry:
        return entry["text"], "on at this table" if on else "off at this table"
    return (entry["instead"], "house rule") if on else (entry["text"], "")


def rules(
    content: Content,
    house: HouseRules | None = None,
    *,
    card: bool = False,
    kept: Iterable[str] = (),
) -> list[Chapter]:
    """With `house`, as one table plays them. With `card`, only the one-page reference.

    The placeholders that are `kept` are not filled in.
    """
    numbers = placeholders(content) | {name: f"{{{name}}}" for name in kept}
    inserts = _INSERTS | {"odds": lambda content: _odds(content, house or HouseRules())}
    chapters, changed, played = [], changed_rulings(content), content.moves_on()
    for chapter in _read("manual.toml")["chapters"]:
        blocks: list[Block] = []
        for entry in chapter["entries"]:
            if card and not entry.get("card"):
                continue
            if "insert" in entry:
                blocks += inserts[entry["insert"]](content)
            elif "heading" in entry:
                blocks.append(Heading(entry["id"], entry["heading"]))
            else:
                text, tag = _as_played(entry, house)
                more = (said for id, said in entry.get("with_move", {}).items() if id in played)
                text = " ".join([text, *more])
                if entry.get("unless") in changed:
                    tag = "off at this table"
                elif not tag and any(f"{{{name}}}" in text for name in changed):
                    tag = "this table’s ruling"
                term, ours = entry.get("term", ""), entry.get("ours", False)
                text = content.retold(text.format_map(numbers))
                blocks.append(Passage(entry["id"], text, term, ours, tag))
        if blocks:
            label = "our addition" if chapter.get("ours") else ""
            listing = chapter["summary"], chapter["part"]
            chapters.append(Chapter(chapter["id"], chapter["title"], blocks, label, *listing))
    return chapters


def described(content: Content, feature: Feature) -> Passage:
    return Passage(f"feature.{feature.id}", content.retold(feature.text), feature.name)


def with_its_gifts(content: Content, ability: Feature) -> Passage:
    """With the Powers and Aspects that its text leaves to its effects."""
    parts = [content.retold(ability.text)]
    for effect in ability.effects:
        if isinstance(effect, GrantPowers):
            each = (f"{g.count} × d{g.die} {TAG_NAMES[g.tag]} ({g.origin})" for g in effect.powers)
            raised = "; step up one of them" if effect.raise_one else ""
            parts.append(f"Powers: {', '.join(each)}{raised}.")
        elif isinstance(effect, GrantAspect):
            parts.append(f"Aspect: {effect.text}.")
    return replace(described(content, ability), text=" ".join(parts))


def step_text(step: MapStep) -> str:
    whom = {
        "pc": "Another player character.",
        "npc": "An NPC.",
        "anyone": "A player character or an NPC.",
        "villain": "",
    }[step.to]
    string = {
        "theirs": "They get a String on you.",
        "mine": "You get a String on them.",
        "none": "",
    }
    return " ".join(filter(None, [step.text, whom, string[step.string]]))


def track(content: Content, book: Playbook) -> list[tuple[range, str]]:
    """Each stretch of the damage track, with its benefit."""
    starts = [0, *(band.at for band in book.track), book.damage_limit, book.damage_limit + 1]
    benefits = [band_text(content, book, band) or "None" for band in book.track]
    return list(
        zip(map(range, starts, starts[1:]), ["None", *benefits, "Incapacitated"], strict=True)
    )


def spanned(span: range) -> str:
    return f"{span[0]}–{span[-1]}" if len(span) > 1 else str(span[0])


def _listed(heading: Heading, id: str, lines: Sequence[str]) -> list[Block]:
    return [heading, Items(f"{heading.id}.{id}", lines)] if lines else []


def _advances(heading: Heading, advances: Sequence[Advance]) -> list[Block]:
    lines = [f"{a.text} (up to {a.times} times)" if a.times > 1 else a.text for a in advances]
    return _listed(heading, "list", lines)


def chapter_id(book: Playbook) -> str:
    return f"playbook-{book.id}"


def playbook(content: Content, book: Playbook) -> Chapter:
    arrays = [[f"d{getattr(array, stat)}" for stat in STATS] for array in book.arrays]
    bands = [[spanned(span), benefit] for span, benefit in track(content, book)]
    own = own_moves(content, book.id)
    late = f"After {content.numbers.advances_before_late} advances"
    blocks: list[Block] = [
        Passage("intro", book.text, look="story"),
        Heading("stats", "Stats: pick a row"),
        Table("stats.rows", [content.stat_name(stat) for stat in STATS], arrays),
        Passage("surges", f"{book.surges}, each a d{book.surge}.", "Healing Surges"),
        *([Heading("given", "You always have")] if book.given else []),
        *(with_its_gifts(content, ability) for ability in book.given),
        Heading("abilities", "Abilities: pick one"),
        *(with_its_gifts(content, ability) for ability in book.abilities),
        Heading("stunts", "Stunts: pick one"),
        *(described(content, stunt) for stunt in book.stunts),
        *([Heading("moves", "Moves of your own")] if own else []),
        *own,
        *_listed(Heading("map", "On the map"), "steps", [*map(step_text, book.map_steps)]),
        Heading("damage", "Damage"),
        Table("damage.track", ["Damage", "Benefit"], bands),
        Passage("death-box", content.retold(book.death_box.text), "Death box"),
        *_advances(Heading("advances", "Advances"), book.advances),
        *_advances(Heading("late-advances", late), book.late_advances),
    ]
    summary = " · ".join(ability.name for ability in book.abilities)
    label = content.label(book)
    return Chapter(chapter_id(book), book.name, blocks, label, summary, "Playbooks")


def playbooks(content: Content) -> list[Chapter]:
    return [playbook(content, book) for book in content.offered_playbooks()]


def as_drafted(sight: Sight, kept: Iterable[str] = ()) -> list[Chapter]:
    """This table's rules, before the author's own words."""
    content = content_of(sight.state)
    chapters = rules(content, sight.state.house_rules, kept=kept)
    return [with_examples(sight, chapter) for chapter in chapters] + playbooks(content)


def rulebook(sight: Sight) -> list[Chapter]:
    return in_own_words(content_of(sight.state), as_drafted(sight))


def reference(sight: Sight) -> list[Chapter]:
    content = content_of(sight.state)
    return in_own_words(content, rules(content, sight.state.house_rules, card=True))
