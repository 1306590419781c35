"""What the Demon Lord says of the world: holy ground, the moon, and the table's house rules."""

from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.content.version import before_a_change
from hearthtable.games.shards.content.words import Moon
from hearthtable.games.shards.effects.gains import trigger
from hearthtable.games.shards.harm.damage import set_damage
from hearthtable.games.shards.sheet.circumstances import holds, powerless
from hearthtable.games.shards.sheet.people import Character, Person
from hearthtable.kernel.commands import Command
from hearthtable.kernel.documents.model import Id
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.stage.scenes import current_scene
from hearthtable.kernel.state import Scene

HouseRule = Literal[
    "reroll_or_bonus",
    "miss_marks_xp",
    "barrier_subtracts",
    "replace_takes_higher",
    "one_always_misses",
]

HOUSE_RULES: dict[HouseRule, str] = {
    "reroll_or_bonus": "A Plot Point can also buy a reroll or +2",
    "miss_marks_xp": "A miss marks XP",
    "barrier_subtracts": "A pierced Barrier takes its value off the hit",
    "replace_takes_higher": "A Replace Power is rolled beside the Stat, and the higher counts",
    "one_always_misses": "A 1 on the Action die always misses",
}


def on_holy_ground(sight: Sight) -> bool:
    return sight.state.scene is not None and sight.state.scene.id in sight.state.holy_scenes


def hallow(play: Play, person: Person) -> None:
    """What holy ground does to someone, the first time that they are on it in a scene."""
    if not on_holy_ground(play) or person.id in play.state.hallowed:
        return
    play.state.hallowed.append(person.id)
    if isinstance(person, Character):
        trigger(play, person, "holy_ground")
        if reason := powerless(play, person):
            play.say("{}", reason)
    elif person.demonic and person.taking_part:
        set_damage(play, person, person.damage + rulings_of(play).holy_ground_burns)


class SetHolyGround(Command):
    """Say whether a scene is on holy ground."""

    type: Literal["set_holy_ground"] = "set_holy_ground"
    holy: bool
    scene: Id | None = Field(None, description="A prepared scene. Left out, the current one.")

    def _scene(self, sight: Sight) -> Scene:
        if self.scene is None:
            return current_scene(sight)
        return sight.find(sight.state.prepared, self.scene, "prepared scene")

    def check(self, sight: Sight) -> None:
        if (self._scene(sight).id in sight.state.holy_scenes) == self.holy:
            raise Refusal("no_change", "The scene is already on such ground.")

    def run(self, play: Play) -> None:
        scene, holy = self._scene(play), play.state.holy_scenes
        (holy.append if self.holy else holy.remove)(scene.id)
        tell = play.whisper if self.scene else play.say
        tell("{} is {} holy ground.", scene.name, "on" if self.holy else "no longer on")
        for id in [] if self.scene else scene.present:
            hallow(play, play.state.person(id))


def moonrise(play: Play, character: Character) -> None:
    """What the night of their moon does to someone, as it falls or as they come back into it."""
    if holds(play, character, "lunar_night") and not character.moonlit:
        character.moonlit = True
        if reason := powerless(play, character):
            play.say("{}", reason)
        trigger(play, character, "lunar_night")


class SetNight(Command):
    """Start a night of the new or full moon, or with no `moon` bring the sunrise."""

    type: Literal["set_night"] = "set_night"
    moon: Moon | None = None

    def check(self, sight: Sight) -> None:
        if sight.state.night == self.moon:
            raise Refusal("no_change", "The sky is already like that.")

    def run(self, play: Play) -> None:
        play.state.night = self.moon
        play.say(
            "{}", f"The night of the {self.moon} moon falls." if self.moon else "The sun rises."
        )
        for character in play.state.characters.values():
            character.moonlit = False
        for character in play.state.party():
            moonrise(play, character)


class SetHouseRule(Command):
    """Switch a house rule on or off."""

    type: Literal["set_house_rule"] = "set_house_rule"
    rule: HouseRule
    on: bool

    def check(self, sight: Sight) -> None:
        if getattr(sight.state.house_rules, self.rule) == self.on:
            raise Refusal("no_change", f"That house rule is already {'on' if self.on else 'off'}.")

    def run(self, play: Play) -> None:
        before_a_change(play.state)
        setattr(play.state.house_rules, self.rule, self.on)
        play.say("House rule {}: {}.", "on" if self.on else "off", HOUSE_RULES[self.rule])
