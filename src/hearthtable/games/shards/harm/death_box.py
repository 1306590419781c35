"""Being incapacitated, and checking a death box."""

from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.content.effects import GainPower
from hearthtable.games.shards.effects.gains import DEATH_BOX, Details, hand_out
from hearthtable.games.shards.harm.damage import set_damage
from hearthtable.games.shards.sheet.circumstances import incapacitated, playbook_of
from hearthtable.games.shards.sheet.people import Character
from hearthtable.kernel.commands import CharacterCommand
from hearthtable.kernel.documents.copies import those_that
from hearthtable.kernel.documents.model import Document, Id, Name, OptionalShortText
from hearthtable.kernel.offers import Blank
from hearthtable.kernel.prompts import Option, Prompt, drop_prompts
from hearthtable.kernel.refusal import Refusal


def _is_last(character: Character) -> bool:
    return character.death_boxes_checked + 1 >= character.death_boxes


def _stands(sight: Sight, character: Character) -> bool:
    """Whether the next box gives the playbook's last stand."""
    return _is_last(character) or not rulings_of(sight).only_last_box_stands


def death_box_blanks(sight: Sight, character: Character) -> list[Blank]:
    gains = playbook_of(sight, character).death_box.gains if _stands(sight, character) else ()
    if not any(isinstance(gain, GainPower) for gain in gains):
        return []
    return [
        Blank("name", "Name the Power that you unleash", "name"),
        Blank("text", "Describe it", required=False),
    ]


def death_box_terms(sight: Sight, character: Character) -> list[str]:
    last = _is_last(character)
    span = " for the scene" if rulings_of(sight).kept_benefit_ends_with_scene else ""
    stand = content_of(sight.state).retold(playbook_of(sight, character).death_box.text)
    price = f"{character.name} dies when this scene ends" if last else "it can never be unchecked"
    return [
        f"If you check it, {price}.",
        f"All damage is healed, and its benefit stays{span}.",
        stand if _stands(sight, character) else "Only your last box gives a last stand.",
    ]


def _check(play: Play, character: Character, details: Details) -> None:
    gains = playbook_of(play, character).death_box.gains if _stands(play, character) else ()
    character.death_boxes_checked += 1
    doomed = " They will die when the scene ends." if character.dying else ""
    checked = play.say("{} checks a death box.{}", character, doomed, kind="wound")
    story = "{} stares death in the face.{}"
    checked.retell(story, character, doomed)
    checked.narrate(story, character, doomed, moment="wound", word="Death box")
    character.benefit_floor = max(character.benefit_floor, character.damage)
    set_damage(play, character, 0)
    hand_out(play, character, gains, DEATH_BOX, "Last Stand", details)


class CheckDeathBox(CharacterCommand):
    """Check a death box. `name` and `text` are for the Power that some playbooks gain by it."""

    type: Literal["check_death_box"] = "check_death_box"
    name: Name | None = None
    text: OptionalShortText = ""
    box: int | None = None

    def check(self, sight: Sight) -> None:
        character = sight.state.characters[self.character]
        character.require_taking_part()
        # Pages say which box they mean, so that a second tap cannot check a second one.
        if character.dying or self.box not in (None, character.death_boxes_checked + 1):
            raise Refusal("no_death_box", f"{character.name} has already checked that death box.")
        if rulings_of(sight).death_box_only_when_down and not incapacitated(sight, character):
            raise Refusal("not_down", "At this table, only the incapacitated check a death box.")

    def run(self, play: Play) -> None:
        details = Details(name=self.name, text=self.text)
        _check(play, play.state.characters[self.character], details)


class DeathBoxOffer(Prompt):
    kind: Literal["death_box"] = "death_box"
    to: Id

    stands_alone = True

    def title(self, sight: Sight) -> str:
        return f"{sight.state.characters[self.to].name} is incapacitated. Check a death box?"

    def card(self, sight: Sight) -> Document:
        return {"terms": death_box_terms(sight, sight.state.characters[self.to])}

    def options(self, sight: Sight) -> list[Option]:
        blanks = death_box_blanks(sight, sight.state.characters[self.to])
        later = "You can still be healed, or check it later"
        return [
            Option("stay", "Stay down", lambda play, _: None, later, style="primary"),
            Option("check", "Check the death box", self._check, blanks=blanks, style="danger"),
        ]

    def _check(self, play: Play, values: Document) -> None:
        _check(play, play.state.characters[self.to], Details(**values))


def settle_characters(play: Play) -> None:
    characters = play.state.characters

    def is_down(character: Character) -> bool:
        return character.in_play and incapacitated(play, character)

    for character in those_that(characters, lambda c: c.down != is_down(c)):
        down = not character.down
        if down:
            fallen = play.say("{} is incapacitated.", character, kind="defeat")
            fallen.narrate("{} is incapacitated.", character, moment="defeat", word="Down")
            if character.taking_part and not character.dying:
                play.ask(DeathBoxOffer(to=character.id))
        character.down = down

    def moot(prompt: Prompt) -> bool:
        if not isinstance(prompt, DeathBoxOffer):
            return False
        return characters[prompt.to].dying or not characters[prompt.to].down

    drop_prompts(play, moot)
