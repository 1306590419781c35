"""Mistakes in a playbook that has the right shape: what could never work, or never be chosen.

Imports are held to these too, so a new check that a stored playbook could fail belongs in `idle`.
"""

from collections import Counter
from collections.abc import Iterator

from hearthtable.games.shards.builder.grants import Picks, obstacle, wants
from hearthtable.games.shards.builder.outfit import blank_character
from hearthtable.games.shards.content import Content
from hearthtable.games.shards.content import effects as fx
from hearthtable.games.shards.content.schema import Feature, Playbook
from hearthtable.games.shards.homebrew.mistakes import (
    Findings,
    Mistake,
    Place,
    quoted,
    suggestion,
    under,
)
from hearthtable.games.shards.sheet.features import DEMON_BLOOD, DEMONIC, partner_key
from hearthtable.games.shards.sheet.people import MOST_ARMOR

# Of one kind in one Ability or Stunt. It keeps a pool small enough for instant odds.
MOST_OF_A_KIND = 5
MOST_STARTING_POWERS = 20
_ONLY_ONE = ("ability", "npcs", "powers")
_ROLLED = ("roll", "outdo", "ally_roll")
_WITH_THEM = (*_ROLLED, "hurt", "ally_hurt", "takedown", "strained", "strengthened")
ON_NPCS = ("weaken", "quarry")
ON_ANYONE = ("string", "damage", "healing", "strengthen")


def playbook_mistakes(content: Content, book: Playbook) -> list[Mistake]:
    """`content` already has the playbook in it."""
    findings = list(_playbook(content, book)) or list(_builder(content, book))
    return [Mistake(place, cause) for place, cause in findings]


def placed(book: Playbook) -> Iterator[tuple[Place, Feature]]:
    for list_name in ("given", "abilities", "stunts"):
        for number, feature in enumerate(getattr(book, list_name)):
            yield (list_name, number), feature


def named_moves(part: object, place: Place = ()) -> Iterator[tuple[Place, str]]:
    """Every move that a piece of content lists, however deep in it."""
    if isinstance(part, tuple):
        for number, item in enumerate(part):
            yield from named_moves(item, (*place, number))
    elif isinstance(part, fx.ContentModel):
        for key, value in vars(part).items():
            if key == "moves":
                yield from (((*place, key, number), id) for number, id in enumerate(value))
            elif value and not isinstance(value, str | int):
                yield from named_moves(value, (*place, key))


def unknown_moves(content: Content, part: fx.ContentModel) -> Findings:
    for place, id in named_moves(part):
        if id not in content.rules.moves:
            yield place, f"There is no move {quoted(id)}. {suggestion(id, content.rules.moves)}"


def _playbook(content: Content, book: Playbook) -> Findings:
    others = [other for other in content.playbooks.values() if other.id != book.id]
    owners = {feature.id: other.name for other in others for feature in other.features()}
    owners["death-box"] = "The death box"
    if any(other.name.casefold() == book.name.casefold() for other in others):
        yield ("name",), f"Another playbook, with another id, is called {quoted(book.name)}."
    yield from unknown_moves(content, book)
    for place, feature in placed(book):
        if feature.id in owners:
            yield (*place, "id"), f"{owners[feature.id]} already uses the id {quoted(feature.id)}."
        yield from under(place, _feature(content, feature))
    yield from under(("death_box",), _gains(content, book.death_box.gains, them=False))


def _traits(content: Content, *kinds: type[fx.Trait | fx.GrantAspect]) -> list[str]:
    effects = (effect for feature in content.features.values() for effect in feature.effects)
    return sorted({effect.id for effect in effects if isinstance(effect, kinds)})


def _trait(content: Content, place: Place, trait: str) -> Findings:
    known = sorted({DEMON_BLOOD, DEMONIC, *_traits(content, fx.Trait, fx.GrantAspect)})
    if trait not in known:
        yield place, f"Nothing gives the trait {quoted(trait)}. {suggestion(trait, known)}"


def _feature(content: Content, feature: Feature) -> Findings:
    for key in ("needs", "not_with"):
        for number, trait in enumerate(getattr(feature, key)):
            yield from _trait(content, (key, number), trait)
    gains = [gain for effect in feature.effects for gain in getattr(effect, "gains", None) or ()]
    downtime = any(isinstance(e, fx.Downtime) and e.hold for e in feature.effects)
    holds = downtime or any(gain.gain == "hold" for gain in gains)
    seen: Counter[str] = Counter()
    for number, effect in enumerate(feature.effects):
        place, kind = ("effects", number), effect.effect
        seen[kind] += 1
        if seen[kind] == (most := 1 if kind in _ONLY_ONE else MOST_OF_A_KIND) + 1:
            yield (
                place,
                f"An Ability or Stunt can have at most {most} of the effect {quoted(kind)}.",
            )
        if (cost := getattr(effect, "cost", None)) and cost.hold and not holds:
            yield (
                (*place, "cost"),
                "This costs hold, and nothing in this Ability or Stunt gives any.",
            )
        picks = isinstance(effect, fx.Choose) and effect.what == "partner"
        if picks and (getattr(effect, "bond", None) or feature.id) != partner_key(feature):
            yield place, "An Ability or Stunt can have only one partner."
        yield from under(place, _grant(content, feature, effect))
        yield from under(place, _in_play(content, effect))


def _grant(content: Content, feature: Feature, effect: fx.Effect) -> Findings:
    if isinstance(effect, fx.GrantAbility):
        books = content.playbooks.values()
        abilities = {a.id: a for book in books for a in (*book.given, *book.abilities)}
        for number, id in enumerate(effect.one_of):
            if id not in abilities:
                hint = suggestion(id, abilities)
                yield ("one_of", number), f"No Ability has the id {quoted(id)}. {hint}"
            elif any(isinstance(e, fx.GrantAbility) for e in abilities[id].effects):
                cause = f"{abilities[id].name} itself gives an Ability, so nothing can give it."
                yield ("one_of", number), cause
    elif isinstance(effect, fx.GrantPowers):
        if effect.or_step_with:
            yield from _trait(content, ("or_step_with",), effect.or_step_with)
        if sum(grant.count for grant in effect.powers) > MOST_STARTING_POWERS:
            yield ("powers",), f"That is more than {MOST_STARTING_POWERS} Powers."
    elif effect.effect == "armor" and effect.value > MOST_ARMOR:
        yield ("value",), f"Armor is at most {MOST_ARMOR}."


def _in_play(content: Content, effect: fx.Effect) -> Findings:
    them = isinstance(effect, fx.AfterRoll | fx.Guard)
    if isinstance(effect, fx.RollEffect):
        yield from _change(effect.change, effect.when)
        if effect.per and not (effect.change.modifier or effect.change.damage):
            yield ("per",), "Only a modifier or damage can be counted, and the change has neither."
    elif isinstance(effect, fx.Trigger):
        them = effect.on in _WITH_THEM
        yield from _when(effect.when, rolled=effect.on in _ROLLED, them=them)
        if effect.when.declared:
            yield ("when", "declared"), "A trigger asks nothing. Use an action or a roll effect."
    elif isinstance(effect, fx.AfterRoll):
        if not (effect.reroll or effect.tier_up or effect.modifier):
            yield (), "This does nothing. Have it reroll, raise the tier or add a number."
    elif isinstance(effect, fx.Guard):
        yield from _when(effect.when, rolled=False, them=True)
        if not (effect.reduce or effect.cancel or effect.intercept):
            yield (), "This does nothing. Have it reduce, cancel or intercept the hit."
        if effect.intercept and effect.whose == "own":
            yield ("intercept",), "Only an ally’s hit can be taken in their place."
    yield from _gains(content, getattr(effect, "gains", None) or (), them=them)


def _when(when: fx.When, *, rolled: bool, them: bool) -> Findings:
    for key in ("moves", "stats", "tiers", "power"):
        if getattr(when, key) and not rolled:
            yield ("when", key), "This is about a roll, and there is none at that moment."
    if when.against and not them:
        yield ("when", "against"), "There is nobody else at that moment."


def _change(change: fx.Change, when: fx.When) -> Findings:
    if change == fx.Change():
        yield ("change",), "This changes nothing."
    if when.tiers:
        yield ("when", "tiers"), "The tier is not known before the roll."


def _gains(content: Content, gains: tuple[fx.Gain, ...], *, them: bool) -> Findings:
    for number, gain in enumerate(gains):
        yield from under(("gains", number), gain_findings(content, gain, them=them))


def gain_findings(content: Content, gain: fx.Gain, *, them: bool) -> Findings:
    if gain.who == "them" and not them:
        yield ("who",), "There is no “them” here, as nobody else is part of the moment."
    if gain.gain in ON_NPCS and gain.who not in ("foe", "them"):
        yield ("who",), "This is for an NPC: a foe, or the other person in the moment."
    if gain.who == "foe" and gain.gain not in (*ON_NPCS, *ON_ANYONE, "harm"):
        yield ("who",), f"An NPC cannot gain {quoted(gain.gain)}."
    if gain.gain in ("string", "strengthen") and gain.who in ("self", "company"):
        yield ("who",), "This takes someone else, such as an ally."
    if isinstance(gain, fx.GainBoon) and not gain.bars:
        yield from _change(gain.change, gain.when)
    if isinstance(gain, fx.GainInvokes):
        known = _traits(content, fx.GrantAspect)
        if gain.aspect not in known:
            hint = suggestion(gain.aspect, known)
            yield ("aspect",), f"No aspect effect has the id {quoted(gain.aspect)}. {hint}"


def _builder(content: Content, book: Playbook) -> Findings:
    """Every Ability must lead to a whole character."""
    model, powers = blank_character("c", "", book), 0
    for number, given in enumerate(book.given):
        if reason := obstacle(content, model, given):
            yield ("given", number), f"Nobody could be made with this playbook. {reason}"
        wanted = wants(content, model, given, Picks())
        model.abilities += [f.id for f in (given, wanted.ability) if f]
        powers += len(wanted.powers)
    if powers > MOST_STARTING_POWERS // 2:
        yield ("given",), f"Together these give more than {MOST_STARTING_POWERS // 2} Powers."
    start = model.abilities
    for number, ability in enumerate(book.abilities):
        model.abilities = start
        if reason := obstacle(content, model, ability):
            yield ("abilities", number), f"Nobody could choose this. {reason}"
            continue
        for lent in wants(content, model, ability, Picks()).abilities or [ability]:
            model.abilities = [*start, ability.id, lent.id]
            if all(obstacle(content, model, stunt) for stunt in book.stunts):
                yield ("abilities", number), "Whoever chose this could take none of the Stunts."
                break
