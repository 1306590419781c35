"""What a newcomer is told."""

from collections.abc import Sequence

from hearthtable.games.burning_wheel.aliases import Sight
from hearthtable.kernel.lessons import Lesson
from hearthtable.kernel.prompts import PromptView

_ARTHA_SPENDS = ("luck", "saving_grace", "focus", "complication")


def lessons_for(prompt: PromptView) -> list[str]:
    if prompt["kind"] != "test":
        return []
    card = prompt["card"]
    if card["stage"] != "result":
        return ["test"]
    due = {
        "artha": any(answer.command["choice"] in _ARTHA_SPENDS for answer in prompt["answers"]),
        "advancement": card["logs"]["counts"],
    }
    return [id for id, so in due.items() if so]


def lessons(sight: Sight, played: Sequence[str]) -> list[Lesson]:
    sheets = [sight.state.characters[id] for id in played]
    return [
        Lesson(
            "test",
            "Your first test",
            "Each black die that shows 4 or more is a success, and the Ob is how many you need. "
            "A related skill or a friend’s help adds dice.",
            "dice",
        ),
        Lesson(
            "artha",
            "Artha",
            "Fate lets your 6s roll on, Persona buys dice beforehand, and Deeds rerolls what "
            "failed. You earn them by playing your Beliefs, Instincts and traits.",
            "before.artha",
            {sheet.id: sum(sheet.artha.points().values()) for sheet in sheets},
        ),
        Lesson(
            "script",
            "Your first script",
            "Choose three actions ahead, in secret, as the other side does. They are turned up a "
            "volley at a time, and the GM says how each pair is tested.",
            "conflicts.script",
        ),
        Lesson(
            "wound",
            "Wounds",
            "A superficial wound raises your obstacles, and worse ones cost you dice. The table "
            "counts them into each test. When a stat has no dice left, you are down.",
            "wounds",
            {sheet.id: len(sheet.wounds) for sheet in sheets},
        ),
        Lesson(
            "advancement",
            "You learn by trying",
            "Tests fill the dots by an ability, mostly even if you fail, and full dots raise it. "
            "It needs hard tests too, so fewer dice can be the better choice.",
            "advancement",
        ),
    ]
