"""Plot Points and Doom, spent or awarded outside a roll."""

from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.content.words import in_sentences
from hearthtable.games.shards.harm.damage import heal
from hearthtable.games.shards.harm.surges import roll_surge, surge_hint
from hearthtable.games.shards.sheet.aspects import add_aspect, find_aspect, is_public
from hearthtable.games.shards.sheet.circumstances import allies_of, require_able
from hearthtable.games.shards.sheet.limits import require_room
from hearthtable.games.shards.sheet.npcs import make_npc
from hearthtable.games.shards.sheet.people import Character
from hearthtable.games.shards.sheet.records import STORY, FreeInvoke
from hearthtable.games.shards.story.invoking import (
    aspect_choices,
    free_invoke_hint,
    invokable,
    invoke,
    spendable,
)
from hearthtable.games.shards.story.plot_points import gain_plot_points, require_doom, spend_doom
from hearthtable.games.shards.story.reveals import say_of_aspect
from hearthtable.kernel.commands import CharacterCommand, Command, Rolling
from hearthtable.kernel.documents.model import NAME_LIMIT, Id, ShortText
from hearthtable.kernel.offers import Blank, Offer, offered, one_of
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.stage.scenes import enter


def _require_plot_point(character: Character) -> None:
    if not character.plot_points:
        raise Refusal("no_plot_points", f"{character.name} has no Plot Point.")


class BuySurge(CharacterCommand, Rolling):
    """Roll a Healing Surge through an Aspect, for a Plot Point or with a `free` invoke."""

    type: Literal["buy_surge"] = "buy_surge"
    aspect: Id
    free: bool = False

    def check(self, sight: Sight) -> None:
        character = sight.state.characters[self.character]
        character.require_taking_part()
        if not rulings_of(sight).fallen_buy_surges:
            require_able(sight, character)
        if not character.damage:
            raise Refusal("no_damage", f"{character.name} has no damage to heal.")
        if not self.free:
            _require_plot_point(character)

    def run(self, play: Play) -> None:
        character = play.state.characters[self.character]
        invoke(play, character, find_aspect(play, self.aspect), "a Healing Surge", free=self.free)
        spared = rulings_of(play).bought_surge_is_free
        heal(play, character, roll_surge(play, character, free=spared))


class BuyAspect(CharacterCommand):
    """Spend a Plot Point through an Aspect to make a new one, with a free invoke for an ally."""

    type: Literal["buy_aspect"] = "buy_aspect"
    aspect: Id
    text: ShortText
    ally: Id | None = Field(None, description="Needed unless there is no other player character.")

    def check(self, sight: Sight) -> None:
        require_able(sight, sight.state.characters[self.character])
        _require_plot_point(sight.state.characters[self.character])

    def run(self, play: Play) -> None:
        character = play.state.characters[self.character]
        allies = {ally.id: ally for ally in allies_of(play, character)}
        invoke(play, character, find_aspect(play, self.aspect), "a new Aspect", free=False)
        scene = play.state.scene if rulings_of(play).bought_aspects_end_with_scene else None
        made = add_aspect(play, scene.id if scene else STORY, self.text)
        say_of_aspect(play, made, "A new Aspect")
        if allies or self.ally:
            if self.ally not in allies:
                raise Refusal("pick_ally", "Give its free invoke to another player character.")
            made.invokes.append(FreeInvoke(character=self.ally))
            play.say("{} has a free invoke of it.", allies[self.ally])


class AwardPlotPoint(Command):
    """Give a Plot Point to a character whose Aspect has brought them serious trouble."""

    type: Literal["award_plot_point"] = "award_plot_point"
    character: Id
    aspect: Id | None = None

    def check(self, sight: Sight) -> None:
        character = sight.find(sight.state.characters, self.character, "character")
        character.require_taking_part()
        require_room(character, character.plot_points + 1, "Plot Points")
        require_doom(sight, rulings_of(sight).trouble_costs_doom)

    def run(self, play: Play) -> None:
        aspect = find_aspect(play, self.aspect) if self.aspect else None
        source = f"“{aspect.text}”" if aspect and is_public(play, aspect) else "an Aspect"
        character = play.state.characters[self.character]
        if cost := rulings_of(play).trouble_costs_doom:
            spend_doom(play, cost, "trouble")
        gained = gain_plot_points(play, character, 1, f"trouble from {source}")
        gained.narrate("{} is compelled by {}, and gains a Plot Point.", character, source)


class Interrupt(Command):
    """Spend Doom to cut in. `text` is a harmless move or an Aspect, or names a Minor NPC."""

    type: Literal["interrupt"] = "interrupt"
    what: Literal["aspect", "npc", "move"]
    text: ShortText

    def check(self, sight: Sight) -> None:
        require_doom(sight, content_of(sight.state).numbers.interrupt_doom)

    def run(self, play: Play) -> None:
        spend_doom(play, content_of(play.state).numbers.interrupt_doom, "an interruption")
        scene = play.state.scene
        if self.what == "aspect":
            aspect = add_aspect(play, scene.id if scene else STORY, self.text, gm_written=True)
            say_of_aspect(play, aspect, "A new Aspect")
        elif self.what == "npc":
            if len(self.text) > NAME_LIMIT:
                raise Refusal("too_long", f"A name has at most {NAME_LIMIT} characters.")
            npc = make_npc(play, self.text)
            play.say("{} bursts in.", npc, kind="story")
            enter(play, npc)
        else:
            play.say("The Demon Lord makes a move: {}", self.text, kind="story").retell(
                "{}", self.text
            )


def spend_offers(sight: Sight, character: Character) -> list[Offer]:
    id = character.id
    hint = surge_hint(sight, character, free=rulings_of(sight).bought_surge_is_free)
    named = spendable(sight, character) if character.plot_points else []
    through = one_of("aspect", "Through which Aspect?", aspect_choices(named))
    free = one_of("aspect", "Which invoke?", aspect_choices(invokable(sight, character)))
    allies = sight.choices(allies_of(sight, character))
    gift = [one_of("ally", "Who gets its free invoke?", allies)] if allies else []
    return offered(
        sight.offer(
            "Free invoke: Healing Surge",
            BuySurge,
            free,
            hint=in_sentences(hint, free_invoke_hint(sight)),
            rolls=True,
            character=id,
            free=True,
        ),
        sight.offer(
            "Plot Point: Healing Surge", BuySurge, through, hint=hint, rolls=True, character=id
        ),
        sight.offer(
            "Plot Point: new Aspect",
            BuyAspect,
            Blank("text", "The new Aspect"),
            *gift,
            through,
            hint="With a free invoke for an ally",
            character=id,
        ),
    )
