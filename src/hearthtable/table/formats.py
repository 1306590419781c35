"""The format of stored documents, and the upgrades from each format to the next.

To change the shape of a state, a prompt or an event, add an `Upgrade` to the end of `UPGRADES`,
and run `scripts/write-fixtures`. Databases, backups and exports all go through the same steps.
"""

from collections.abc import Callable
from dataclasses import dataclass

from hearthtable.games import all_games
from hearthtable.kernel.art.designs import Emblem, EmblemDesign
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.people.emblems import first_emblem, hero_emblem

# Gets the game's id and a document, which it may change, and returns the document.
Step = Callable[[str, Document], Document]

# Format 1 kept the GM's notes on the whole campaign in the state, under this name.
_NOTES = "campaign"


def _unchanged(game: str, document: Document) -> Document:
    return document


def _without_campaign_notes(game: str, state: Document) -> Document:
    state["aside"].get("gm_notes", {}).pop(_NOTES, None)
    return state


def _with_emblems(game: str, state: Document) -> Document:
    art, nothing = all_games()[game].art, EmblemDesign()
    party: list[Emblem] = []
    # The newest choose first, since the oldest are the likeliest to have left the story.
    for id, character in reversed(state["characters"].items()):
        party.append(hero_emblem(game, art, id, nothing, party))
        character["emblem"] = party[-1].model_dump()
    dyes = [emblem.dye or 0 for emblem in party]
    for id, npc in state["npcs"].items():
        npc["emblem"] = first_emblem(game, art, id, nothing, dyes, npc["name"]).model_dump()
    return state


def campaign_notes(format: int, state: Document) -> str:
    """What is taken out of a state of this format by its upgrade, to become a page."""
    notes: str = state["aside"].get("gm_notes", {}).get(_NOTES, "") if format == 1 else ""
    return notes


@dataclass(frozen=True)
class Upgrade:
    state: Step = _unchanged
    # Each open prompt, after the state.
    prompt: Step = _unchanged
    event: Step = _unchanged
    # An exported character, with what travels with them.
    character: Step = _unchanged
    adventure: Step = _unchanged


# The first leads from format 1 to format 2.
UPGRADES: list[Upgrade] = [
    # Otherwise it only adds questions, and fields whose defaults are right for older campaigns.
    Upgrade(state=_without_campaign_notes),
    Upgrade(state=_with_emblems),
    # Only a game's own part changes, in `Game.upgraded`.
    Upgrade(),
]


def newest_format() -> int:
    return len(UPGRADES) + 1


def upgraded_state(game: str, format: int, state: Document) -> Document:
    for older, upgrade in enumerate(UPGRADES[format - 1 :], format):
        state = all_games()[game].upgraded(older, upgrade.state(game, state))
        state["prompts"] = {id: upgrade.prompt(game, p) for id, p in state["prompts"].items()}
        # A command that waits for physical dice has the old shape. It has changed nothing yet.
        state["aside"]["typing"] = {}
    return state


def upgraded_character(game: str, format: int, belongings: Document) -> Document:
    for upgrade in UPGRADES[format - 1 :]:
        belongings = upgrade.character(game, belongings)
    return belongings


def upgraded_adventure(game: str, format: int, adventure: Document) -> Document:
    for upgrade in UPGRADES[format - 1 :]:
        adventure = upgrade.adventure(game, adventure)
    return adventure


def upgraded_event(game: str, format: int, event: Document) -> Document:
    for upgrade in UPGRADES[format - 1 :]:
        event = upgrade.event(game, event)
    return event
