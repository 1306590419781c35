"""The log as a story: one episode for each move, which opens to the lines that it is made of."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypedDict

from hearthtable.kernel.events import Event, Moment, Tale, Wording
from hearthtable.kernel.people.views import PersonView, person_view
from hearthtable.kernel.state import Actor, AnyState
from hearthtable.store.records import Entry
from hearthtable.table.log.lines import LogLine, OutcomeView, log_line, outcome_view, wording_for

# Kinds that divide the story, and kinds that are someone's own words. Each is an episode by itself.
LANDMARKS = {"adventure", "session", "scene", "scene_change", "scene_end", "round"}
APART = LANDMARKS | {"note", "free_roll", "undo"}
MOST_BEATS = 5
# Kinds that quote what someone typed, in which an arrow is no arithmetic of ours.
_TYPED = {"note", "story", "answer", "promise", "scene", "scene_change", "scene_end"}

_CHANGE = re.compile(r"(?<!\w)(d?-?\d+) → (d?-?\d+)")


class TaleView(TypedDict):
    text: str
    moment: Moment | None
    word: str
    total: int | None
    outcome: OutcomeView | None


class StoryLine(LogLine):
    tale: TaleView
    # Who acts, and on whom.
    people: list[PersonView]


def in_words(text: str) -> str:
    return _CHANGE.sub(r"from \1 to \2", text)


def _tale_of(event: Event, wording: Wording) -> TaleView:
    """An event that was given no tale, as none were in older logs, is told in its own words."""
    tale = wording.tale
    if tale is None:
        arithmetic = event.kind == "change" and _CHANGE.search(wording.text)
        own = wording.text if event.kind in _TYPED else in_words(wording.text)
        tale = Tale(text="" if arithmetic else own)
    retold = event.retold.outcome if event.retold else None
    return {
        "text": tale.text,
        "moment": tale.moment,
        "word": tale.word,
        "total": tale.total,
        "outcome": outcome_view(tale.outcome or wording.outcome or retold),
    }


def _known(state: AnyState, reader: Actor, ids: Iterable[str]) -> list[PersonView]:
    """Up to the first who has since been hidden or deleted."""
    people = []
    for id in ids:
        person = state.characters.get(id) or state.npcs.get(id)
        if person is None or not person.known_as(reader.is_gm):
            break
        people.append(person_view(person))
    return people


def _people_of(event: Event, wording: Wording, state: AnyState) -> Sequence[str]:
    if wording.people or wording.tale:
        return wording.people
    # An older log lists only the characters whom a line names, and the first may be its victim.
    first = state.characters.get(event.about[0]) if event.about else None
    return [first.id] if first and wording.text.startswith(first.name) else []


def story_lines(state: AnyState, reader: Actor, entries: Iterable[Entry]) -> list[StoryLine]:
    lines: list[StoryLine] = []
    for entry in entries:
        if wording := wording_for(reader, entry):
            event, line = entry.event, log_line(entry, wording)
            people = _known(state, reader, _people_of(event, wording, state))
            lines.append({**line, "tale": _tale_of(event, wording), "people": people})
    return lines


def _is_roll(line: StoryLine) -> bool:
    return line["tale"]["moment"] == "roll" or line["kind"] == "roll"


def _is_harm(line: StoryLine) -> bool:
    return line["tale"]["moment"] in ("wound", "death")


def doer_of(line: StoryLine) -> str | None:
    return line["people"][0]["id"] if line["people"] else None


def _as_it_stands(roll: StoryLine, lines: Sequence[StoryLine]) -> StoryLine:
    """With the result that later lines left it, and the number and version of the last that did."""
    for line in lines:
        was, now = roll["tale"], line["tale"]
        if line["number"] > roll["number"] and (now["outcome"] or now["total"] is not None):
            total = was["total"] if now["total"] is None else now["total"]
            tale: TaleView = {**was, "total": total, "outcome": now["outcome"] or was["outcome"]}
            roll = {**roll, "tale": tale, "number": line["number"], "version": line["version"]}
    return roll


@dataclass(frozen=True)
class Episode:
    # All of its lines, oldest first, with any that were undone.
    lines: Sequence[StoryLine]
    headline: StoryLine
    # What else the story tells of it.
    beats: Sequence[StoryLine] = ()

    @property
    def move(self) -> str:
        return self.lines[0]["move"] or f"line-{self.lines[0]['number']}"

    @property
    def number(self) -> int:
        """Its place in the log. A move that goes on comes back to the top."""
        return self.headline["number"] if self.is_apart else self.lines[-1]["number"]

    @property
    def is_apart(self) -> bool:
        return self.headline["kind"] in APART

    @property
    def is_landmark(self) -> bool:
        return self.headline["kind"] in LANDMARKS

    @property
    def has_details(self) -> bool:
        only = self.lines[0]
        reworded = only["text"] != self.headline["tale"]["text"]
        return len(self.lines) > 1 or reworded or bool(only["dice"])

    @property
    def climax(self) -> Moment | None:
        """The last thing in it, beyond a roll, that had a moment of its own."""
        moments = (line["tale"]["moment"] for line in reversed([self.headline, *self.beats]))
        return next((moment for moment in moments if moment not in (None, "roll")), None)


def _spelled_out(line: StoryLine) -> StoryLine:
    return {**line, "tale": {**line["tale"], "text": in_words(line["text"])}}


def _episode(lines: Sequence[StoryLine]) -> Episode:
    standing = [line for line in lines if not line["undone"]] or lines
    told = [line for line in standing if line["tale"]["text"]]
    if rolls := [line for line in told if _is_roll(line)]:
        # What led up to the dice is in the details, unless it drew blood.
        headline = _as_it_stands(rolls[-1], standing)
        beats = [line for line in told if line["number"] > rolls[-1]["number"] or _is_harm(line)]
    else:
        headline, *beats = told or map(_spelled_out, standing)
    chosen = sorted(beats, key=lambda line: not line["tale"]["moment"])[:MOST_BEATS]
    return Episode(lines, headline, sorted(chosen, key=lambda line: line["number"]))


def _by_roller(lines: Sequence[StoryLine]) -> Iterable[Sequence[StoryLine]]:
    """Several may roll in one move. A line that names none of them goes with the one before it."""
    rollers: dict[str | None, list[StoryLine]] = {
        doer_of(line): [] for line in lines if _is_roll(line)
    }
    if len(rollers) < 2:
        return [lines]
    owner = next(iter(rollers))
    for line in lines:
        named = (person["id"] for person in line["people"] if person["id"] in rollers)
        owner = doer_of(line) if _is_roll(line) else next(named, owner)
        rollers[owner].append(line)
    return rollers.values()


def _episodes_of_move(lines: Sequence[StoryLine]) -> list[Episode]:
    apart = [Episode([line], line) for line in lines if line["kind"] in APART]
    rest = [line for line in lines if line["kind"] not in APART]
    if not rest:
        return apart
    if apart and not any(line["tale"]["text"] for line in rest):
        # Such as the points that a new session deals out.
        first, *others = apart
        whole = sorted([first.headline, *rest], key=lambda line: line["number"])
        return [Episode(whole, first.headline), *others]
    return [*apart, *map(_episode, _by_roller(rest))]


def episodes(lines: Iterable[StoryLine]) -> list[Episode]:
    """Of lines that are oldest first, newest first."""
    moves: dict[str | int, list[StoryLine]] = {}
    for line in lines:
        moves.setdefault(line["move"] or line["number"], []).append(line)
    made = (episode for move in moves.values() for episode in _episodes_of_move(move))
    return sorted(made, key=lambda episode: -episode.number)
