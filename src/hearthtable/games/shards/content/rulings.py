"""The rulings that a table can read another way. A switch's title is that other reading."""

from typing import Any

from pydantic import Field

from hearthtable.games.shards.content.effects import ContentModel
from hearthtable.games.shards.content.words import MOST_CONDITIONS, Stat, Until


class _Topic:
    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, title: str, help: str, ours: Any = False, **bounds: Any) -> Any:
        """`ours` is what we chose."""
        about: dict[str, Any] = {"topic": self.name}
        return Field(ours, title=title, description=help, json_schema_extra=about, **bounds)


_dice = _Topic("Dice")
_hits = _Topic("Hits")
_healing = _Topic("Damage, healing and death")
_shards = _Topic("Conditions and shards")
_moves = _Topic("Moves")
_points = _Topic("Plot Points, Doom and Aspects")
_ties = _Topic("Relationships and the map")
_foes = _Topic("NPCs and fights")
_growth = _Topic("Adventure End and advancement")


class Rulings(ContentModel):
    """Where the draft was unclear, how this table reads it."""

    action_die_is_never_discarded: bool = _dice(
        "Discard Lowest never drops the Action die",
        "It then drops the lower of the Stat and the Power. Off, it drops the lowest of all three.",
    )
    extra_dice_do_not_stack: bool = _dice(
        "Only the largest bonus die and the largest penalty die count",
        "Off, those from different sources all count.",
    )
    discarded_dice_deal_nothing: bool = _dice(
        "A discarded die deals no damage",
        "Off, a discarded Stat die may deal the damage, and a discarded Action die may strike "
        "true.",
    )
    overflow_deals_nothing: bool = _dice(
        "The extra dice from steps past d12 add to a roll, and not to its damage",
        "Off, they are part of the die that overflowed.",
    )

    armor_comes_first: bool = _hits(
        "Armor is taken off a hit before it meets the Barrier",
        "A Barrier then stops more, and lasts longer. Off, the Barrier meets the whole hit.",
    )
    equal_hit_pierces: bool = _hits(
        "A hit equal to the Barrier gets through", "Off, it is stopped."
    )
    divert_to_strangers: bool = _hits(
        "A hit can be diverted to someone with whom you have no Relationship",
        "One is then drawn, and tested. Off, you need one already.",
    )
    divert_any_blow: bool = _hits(
        "Any attack by an NPC can be diverted, the onslaught too",
        "Off, only a foe’s answer to your Strike can.",
    )
    divert_again: bool = _hits(
        "A hit that was diverted to you can be diverted again", "Off, it stays with you."
    )
    holy_ground_burns: int = _hits(
        "Damage that holy ground deals to a Demonic NPC",
        "It comes once a scene, and passes Barrier and Armor.",
        1,
        ge=0,
        le=25,
    )

    breather_surges: int = _healing(
        "Healing Surges that a breather allows",
        "Each player rolls them one at a time, and stops when they like.",
        1,
        ge=1,
        le=20,
    )
    rest_clears_conditions: bool = _healing(
        "A full rest clears Conditions", "Off, they have to be acted out."
    )
    rest_mends_barriers: bool = _healing(
        "A full rest restores Barriers", "Off, only Session Start does."
    )
    rest_skips_the_absent: bool = _healing(
        "A full rest does nothing for a character whose player is away",
        "Off, it restores them too.",
    )
    bought_surge_is_free: bool = _healing(
        "Healing through an Aspect uses up no Surge",
        "Off, it takes a Surge as well as the Plot Point or free invoke.",
    )
    breath_is_free: bool = _healing(
        "Catching your breath uses up no Surge", "Off, that choice of a full Strike takes one."
    )
    fallen_buy_surges: bool = _healing(
        "An incapacitated character can heal through an Aspect",
        "Off, they spend no Plot Point or free invoke at all.",
    )
    death_box_only_when_down: bool = _healing(
        "A death box can be checked only while incapacitated", "Off, it can be checked at any time."
    )
    kept_benefit_ends_with_scene: bool = _healing(
        "The damage benefit that a death box keeps ends with the scene",
        "Off, it lasts until Adventure End.",
    )
    only_last_box_stands: bool = _healing(
        "Only the last death box gives the playbook’s last stand",
        "An earlier one still heals. Off, every box gives all of it.",
    )
    mourning_keeps_aspects: bool = _healing(
        "Mourning adds its Aspect to those that the Relationship had",
        "Off, the new one takes their place.",
    )

    most_shards_in_use: int = _shards(
        "Shards that a character can use at once",
        "Each needs a Condition of its own to lock.",
        4,
        ge=1,
        le=MOST_CONDITIONS,
    )
    shards_put_away_freely: bool = _shards(
        "A shard can be put away at any time",
        "Off, one that has stepped a roll stays in use for the scene.",
    )
    most_npc_shard_steps: int = _shards(
        "Steps that its shards can add to an NPC’s Threat die",
        "Each shard adds one, up to this many.",
        99,
        ge=0,
        le=99,
    )
    shards_pay_no_rally: bool = _shards(
        "An NPC’s shards pay for no rallies",
        "They still lock its Conditions. Off, each pays for one rally a scene.",
    )

    missed_strike_is_safe: bool = _moves(
        "A foe does not strike back at a missed Strike",
        "The Demon Lord’s move is then all that follows. Off, you take its Threat damage too.",
    )
    felling_blow_is_unanswered: bool = _moves(
        "An NPC whom a Strike brings to its limit does not strike back",
        "That holds even if it rallies. Off, both blows land at once.",
    )
    answering_stat: Stat = _moves(
        "The Stat with which a struck player character answers",
        "Its die is the damage that they deal back.",
        "brash",
    )
    breath_needs_the_hit: bool = _moves(
        "Catching your breath heals nothing if you divert or cancel the hit",
        "Off, you heal either way.",
    )
    strike_cannot_be_turned: bool = _moves(
        "A Strike whose target falls first cannot be turned on another foe",
        "Off, it can, with the same dice.",
    )
    doom_spends_on_a_roll: int = _moves(
        "Times that Doom can go into one Threat roll",
        "Each is a reroll or a bonus, and is paid for by itself.",
        1,
        ge=1,
        le=10,
    )
    doom_for_minors: bool = _moves(
        "Doom can go into a Minor NPC’s Threat roll",
        "Off, their blows land without the Demon Lord being asked.",
    )
    insight_lasts: Until = _moves(
        "How long the step up for acting on answers lasts",
        "It comes from a success at Keep Your Ear To The Ground.",
        "adventure",
    )
    open_up_xp_for_roller: bool = _moves(
        "The XP of a full Open Up goes to whoever rolled it",
        "Off, it goes to the friend who opens up.",
    )
    open_up_uses_a_surge: bool = _moves(
        "Healing by opening up uses a Healing Surge",
        "With none left, it is not offered. Off, it uses none.",
    )
    open_up_heals_unstepped: bool = _moves(
        "Healing by opening up rolls the Action die with no steps",
        "Off, steps from shards and death boxes count.",
    )
    resist_lasts: Until = _moves(
        "How long the bonus die for resisting Open Up lasts",
        "It never stacks.",
        "rest",
    )
    resisting_strains_the_resister: bool = _moves(
        "Resisting Open Up costs the resister a String",
        "Off, the strain falls on the Strings of whoever rolled.",
    )
    kept_promise_gives_nothing: bool = _moves(
        "Keeping your word gives no String",
        "Breaking it still strains the Relationship. Off, keeping it strengthens that.",
    )
    demon_lord_settles_debts: bool = _moves(
        "Only the Demon Lord marks a debt kept or broken", "Off, the player who owes it can too."
    )
    demand_without_a_string: bool = _moves(
        "A demand can be made with no String, and tests the Relationship",
        "That needs one which is not tested yet. Off, a demand needs a String.",
    )

    session_doom_for_each: bool = _points(
        "Session Start gives its Doom for each character who is there",
        "Off, it is given once for the whole table.",
    )
    most_tiers_bought: int = _points(
        "Tiers that Aspects can raise a roll by",
        "A tier from an Ability or a Stunt counts toward it, and is never barred.",
        2,
        ge=1,
        le=2,
    )
    own_aspects_only: bool = _points(
        "A Plot Point is spent only through an Aspect of your own or of your Relationships",
        "Off, those of the scene, the story and other people do as well.",
    )
    stunts_feed_no_doom: bool = _points(
        "Plot Points spent on an Ability or a Stunt give no Doom", "Off, every point spent gives 1."
    )
    trouble_costs_doom: int = _points(
        "Doom that it costs to award a Plot Point for trouble",
        "With too little Doom, none can be awarded.",
        0,
        ge=0,
        le=10,
    )
    free_invokes_feed_doom: bool = _points(
        "A free invoke gives the Demon Lord 1 Doom", "Off, Doom does not rise."
    )
    bought_aspects_end_with_scene: bool = _points(
        "An Aspect that a Plot Point makes ends with the scene",
        "One made between scenes stays. Off, each stays until someone strikes it out.",
    )
    reroll_keeps_the_better: bool = _points(
        "After a reroll, the better of the two rolls stands", "Off, the new one does."
    )

    tests_do_not_stack: bool = _ties(
        "Several tested Relationships give only one penalty die",
        "Off, each one in the scene gives its own.",
    )
    last_string_tests: bool = _ties(
        "Spending your last String on someone tests the Relationship", "Off, spending is no strain."
    )
    mending_gives_no_string: bool = _ties(
        "Strengthening a tested Relationship only ends the test", "Off, it gives the String too."
    )
    npcs_make_no_demands: bool = _ties(
        "NPCs make no demands with their Strings",
        "Off, the Demon Lord spends them as a player would.",
    )
    map_steps_need_strangers: bool = _ties(
        "A step on the map must name someone to whom you have no line yet",
        "The Villain’s step is let off. Off, two steps can name one person.",
    )
    recurring_strings: int = _ties(
        "Strings that you get on an NPC whom you draw onto the map",
        "This is for those who return after an adventure.",
        0,
        ge=0,
        le=5,
    )

    minor_limit_times: int = _foes(
        "A Minor NPC’s damage limit, in times its Threat die",
        "At 1, a Minor NPC with a d8 can take 8.",
        1,
        ge=1,
        le=20,
    )
    rally_heals_half: bool = _foes(
        "A rally clears only half of an NPC’s damage", "Off, it clears all of it."
    )
    no_onslaught: bool = _foes(
        "There is no onslaught",
        "Foes then hit only in answer to a Strike, or when the Demon Lord has them attack.",
    )
    onslaught_rolls_for_each: bool = _foes(
        "The strongest foe rolls anew for each character in the onslaught",
        "Off, one roll hits them all.",
    )
    missed_foe_joins_onslaught: bool = _foes(
        "A foe whom a Strike missed still attacks in the onslaught",
        "Off, it counts as struck, and does not.",
    )
    actions_take_the_move: bool = _foes(
        "Using an Ability or a Stunt with no roll is your move of the round",
        "Off, it leaves you your move.",
    )
    demands_leave_the_move: bool = _foes(
        "Making a demand is not your move of the round", "Off, it is."
    )
    npcs_heal_with_the_scene: bool = _foes(
        "An NPC who is still standing loses all its damage when a scene ends",
        "Off, its damage stays until it rallies or is healed.",
    )
    skirmish_minors_each: int = _foes(
        "Minor NPCs in a Skirmish, for each character",
        "A foe that is already in a scene keeps its numbers.",
        1,
        ge=1,
        le=3,
    )
    fight_shards: int = _foes(
        "Shards of the Major NPC in a Fight",
        "Each steps up its Threat die, and pays for a rally.",
        1,
        ge=0,
        le=10,
    )
    showdown_shards: int = _foes(
        "Shards of the Major NPC in a Showdown, against a new party",
        "It has one more after five advances each, and another after ten.",
        2,
        ge=0,
        le=10,
    )
    finale_shards: int = _foes(
        "Shards of the Villain in a Finale",
        "Each steps up its Threat die, and pays for a rally.",
        4,
        ge=0,
        le=10,
    )
    beaten_incarnations_return: bool = _foes(
        "An Incarnation that flees or is captured gives its Power back", "Off, only its death does."
    )

    adventure_end_heals: bool = _growth(
        "Adventure End heals every character’s damage", "Off, a wound stays until it is healed."
    )
    adventure_end_mends: bool = _growth(
        "Adventure End ends the test of every Relationship",
        "Off, a test lasts until someone strengthens the Relationship.",
    )
    demon_lord_answers_for_all: bool = _growth(
        "The Demon Lord’s answers at Adventure End stand for everyone",
        "Off, each player is asked, and can differ.",
    )
    absent_mark_no_xp: bool = _growth(
        "A character whose player is away marks no XP at Adventure End",
        "Off, they get the Demon Lord’s answers.",
    )
    spare_xp_is_lost: bool = _growth(
        "Taking an advance wipes out XP that falls short of another", "Off, it carries over."
    )
    advance_between_adventures: bool = _growth(
        "Advances are taken only between adventures", "Off, one can be taken at any time."
    )
    remaking_unchecks_boxes: bool = _growth(
        "A remade character starts with no death box checked",
        "Off, checked boxes come along, beside one unchecked box.",
    )
    advance_out_of_death: bool = _growth(
        "With the last death box checked, you can still retire, be remade or gain a box",
        "Off, no advance escapes it.",
    )
