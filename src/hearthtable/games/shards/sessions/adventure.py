"""Adventure End with its questions, and the time between adventures."""

from typing import Annotated, Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import content_of, rulings_of
from hearthtable.games.shards.content.effects import Downtime
from hearthtable.games.shards.content.words import Key
from hearthtable.games.shards.harm.damage import set_damage
from hearthtable.games.shards.harm.mourning import die
from hearthtable.games.shards.harm.rallies import drop_cleared_conditions
from hearthtable.games.shards.map.recurring import RecurringLine, close_recurring, open_recurring
from hearthtable.games.shards.sessions.loose_ends import adventure_settlements, settle_adventure
from hearthtable.games.shards.sheet.features import OwnedEffect, effects_of
from hearthtable.games.shards.sheet.lapses import lapse, loss_warnings, losses, refresh
from hearthtable.games.shards.sheet.limits import capped
from hearthtable.games.shards.sheet.people import Character
from hearthtable.games.shards.sheet.xp import mark_xp
from hearthtable.games.shards.story.strings import end_test
from hearthtable.kernel.commands import CharacterCommand, Command
from hearthtable.kernel.documents.copies import those_that
from hearthtable.kernel.documents.model import Document, Id
from hearthtable.kernel.events import counted
from hearthtable.kernel.offers import Blank, Choice, any_of
from hearthtable.kernel.prompts import Option, Prompt, drop_prompts
from hearthtable.kernel.recall import recalled
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.stage.scenes import EndScene
from hearthtable.kernel.stage.sessions import EndSession

Yeses = Annotated[list[Annotated[int, Field(ge=0, le=99)]], Field(max_length=100)]


def questions_blank(sight: Sight, label: str, yes: list[int]) -> Blank:
    questions = content_of(sight.state).rules.adventure_questions
    return any_of("yes", label, (Choice(n, text) for n, text in enumerate(questions)), yes)


class AdventureQuestions(Prompt):
    kind: Literal["adventure_questions"] = "adventure_questions"
    character: Id
    # The Demon Lord's answers, which the player starts from.
    yes: Yeses

    stands_alone = True

    def involves(self) -> set[str]:
        return {self.character}

    def title(self, sight: Sight) -> str:
        return f"The adventure is over. How was it for {sight.state.person(self.character).name}?"

    def options(self, sight: Sight) -> list[Option]:
        blank = questions_blank(sight, "Each yes marks 1 XP", self.yes)
        return [Option("mark", "Mark XP", self._answer, blanks=[blank], style="primary")]

    def _answer(self, play: Play, values: Document) -> None:
        character = play.state.characters[self.character]
        if not values["yes"]:
            play.say("{} marks no XP for the adventure.", character)
        mark_xp(play, character, len(values["yes"]))

    def skip(self, play: Play) -> None:
        away = play.state.characters[self.character].absent
        self._answer(play, {"yes": [] if away and rulings_of(play).absent_mark_no_xp else self.yes})


def adventure_ending(sight: Sight) -> list[str]:
    """What ending the adventure would take away now, with its scene and its session."""
    state = sight.state
    running = {"scene": state.scene, "session": state.in_session, "night": state.night}
    warnings = [
        *(f"The {name} ends." for name, on in running.items() if on),
        *sight.game.scene_ending(sight),
        *sight.game.session_ending(sight),
        *adventure_settlements(sight),
        *_lost_with_adventure(sight),
    ]
    return list(dict.fromkeys(warnings))


@recalled
def _lost_with_adventure(sight: Sight) -> list[str]:
    warnings = []
    for character in (c for c in sight.state.characters.values() if c.in_play):
        if character.dying:
            warnings.append(f"{character.name} dies.")
        else:
            listed = {*losses(sight, character, "scene"), *losses(sight, character, "session")}
            rest = [name for name in losses(sight, character, "adventure") if name not in listed]
            warnings += loss_warnings(sight, character, rest)
    rulings = rulings_of(sight)
    if rulings.adventure_end_heals:
        warnings.append("Every character’s damage is healed.")
    if rulings.adventure_end_mends:
        warnings.append("No Relationship stays tested.")
    marked = (npc for npc in sight.state.npcs.values() if npc.conditions and npc.fate != "dead")
    return warnings + [f"{npc.name}’s Conditions clear." for npc in marked]


class EndAdventure(Command):
    """End the scene, the session and the adventure, and put its questions to each player."""

    type: Literal["end_adventure"] = "end_adventure"
    yes: Yeses = Field(default_factory=list, description="The questions to prefill, from 0.")

    def check(self, sight: Sight) -> None:
        if sight.state.progress.between_adventures or not sight.state.session:
            raise Refusal(
                "no_adventure", "No adventure is under way. Starting a session opens one."
            )

    def run(self, play: Play) -> None:
        state = play.state
        yes = questions_blank(play, "yes", []).read(self.yes)
        play.say("Adventure {} ends.", state.adventure, kind="adventure")
        # Listed before open hits are settled: only deaths that the Demon Lord confirmed happen.
        dying = [character for character in state.characters.values() if character.dying]
        if state.scene:
            play.do(EndScene())
        else:
            play.game.scene_ended(play)
        if state.in_session:
            play.do(EndSession())
        else:
            play.game.session_ended(play)
        for character in (c for c in dying if c.in_play):
            die(play, character)
        lapse_adventure(play)
        state.progress.between_adventures = True
        for character in state.characters.values():
            questions = AdventureQuestions(to=character.id, character=character.id, yes=yes)
            if character.taking_part and not rulings_of(play).demon_lord_answers_for_all:
                # Apart, so that one answer can be undone by itself.
                play.ask_apart(questions)
            elif character.in_play:
                questions.skip(play)
        open_recurring(play)


def begin_adventure(play: Play) -> None:
    progress = play.state.progress
    if progress.between_adventures or play.state.session == 1:
        for character in play.state.characters.values():
            refresh(character, "adventure")
    if progress.between_adventures:
        close_recurring(play)
        progress.between_adventures, progress.downtime = False, {}
        play.say("Adventure {} begins.", play.state.adventure, kind="adventure")


def downtimes(sight: Sight, character: Character) -> list[OwnedEffect[Downtime]]:
    """What the character can still do before the next adventure."""
    progress = sight.state.progress
    if not (progress.between_adventures and character.in_play):
        return []
    used = progress.downtime.get(character.id, [])
    owned = effects_of(content_of(sight.state), character, Downtime)
    return [downtime for downtime in owned if downtime.feature.id not in used]


def downtime_terms(effect: Downtime) -> str:
    less = counted(effect.plot_points_less, "Plot Point")
    return f"{less} less at the next Session Start, and hold {effect.hold} for the next adventure"


class TakeDowntime(CharacterCommand):
    """Use an Ability or Stunt that works between adventures, such as going home."""

    type: Literal["take_downtime"] = "take_downtime"
    feature: Key

    def _effect(self, sight: Sight) -> Downtime:
        for owned in downtimes(sight, sight.state.characters[self.character]):
            if owned.feature.id == self.feature:
                return owned.effect
        raise Refusal("no_downtime", "That takes its Stunt, and works once between adventures.")

    def check(self, sight: Sight) -> None:
        self._effect(sight)

    def run(self, play: Play) -> None:
        character, effect = play.state.characters[self.character], self._effect(play)
        play.state.progress.downtime.setdefault(character.id, []).append(self.feature)
        owed = character.plot_points_owed + effect.plot_points_less
        character.plot_points_owed = capped(play, character, owed, "Plot Points owed")
        if effect.hold:
            held = character.holds.get(self.feature, 0)
            character.holds[self.feature] = capped(play, character, held + effect.hold, "hold")
        play.say("{}, between adventures: {}. {}.", character, effect.label, downtime_terms(effect))


def pass_over_the_absent(play: Play) -> None:
    """Adventure End waits for nobody who is away."""
    prompts = play.state.prompts
    away = {c.id for c in those_that(play.state.characters, lambda c: c.absent)}
    for prompt in list(prompts.values()):
        if isinstance(prompt, AdventureQuestions) and prompt.to in away:
            prompts.pop(prompt.id).skip(play)
    drop_prompts(play, lambda p: isinstance(p, RecurringLine) and p.to in away)


def lapse_adventure(play: Play) -> None:
    """Everything that lapses at Adventure End, after which the next adventure has its number.

    End the scene and the session first. Provisional lines wait for the talk of recurring NPCs.
    """
    state, rulings = play.state, rulings_of(play)
    settle_adventure(play)
    for character in state.characters.values():
        lapse(play, character, "adventure")
        if rulings.adventure_end_heals and character.in_play:
            set_damage(play, character, 0)
    for tie in state.relationships.values():
        if rulings.adventure_end_mends and tie.tested:
            end_test(play, tie, *map(state.person, tie.strings))
    for npc in state.npcs.values():
        npc.conditions = []
    drop_cleared_conditions(play)
    state.night = None
    state.adventure += 1
