"""The roll that is being put together, with its toggles and odds."""

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.book.moves import outcome_lines
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.words import STATS, in_sentences, signed
from hearthtable.games.shards.dice.odds import odds_of
from hearthtable.games.shards.dice.pool import die_label
from hearthtable.games.shards.effects.costs import cost_blanks, cost_text
from hearthtable.games.shards.moves.basic import move_of
from hearthtable.games.shards.moves.drafts import CancelDraft, DraftRoll, mended, target_is_lost
from hearthtable.games.shards.moves.influences import Influence
from hearthtable.games.shards.moves.plan import Plan, plan_roll
from hearthtable.games.shards.moves.rolling import Roll
from hearthtable.games.shards.sheet.boons import change_text
from hearthtable.games.shards.sheet.circumstances import powerless, usable_powers
from hearthtable.games.shards.sheet.people import Character
from hearthtable.games.shards.sheet.records import Draft, RollOptions
from hearthtable.games.shards.sheet.repertoire import bands_of, rule_of
from hearthtable.games.shards.views.vitals import die_blank, own_characters
from hearthtable.kernel.dice.chance import percent
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import Blank, Choice, any_of, one_of
from hearthtable.kernel.people.views import person_view


def _toggle_hint(part: Influence) -> str:
    cost = cost_text(part.cost) if part.cost else ""
    return in_sentences(part.declared, change_text(part.change), cost)


def _choices(
    sight: Sight, character: Character, draft: Draft, options: RollOptions, plan: Plan
) -> list[Blank]:
    content, move, blanks = content_of(sight.state), move_of(sight, draft.move), []
    bands = bands_of(sight, draft.move)

    def chance(**change: object) -> str:
        pool = plan_roll(sight, character, draft.move, options.model_copy(update=change)).pool
        return percent(1 - odds_of(pool, bands).miss)

    aimed, target = sight.choices(move.targets(sight, character)), options.target
    if target_is_lost(sight, character, draft.move, draft.options.target):
        # It stays chosen and Roll is refused, so that nobody is aimed at unawares.
        target = draft.options.target
        aimed.insert(0, Choice(target, "Gone: pick another"))
    if aimed:
        nobody = [] if move.needs_ally else [Choice(None, "Someone else")]
        blanks.append(one_of("target", "Target", aimed + nobody, target))
    if move.rule(sight).stat is None:
        ways = move.approaches(content)
        dice = {stat: f"{content.stat_name(stat)} d{character.stats[stat]}" for stat in STATS}
        approaches = (Choice(s, ways[s], dice[s]) if ways else Choice(s, dice[s]) for s in STATS)
        blanks.append(one_of("stat", "Approach", approaches, plan.stat))
    if usable := usable_powers(sight, character):
        powers = (Choice(p.id, p.name, f"{chance(power=p.id)} · {p.summary()}") for p in usable)
        none = Choice(None, "No Power", chance(power=None))
        hint = f"with the chance of {bands.partial} or more"
        blanks.append(one_of("power", "Power", [none, *powers], options.power, hint))
    if plan.toggles:
        toggles = (Choice(part.id, part.name, _toggle_hint(part)) for part in plan.toggles)
        on = (part.id for part in plan.applied if part.toggle)
        blanks.append(any_of("using", "Also", toggles, on))
    costs = (part.cost for part in plan.applied if part.cost)
    return blanks + cost_blanks(
        sight, character, *costs, condition=options.condition, string=options.string
    )


def _one_offs(options: RollOptions) -> list[Blank]:
    return [
        Blank("modifier", "Modifier", "number", options.modifier, low=-20, high=20),
        Blank("action_steps", "Action steps", "number", options.action_steps, low=-5, high=5),
        Blank("stat_steps", "Stat steps", "number", options.stat_steps, low=-5, high=5),
        die_blank("bonus", "Bonus die", options.bonus, "None"),
        die_blank("penalty", "Penalty die", options.penalty, "None"),
    ]


def draft_section(sight: Sight) -> Document | None:
    state = sight.state
    draft = state.aside.drafts.get(sight.actor.seat)
    if draft is None or not sight.allows(DraftRoll(character=draft.character, move=draft.move)):
        return None
    character = state.characters[draft.character]
    options = mended(sight, character, draft.move, draft.options)
    plan, one_offs = plan_roll(sight, character, draft.move, options), _one_offs(options)
    power, pool, rule = plan.occasion.power, plan.pool, rule_of(sight, draft.move)
    bands = bands_of(sight, draft.move)
    aimed = options.target if options.target == draft.options.target else None
    names = {"stat": content_of(state).stat_name(plan.stat), "power": power.name if power else ""}
    return {
        "id": draft.id,
        "character": character.name,
        "one_of_several": sight.is_gm or len(own_characters(sight)) > 1,
        "roller": person_view(character),
        "target": person_view(state.person(aimed)) if aimed else None,
        "move": {"id": draft.move, "name": rule.name, "trigger": rule.trigger},
        # A one-off is in no rulebook, so its card tells what comes of it.
        "outcomes": outcome_lines(rule, bands) if draft.move in state.one_offs else [],
        "thresholds": {"partial": bands.partial, "full": bands.full},
        "dice": [
            {
                "sides": sides,
                "label": "Overflow" if over else names.get(role, die_label(role, over)),
                "subtracted": role == "penalty",
            }
            for role, sides, over in pool.dice()
        ],
        "modifier": signed(pool.modifier) if pool.modifier else "",
        "sources": [
            *([{"name": power.name, "text": power.summary()}] if power else []),
            *({"name": part.name, "text": change_text(part.change)} for part in plan.applied),
        ],
        "powerless": powerless(sight, character),
        "odds": odds_of(pool, bands).shares(),
        "one_offs": [blank.name for blank in one_offs],
        "roll": sight.offer(
            "Roll",
            Roll,
            *_choices(sight, character, draft, options, plan),
            *one_offs,
            style="primary",
            rolls=True,
            on_change={
                "type": "adjust_draft",
                "character": character.id,
                "move": draft.move,
                "draft": draft.id,
            },
            character=character.id,
            move=draft.move,
            draft=draft.id,
        ),
        "cancel": sight.offer("Cancel", CancelDraft),
    }
