"""Questions that outlive their scene, their adventure, someone in them, or their point."""

from collections.abc import Callable
from functools import partial

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.harm.brink import Brink
from hearthtable.games.shards.harm.death_box import DeathBoxOffer
from hearthtable.games.shards.harm.hits import Hit
from hearthtable.games.shards.harm.surges import Breather
from hearthtable.games.shards.harm.threat import FoeAnswers, ThreatRoll
from hearthtable.games.shards.moves.move import FollowUp
from hearthtable.games.shards.moves.open_roll import OpenRoll
from hearthtable.games.shards.sessions.session import SessionDie
from hearthtable.games.shards.sheet.repertoire import rule_of
from hearthtable.kernel.events import listed
from hearthtable.kernel.prompts import Prompt, drop_prompts
from hearthtable.kernel.recall import recalled


def _settlement(sight: Sight, prompt: Prompt) -> str | None:
    """What the end of its scene does with a question, unless the question outlasts that."""
    person = sight.state.person
    match prompt:
        case OpenRoll():
            move = rule_of(sight, prompt.rolled).short_name
            blow = ", which lets the foe strike back" if prompt.draws_a_blow(sight) else ""
            return f"{person(prompt.to).name}’s open roll ({move}) is accepted as it stands{blow}."
        case FoeAnswers():
            return f"{person(prompt.target).name} takes the blow that is on its way."
        case ThreatRoll():
            names = listed(target.name for target in prompt.targets(sight))
            takes = "take" if len(prompt.targets(sight)) > 1 else "takes"
            return f"{names} {takes} the blow that is on its way."
        case Brink():
            return f"{person(prompt.npc).name} takes the open hit, and rallies if it must and can."
        case Hit():
            return f"{person(prompt.who).name} takes the open hit as damage."
    return None


def scene_settlements(sight: Sight) -> list[str]:
    return [warning for p in sight.state.prompts.values() if (warning := _settlement(sight, p))]


def settle_scene(play: Play) -> None:
    """Play out each open roll and blow, with whatever blows follow from it."""
    while prompt := next((p for p in play.state.prompts.values() if _settlement(play, p)), None):
        _play_out(play, prompt)
        # The next roll may be aimed at someone whom this one has felled.
        play.game.settle(play)


def _play_out(play: Play, prompt: Prompt) -> None:
    # The questions that follow belong to the prompt's own undo group.
    outer, play.undo_group = play.undo_group, prompt.move
    del play.state.prompts[prompt.id]
    prompt.skip(play)
    play.undo_group = outer


def _ends_with_adventure(prompt: Prompt) -> bool:
    return isinstance(prompt, FollowUp) and prompt.ends_with_adventure


@recalled
def adventure_settlements(sight: Sight) -> list[str]:
    open = (p for p in sight.state.prompts.values() if _ends_with_adventure(p))
    return [f"This is dropped unanswered: {prompt.title(sight)}" for prompt in open]


def settle_adventure(play: Play) -> None:
    _drop(play, _ends_with_adventure)


def _drop(play: Play, unwanted: Callable[[Prompt], bool]) -> None:
    for prompt in filter(unwanted, play.state.prompts.values()):
        if prompt.to:
            what = "roll" if isinstance(prompt, OpenRoll) else "question"
            play.say("{}’s open {} is dropped.", play.state.characters[prompt.to], what)
    drop_prompts(play, unwanted)


def _has_lost_someone(sight: Sight, prompt: Prompt) -> bool:
    person, characters = sight.state.person, sight.state.characters
    match prompt:
        case OpenRoll() | Breather() | DeathBoxOffer():
            return not person(prompt.to).taking_part
        case FollowUp():
            return prompt.has_lost_someone(sight)
        case FoeAnswers() if prompt.target in characters:
            return not characters[prompt.target].in_play
        case ThreatRoll():
            return not prompt.targets(sight)
    return prompt.to is not None and not characters[prompt.to].in_play


def _needs_no_answer(sight: Sight, prompt: Prompt) -> bool:
    match prompt:
        case Hit() | Brink():
            return not prompt.must_wait(sight)
        case SessionDie():
            return not sight.state.characters[prompt.to].taking_part
    return False


def settle_questions(play: Play) -> None:
    """Nobody is held up by one who has left, or by a hit that leaves nothing to choose."""
    _drop(play, partial(_has_lost_someone, play))
    while moot := next((p for p in play.state.prompts.values() if _needs_no_answer(play, p)), None):
        _play_out(play, moot)
