"""What a character can do now."""

from hearthtable.games.shards.actions.abilities import action_offers
from hearthtable.games.shards.actions.relationships import demand_offer
from hearthtable.games.shards.actions.spends import spend_offers
from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.moves import MoveRule
from hearthtable.games.shards.content.words import MoveId, signed
from hearthtable.games.shards.dice.odds import odds_of
from hearthtable.games.shards.effects.jewels import PutAwayShard, TakeShards, UseShard
from hearthtable.games.shards.harm.conditions import (
    ClearCondition,
    condition_name,
    free_conditions,
)
from hearthtable.games.shards.harm.death_box import CheckDeathBox, death_box_blanks, death_box_terms
from hearthtable.games.shards.moves.basic import MOVES, move_of
from hearthtable.games.shards.moves.drafts import DraftRoll, mended
from hearthtable.games.shards.moves.plan import Plan, plan_roll
from hearthtable.games.shards.moves.result import has_open_roll
from hearthtable.games.shards.sessions.session import session_die_switch
from hearthtable.games.shards.sheet.circumstances import allies_of, at_hand
from hearthtable.games.shards.sheet.people import Character
from hearthtable.games.shards.sheet.records import RollOptions
from hearthtable.games.shards.sheet.relationships import relationships_of
from hearthtable.games.shards.sheet.repertoire import bands_of, moves_of
from hearthtable.games.shards.views.vitals import own_characters
from hearthtable.kernel.dice.chance import percent
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import Blank, Choice, Offer, offered, one_of
from hearthtable.kernel.people.views import person_view
from hearthtable.kernel.recall import recalled
from hearthtable.kernel.stage.sessions import SetAbsent

_ROLL_OPEN = "A roll is open"
_NO_PROSPECT: Document = {"chance": "", "sway": None, "condition": ""}


def _why_not(sight: Sight, character: Character, move: MoveId, rolling: bool) -> str:
    if move_of(sight, move).needs_ally and not allies_of(sight, character):
        return "Needs an ally"
    return _ROLL_OPEN if rolling else "Not now"


def _sway(plan: Plan) -> Document | None:
    """What is added to the roll or taken from it, before the player chooses anything."""
    pool = plan.pool
    shifts = [
        *([signed(pool.modifier)] if pool.modifier else []),
        *(f"−d{die}" for die in pool.penalty),
        *(f"+d{die}" for die in pool.bonus),
    ]
    helped, hindered = pool.bonus or pool.modifier > 0, pool.penalty or pool.modifier < 0
    tone = "mixed" if helped and hindered else "good" if helped else "bad"
    return {"text": " ".join(shifts), "tone": tone} if shifts else None


@recalled
def _prospect(sight: Sight, character: Character, id: MoveId) -> Document:
    content = content_of(sight.state)
    plan = plan_roll(sight, character, id, mended(sight, character, id, RollOptions()))
    marked = (content.rules.conditions[condition] for condition in character.conditions)
    names = [condition.name for condition in marked if condition.move == id]
    return {
        "chance": percent(1 - odds_of(plan.pool, bands_of(sight, id)).miss),
        "sway": _sway(plan),
        "condition": f"{len(names)} Conditions" if len(names) > 1 else "".join(names),
    }


def _move(
    sight: Sight, character: Character, id: MoveId, move: MoveRule, rolling: bool
) -> Document:
    offer = (
        None
        if rolling
        else sight.offer(move.short_name, DraftRoll, character=character.id, move=id)
    )
    why_not = "" if offer else _why_not(sight, character, id, rolling)
    # Also during a roll, so that it is still recalled when the roll closes.
    prospect = _prospect(sight, character, id) if why_not in ("", _ROLL_OPEN) else _NO_PROSPECT
    return {
        "id": id,
        "name": move.name,
        "short": move.short_name,
        "trigger": move.trigger,
        "one_off": id in sight.state.one_offs,
        "stat": content_of(sight.state).stat_name(move.stat) if move.stat else "Any Stat",
        "why_not": why_not,
        "die": character.stats[move.stat] if move.stat else max(character.stats.values()),
        **(prospect if offer else _NO_PROSPECT),
        "offer": offer,
    }


def death_box_offer(sight: Sight, character: Character) -> Offer | None:
    return sight.offer(
        "Check a death box",
        CheckDeathBox,
        *death_box_blanks(sight, character),
        confirm=death_box_terms(sight, character),
        style="danger",
        character=character.id,
        box=character.death_boxes_checked + 1,
    )


def _shard_offers(sight: Sight, character: Character) -> list[Offer]:
    id = character.id
    free = (Choice(c, condition_name(sight, c)) for c in free_conditions(sight, character))
    lock = one_of("condition", "Condition to lock", free)
    fallen = [*at_hand(sight), *(c for c in sight.state.characters.values() if c.fate == "dead")]
    return offered(
        *(
            sight.offer(
                f"Take {holder.name}’s shards",
                TakeShards,
                # Robbing a friend who is down is allowed, and not the obvious thing to do.
                style="plain" if holder.fate == "alive" else "primary",
                character=id,
                holder=holder.id,
            )
            for holder in fallen
            if holder.shards
        ),
        sight.offer(
            "Use a Jewel Shard",
            UseShard,
            lock,
            hint="Your Action die steps up. The locked Condition cannot cancel a hit meanwhile.",
            character=id,
        ),
        *(
            sight.offer(
                "Put a shard away",
                PutAwayShard,
                hint=f"Unlocks {condition_name(sight, locked)}",
                character=id,
                condition=locked,
            )
            for locked in character.locks
        ),
    )


@recalled
def _actions(sight: Sight, character: Character) -> list[Offer]:
    id, rules = character.id, content_of(sight.state).rules
    how = Blank("text", "What did you do?", required=False)
    clears = (
        sight.offer(
            f"Clear {rules.conditions[marked].name}",
            ClearCondition,
            how,
            hint=rules.conditions[marked].clear,
            character=id,
            condition=marked,
        )
        for marked in character.conditions
    )
    tied = {relationship.other(id) for relationship in relationships_of(sight, id)}
    tied_allies = (ally for ally in allies_of(sight, character) if ally.id in tied)
    return offered(
        sight.offer("I’m back", SetAbsent, style="primary", character=id, absent=False),
        death_box_offer(sight, character) if character.down else None,
        *action_offers(sight, character),
        *(offer for move in MOVES.values() for offer in move.offers(sight, character)),
        *_shard_offers(sight, character),
        *spend_offers(sight, character),
        *clears,
        *(demand_offer(sight, character, ally) for ally in tied_allies),
    )


def playable(sight: Sight, character: Character) -> Document:
    moves, rolling = moves_of(sight, character), has_open_roll(sight, character)
    return {
        **person_view(character),
        "down": character.down,
        "moves": [_move(sight, character, id, move, rolling) for id, move in moves.items()],
        "session_die": None if sight.state.in_session else session_die_switch(sight, character),
        "actions": _actions(sight, character),
    }


def moves_section(sight: Sight) -> Document:
    """The moves of the viewer's own characters."""
    content = content_of(sight.state)
    return {
        "characters": [playable(sight, character) for character in own_characters(sight)],
        "thresholds": {"partial": content.numbers.partial, "full": content.numbers.full},
        # Some move needs other totals than those.
        "own_bands": any(move.has_own_bands for move in content.own.moves.values()),
    }
