"""The commands that make a character: step by step in the builder, or all at once."""

from random import Random
from typing import Literal

from pydantic import Field

from hearthtable.games.shards.abilities.making import Choices, make_character
from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.campaign.build import Build, BuildFields, Sketch, build_of
from hearthtable.games.shards.campaign.mapmaking import join_the_map
from hearthtable.games.shards.campaign.remaking import remake, require_remake
from hearthtable.games.shards.campaign.suggesting import suggest_choices, suggest_words
from hearthtable.games.shards.content import content_of
from hearthtable.kernel.commands import CharacterCommand, SeatCommand
from hearthtable.kernel.model import Document
from hearthtable.kernel.refusal import Refusal


def _keep(play: Play, build: Build) -> None:
    play.state.aside.campaign.builds[play.actor.seat] = build


def _overlaid(old: Document, new: Document) -> Document:
    return old | {
        key: _overlaid(old.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in new.items()
    }


class MakeCharacter(SeatCommand, Choices):
    """Make a whole character in one command. One that a player makes is theirs."""

    type: Literal["make_character"] = "make_character"

    def run(self, play: Play) -> None:
        count = content_of(play.state).numbers.written_aspects
        if len(self.aspects) != count:
            raise Refusal("aspect_count", f"A new character has {count} written Aspects.")
        join_the_map(play, make_character(play, self))


class EditBuild(SeatCommand, BuildFields):
    """Change your half-made character. What is left out stays as it is."""

    type: Literal["edit_build"] = "edit_build"
    onward: bool = Field(False, description="Then go to the next step.")

    def run(self, play: Play) -> None:
        given = self.model_dump(exclude_unset=True, exclude={"type", "onward"})
        build = Build.model_validate(_overlaid(build_of(play).model_dump(), given))
        sketch = Sketch(play, build)
        if self.playbook:
            play.find({book.id: book for book in sketch.playbooks}, self.playbook, "playbook")
        if self.array is not None and self.array != sketch.array:
            raise Refusal("illegal_pick", f"{sketch.playbook.name} has no such Stat array.")
        for id, obstacles, noun in (
            (self.ability, sketch.abilities, "Ability"),
            (self.stunt, sketch.stunts, "Stunt"),
        ):
            if id and (reason := obstacles.get(id, f"{sketch.playbook.name} has no such {noun}.")):
                raise Refusal("illegal_feature", reason)
        if self.onward:
            steps = sketch.steps()
            here = steps.index(build.step) if build.step in steps else len(steps)
            build.step = steps[min(here + 1, len(steps) - 1)]
        _keep(play, build)


class SuggestBuild(SeatCommand):
    """Fill in what your half-made character lacks: on this `step`, in all the `rest`, or `anew`."""

    type: Literal["suggest_build"] = "suggest_build"
    what: Literal["step", "rest", "anew"] = "rest"

    def run(self, play: Play) -> None:
        # Not the table's dice: this is no roll, and it must not show up as one.
        chance = Random(f"{play.actor.seat} {play.move}")
        build = build_of(play)
        if self.what == "anew":
            build = Build(remakes=build.remakes)
        if self.what != "step":
            suggest_choices(play, build, chance)
            build.step = "review"
        suggest_words(play, build, chance)
        _keep(play, build)


class DiscardBuild(SeatCommand):
    """Throw away your half-made character."""

    type: Literal["discard_build"] = "discard_build"

    def check(self, sight: Sight) -> None:
        if build_of(sight) == Build():
            raise Refusal("no_build", "You are not making a character.")

    def run(self, play: Play) -> None:
        del play.state.aside.campaign.builds[play.actor.seat]


class StartRemake(CharacterCommand):
    """Open the builder to remake a character. The advance is spent only on finishing."""

    type: Literal["start_remake"] = "start_remake"

    def check(self, sight: Sight) -> None:
        require_remake(sight, sight.state.characters[self.character])

    def run(self, play: Play) -> None:
        if build_of(play).remakes != self.character:
            _keep(play, Build(remakes=self.character))


class FinishBuild(SeatCommand):
    """Bring your half-made character into the story."""

    type: Literal["finish_build"] = "finish_build"

    def check(self, sight: Sight) -> None:
        sketch = Sketch(sight, build_of(sight))
        sketch.choices()
        if sketch.remade:
            require_remake(sight, sketch.remade)

    def run(self, play: Play) -> None:
        sketch = Sketch(play, build_of(play))
        if made := sketch.remade:
            remake(play, made, sketch.choices())
        else:
            made = make_character(play, sketch.choices())
            join_the_map(play, made)
        done = {"became": made.id, "playbook": sketch.playbook.id}
        _keep(play, sketch.build.model_copy(update=done))
