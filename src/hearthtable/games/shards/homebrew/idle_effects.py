"""Effects and advances that could never apply to a character of their playbook.

They break nothing, so only a new load is refused for them: a campaign that has one still opens.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from hearthtable.games.shards.content import Content
from hearthtable.games.shards.content import effects as fx
from hearthtable.games.shards.content.moves import Aim
from hearthtable.games.shards.content.schema import (
    Feature,
    Gift,
    Playbook,
    Retag,
    StepPower,
    StepStat,
)
from hearthtable.games.shards.content.words import MOST, STATS
from hearthtable.games.shards.homebrew.mistakes import Findings, Mistake, quoted, suggestion, under
from hearthtable.games.shards.homebrew.playbook_checks import ON_ANYONE, ON_NPCS, placed
from hearthtable.games.shards.moves.basic import trades_blows
from hearthtable.games.shards.sheet.features import partner_key
from hearthtable.kernel.events import counted

_PC, _NPC = frozenset({"pc"}), frozenset({"npc"})
_ANYONE, _NOBODY = _PC | _NPC, frozenset[str]()
_TARGETS: dict[Aim, frozenset[str]] = {
    "nobody": _NOBODY,
    "ally": _PC,
    "npc": _NPC,
    "anyone": _ANYONE,
}
_OPPONENTS = {"partner": _PC, "incarnation": _NPC, "quarry": _NPC, "villain": _NPC}
_BESIDE_AN_ALLY = ("outdo", "ally_roll", "ally_hurt")

# The words that rest on something else in the playbook, and on what.
_RESTS_ON = {
    "partner": "partner",
    "partner_present": "partner",
    "demand": "partner",
    "lunar_night": "moon",
    "companion_present": "companion",
    "quarry": "quarry",
    "incarnation": "incarnation",
    "punish": "incarnation",
    "wounded": "track",
}
_LACKS = {
    "partner": "No partner is ever chosen. Add an effect that has the player choose one.",
    "moon": "No moon is ever chosen. Add an effect that has the player choose one.",
    "companion": "Nothing gives a companion. Add an effect with NPCs who follow the character.",
    "quarry": "Nothing names a quarry. Add an action that gives one.",
    "incarnation": "Nothing makes an Incarnation. Add an action that gives one.",
    "track": "The track has no band, so there is never a damage benefit.",
}


@dataclass(frozen=True)
class _Means:
    """The most that someone with a certain Ability, Stunt or death box can have to work with."""

    content: Content
    # The keys of `_LACKS` that the playbook provides.
    has: set[str]
    aspects: set[str]
    hold: int
    surges: int

    def need(self, word: str | None, *place: str) -> Findings:
        if (wanted := _RESTS_ON.get(word or "")) and wanted not in self.has:
            yield place, _LACKS[wanted]


def idle_mistakes(content: Content, book: Playbook) -> list[Mistake]:
    """`content` already has the playbook in it, and `playbook_mistakes` has found nothing."""
    return [Mistake(place, cause) for place, cause in _playbook(content, book)]


def idle_gains(content: Content, gain: fx.Gain, aim: Aim) -> Findings:
    """For a move's, whose roller may have any playbook's means, but for its hold."""
    aspects = {gain.aspect} if isinstance(gain, fx.GainInvokes) else set()
    return _gain(_Means(content, set(_LACKS), aspects, 0, MOST), gain, _TARGETS[aim])


def _playbook(content: Content, book: Playbook) -> Findings:
    for place, feature in placed(book):
        means = _means(content, book, feature)
        yield from under(place, _traits(content, feature))
        for number, effect in enumerate(feature.effects):
            yield from under((*place, "effects", number), _effect(means, effect))
    dying = _means(content, book, None)
    yield from under(("death_box",), _gains(dying, book.death_box.gains, _NOBODY))
    for number, gain in enumerate(book.death_box.gains):
        if gain.gain == "hold":
            yield ("death_box", "gains", number), "Hold belongs to an Ability or a Stunt."
    bonds = sorted(filter(None, map(partner_key, _with_lent(content, book.features()))))
    for number, step in enumerate(book.map_steps):
        place = ("map_steps", number, "bond")
        if step.bond and step.bond not in bonds:
            hint = suggestion(step.bond, dict.fromkeys(bonds))
            yield place, f"No partner is chosen under {quoted(step.bond)}. {hint}"
        elif step.bond and step.to not in ("pc", "anyone"):
            yield place, "A partner is a player character, and the answer here never is."
    for key in ("advances", "late_advances"):
        for number, advance in enumerate(getattr(book, key)):
            for choice, gift in enumerate(advance.one_of):
                yield from under((key, number, "one_of", choice), _gift(book, gift))


def _with_lent(content: Content, features: Iterable[Feature]) -> Iterator[Feature]:
    for feature in features:
        yield feature
        for effect in feature.effects:
            if isinstance(effect, fx.GrantAbility):
                yield from (content.features[id] for id in effect.one_of)


def _gives(feature: Feature) -> set[str]:
    return {e.id for e in feature.effects if isinstance(e, fx.Trait | fx.GrantAspect)}


def _gains_of(effect: fx.Effect) -> tuple[fx.Gain, ...]:
    return getattr(effect, "gains", None) or ()


def _means(content: Content, book: Playbook, feature: Feature | None) -> _Means:
    """One Ability excludes the others. A trait that it needs brings whatever gives that trait."""
    abilities = [feature] if feature and feature in book.abilities else book.abilities
    needs = set(feature.needs if feature else ())
    required = [other for other in content.features.values() if needs and _gives(other) & needs]
    beside = list(_with_lent(content, (*book.given, *abilities, *book.stunts, *required)))
    effects = [effect for other in beside for effect in other.effects]
    own = {other.id for other in book.features()}
    provided = {
        "partner": any(partner_key(other) for other in beside if other.id in own),
        "moon": any(isinstance(e, fx.Choose) and e.what == "moon" for e in effects),
        "companion": any(isinstance(e, fx.GrantNpcs) and e.companion for e in effects),
        "track": bool(book.track),
    }
    gained = {gain.gain for effect in effects for gain in _gains_of(effect)}
    adjusts = (e.by for e in effects if isinstance(e, fx.Adjust) and e.number == "surges")
    return _Means(
        content,
        {word for word in provided if provided[word]} | gained & {"quarry", "incarnation"},
        {effect.id for effect in effects if isinstance(effect, fx.GrantAspect)},
        _most_hold(feature) if feature else 0,
        book.surges + sum(by for by in adjusts if by > 0),
    )


def _most_hold(feature: Feature) -> int:
    """An effect that costs hold can give more only once its own cost can be met."""
    rested = sum(e.hold for e in feature.effects if isinstance(e, fx.Downtime))
    most = rested
    for effect in sorted(feature.effects, key=_hold_cost):
        for gain in _gains_of(effect):
            if isinstance(gain, fx.GainHold) and _hold_cost(effect) <= most:
                most = max(most, (gain.up_to or MOST) + rested)
    return most


def _hold_cost(effect: fx.Effect) -> int:
    return (getattr(effect, "cost", None) or fx.Cost()).hold


def _traits(content: Content, feature: Feature) -> Findings:
    for number, trait in enumerate(feature.needs):
        givers = (other for other in content.features.values() if other.id != feature.id)
        if trait in feature.not_with:
            yield ("needs", number), "The same trait is ruled out too, so nobody could take this."
        elif not any(trait in _gives(other) for other in givers):
            yield ("needs", number), "Only this itself gives that trait, so nobody could take it."


def _targets(content: Content, when: fx.When, *, vouched: bool = False) -> frozenset[str]:
    """Whom such a roll can be aimed at. For one with no target, the player can say."""
    moves = content.rules.moves
    aims = (_TARGETS[moves[id].aim] for id in when.moves or moves)
    return _NOBODY.union(*(_ANYONE if vouched and aim != _PC else aim for aim in aims))


def _others(content: Content, effect: fx.Effect) -> frozenset[str]:
    """Who the other person in an effect's moment can be."""
    match effect:
        case fx.RollEffect():
            return _targets(content, effect.when, vouched=True)
        case _ if _is_beside_an_ally(effect):
            return _PC
        case fx.AfterRoll() | fx.Trigger(on="roll"):
            return _targets(content, effect.when)
    return _ANYONE


def _is_beside_an_ally(effect: fx.Effect) -> bool:
    match effect:
        case fx.AfterRoll() | fx.Guard():
            return effect.whose == "ally"
        case fx.Trigger():
            return effect.on in _BESIDE_AN_ALLY
    return isinstance(effect, fx.RollEffect) and effect.per == "ally"


def _effect(means: _Means, effect: fx.Effect) -> Findings:
    when, others = getattr(effect, "when", fx.When()), _others(means.content, effect)
    yield from under(("when",), _when(means, when, others))
    yield from means.need(getattr(effect, "during", None), "during")
    if cost := getattr(effect, "cost", None):
        yield from under(("cost",), _cost(means, cost))
    if when.during == "alone" and _is_beside_an_ally(effect):
        yield ("when", "during"), "This takes an ally in the scene, so it never comes when alone."
    match effect:
        case fx.RollEffect():
            yield from _damage(effect.change, when)
            if effect.per == "string" and not _targets(means.content, when):
                yield ("per",), "None of these moves has a target to have Strings on."
        case fx.AfterRoll() if set(when.tiers) == {"full"}:
            yield ("when", "tiers"), "Nothing is offered on a full success. Use a trigger."
        case fx.Trigger() if effect.on == when.unless:
            yield ("when", "unless"), "That always holds at this moment."
        case fx.Trigger():
            yield from means.need(effect.on, "on")
        case fx.Adjust(by=0):
            yield ("by",), "This changes nothing."
    yield from _gains(means, _gains_of(effect), others & _OPPONENTS.get(when.against or "", others))


def _when(means: _Means, when: fx.When, others: frozenset[str]) -> Findings:
    yield from means.need(when.during, "during")
    yield from means.need(when.against, "against")
    if when.during and when.during == when.unless:
        yield ("unless",), "The same thing must hold and must not hold."
    if when.against and not others & _OPPONENTS.get(when.against, _ANYONE):
        yield ("against",), f"The other person here is never {quoted(when.against)}."
    stats = {means.content.rules.moves[move].stat for move in when.moves}
    if when.moves and when.stats and stats.isdisjoint({None, *when.stats}):
        yield ("stats",), "None of these moves is rolled with one of these Stats."


def _damage(change: fx.Change, when: fx.When) -> Findings:
    if change.damage and when.moves and not any(map(trades_blows, when.moves)):
        yield ("change", "damage"), "Only a Strike deals damage, and it is not among the moves."


def _cost(means: _Means, cost: fx.Cost) -> Findings:
    if cost.hold > means.hold:
        yield ("hold",), f"This costs {cost.hold} hold, and there is never more than {means.hold}."
    if cost.surges > means.surges:
        yield ("surges",), f"The playbook gives at most {counted(means.surges, 'Healing Surge')}."
    if cost.lasting and not cost.condition:
        yield ("lasting",), "No Condition is marked. Make one part of the cost."
    if cost.strain:
        yield from means.need("partner", "strain")


def _gains(means: _Means, gains: tuple[fx.Gain, ...], others: frozenset[str]) -> Findings:
    for number, gain in enumerate(gains):
        yield from under(("gains", number), _gain(means, gain, others))


def _gain(means: _Means, gain: fx.Gain, others: frozenset[str]) -> Findings:
    yield from means.need(gain.who, "who")
    yield from means.need(gain.gain, "gain")
    takers = _NPC if gain.gain in ON_NPCS else _ANYONE if gain.gain in (*ON_ANYONE, "harm") else _PC
    if gain.who == "them" and not others & takers:
        yield ("who",), f"The other person here is never one who can gain {quoted(gain.gain)}."
    if gain.gain == "lose_hold" and not means.hold:
        yield ("gain",), "There is never any hold to lose here."
    if isinstance(gain, fx.GainInvokes) and gain.aspect not in means.aspects:
        yield ("aspect",), "Nobody with this has that Aspect. Give it, or make this need it."
    if isinstance(gain, fx.GainBoon):
        # Someone else brings their own playbook's means.
        theirs = means if gain.who == "self" else replace(means, has=set(_LACKS))
        yield from under(
            ("when",), _when(theirs, gain.when, _targets(means.content, gain.when, vouched=True))
        )
        yield from _damage(gain.change, gain.when)
        if gain.bars and gain.when.tiers:
            yield ("when", "tiers"), "The tier is not known before the roll."
        if gain.end_cost and gain.who == "self":
            yield from under(("end_cost",), _cost(means, gain.end_cost))


def _gift(book: Playbook, gift: Gift) -> Findings:
    lowest = min(getattr(array, stat) for array in book.arrays for stat in STATS)
    if isinstance(gift, StepStat) and gift.up_to <= lowest:
        yield ("up_to",), f"Every Stat starts at d{lowest} or higher."
    elif isinstance(gift, StepPower) and gift.up_to <= gift.at_least:
        yield ("up_to",), "This must be a higher die than the Power starts at."
    elif isinstance(gift, Retag) and gift.old == gift.new:
        yield ("new",), "This changes nothing."
