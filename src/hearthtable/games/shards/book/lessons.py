"""What a newcomer is told, with this table's numbers and house rules."""

from collections.abc import Sequence

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.words import in_sentences
from hearthtable.games.shards.moves.pressure import price_of_refusing
from hearthtable.games.shards.sheet.circumstances import playbook_of
from hearthtable.games.shards.sheet.relationships import relationships_of, sees_relationship
from hearthtable.kernel.lessons import Lesson
from hearthtable.kernel.prompts import PromptView

_BY_QUESTION = {"roll": "roll", "hit": "hit", "demanded": "string", "opening": "string"}


def lessons_for(prompt: PromptView) -> list[str]:
    about = [_BY_QUESTION[prompt["kind"]]] if prompt["kind"] in _BY_QUESTION else []
    buys = any(str(answer.command["choice"]).startswith("buy_") for answer in prompt["answers"])
    return [*about, "plot-point"] if buys else about


def _strings(sight: Sight, id: str) -> int:
    return sum(r.strings[id] for r in relationships_of(sight, id) if sees_relationship(sight, r))


def lessons(sight: Sight, played: Sequence[str]) -> list[Lesson]:
    n, house = content_of(sight.state).numbers, sight.state.house_rules
    characters = [sight.state.characters[id] for id in played]
    books = [playbook_of(sight, character) for character in characters]
    limits = {book.damage_limit for book in books}
    full_track = f"At {min(limits)} damage" if len(limits) == 1 else "With a full track"
    also = f", reroll it or add {n.plot_point_bonus}" if house.reroll_or_bonus else ""
    own_bands = any(move.has_own_bands for move in content_of(sight.state).moves_on().values())
    prices = [price_of_refusing(sight, character) for character in characters]
    refusing = f", and must {prices[0]} to refuse" if prices and prices[0] else ""
    return [
        Lesson(
            "roll",
            "Your first roll",
            in_sentences(
                f"The dice are added up. From {n.partial} you succeed with a catch, "
                f"and from {n.full} in full",
                "A few moves need other totals" if own_bands else "",
                "A 1 on the Action die always misses" if house.one_always_misses else "",
                "On a miss, the Demon Lord says what happens.",
            ),
            "rolling.roll",
        ),
        Lesson(
            "hit",
            "Taking a hit",
            in_sentences(
                "Take the damage, or mark a Condition to cancel all of it",
                "Deep wounds make some moves stronger" if all(b.track for b in books) else "",
                f"{full_track} you are out of action.",
            ),
            "damage.hit",
        ),
        Lesson(
            "plot-point",
            "Plot Points",
            f"Name an Aspect that helps, and spend one to lift a roll a tier{also}. The Demon Lord "
            "gains 1 Doom. You earn more when an Aspect gets you into trouble.",
            "points.spending",
            {c.id: c.plot_points for c in characters},
        ),
        Lesson(
            "condition",
            "Conditions",
            f"A Condition takes {n.condition_penalty} off one of your moves. It says what you "
            "must do to be rid of it: act that out in the story, and then clear it.",
            "conditions",
            {c.id: len(c.conditions) for c in characters},
        ),
        Lesson(
            "string",
            "Strings",
            "A String is a hold on someone. Spend one to make a demand of a player character: "
            f"they mark XP if they go along{refusing}.",
            "relationships.demands",
            {id: _strings(sight, id) for id in played},
        ),
    ]
