"""The advancement page: both lists of one character, with only the legal choices."""

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.builder.advances import (
    TakeAdvance,
    advances_due,
    hindrance,
    late_list_is_open,
    powers_for,
    stats_for,
    stunts_for,
    times_left,
)
from hearthtable.games.shards.builder.new_character import StartRemake
from hearthtable.games.shards.builder.picks import stunt_offers
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.schema import (
    Advance,
    Gift,
    NewPower,
    Retag,
    StepPower,
    StepStat,
)
from hearthtable.games.shards.content.words import Die, Stat, Tag
from hearthtable.games.shards.dice.ladder import step_up
from hearthtable.games.shards.moves.plain_odds import plain_odds, success
from hearthtable.games.shards.sheet.people import Character, Power
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.events import counted
from hearthtable.kernel.offers import Blank, Choice, Offer, offered, one_of
from hearthtable.kernel.people.views import person_view

_ORIGINS = (Choice("innate", "Innate"), Choice("artifact", "An artifact"))


def _success(sight: Sight, stat: Die, power: Die | None = None, tag: Tag | None = None) -> str:
    return success(plain_odds(content_of(sight.state), sight.state.house_rules, stat, power, tag))


def _stat_choice(sight: Sight, character: Character, stat: Stat) -> Choice:
    old, new = character.stats[stat], step_up(character.stats[stat])
    odds = f"Succeeds {_success(sight, new)} of the time, up from {_success(sight, old)}"
    return Choice(stat, f"{content_of(sight.state).stat_name(stat)} d{old} to d{new}", odds)


def _power_choice(sight: Sight, character: Character, old: Power, gift: Gift) -> Choice:
    change = {"tag": gift.new} if isinstance(gift, Retag) else {"die": step_up(old.die)}
    new, stat = old.model_copy(update=change), min(character.stats.values())
    before, after = (_success(sight, stat, power.die, power.tag) for power in (old, new))
    odds = f"With a d{stat} Stat it succeeds {after} of the time, against {before} now"
    return Choice(old.id, old.name, f"{old.summary()} becomes {new.summary()}. {odds}")


def _offers(sight: Sight, character: Character, advance: Advance, place: int) -> list[Offer]:
    gift = advance.one_of[place]
    if gift.give == "remake":
        return offered(sight.offer("Open the builder", StartRemake, character=character.id))
    fixed: Document = {"character": character.id, "advance": advance.id, "gift": place}
    if not sight.allows(TakeAdvance(**fixed)):
        return []
    label, blanks, confirm = "Take it", [], []
    if isinstance(gift, StepStat):
        stats = (_stat_choice(sight, character, stat) for stat in stats_for(character, gift))
        label, blanks = "Step up the Stat", [one_of("stat", "Which Stat?", stats)]
    elif isinstance(gift, StepPower | Retag):
        powers = (_power_choice(sight, character, p, gift) for p in powers_for(character, gift))
        label, blanks = "Improve the Power", [one_of("power", "Which Power?", powers)]
    elif isinstance(gift, NewPower):
        label = "Gain the Power"
        blanks = [Blank("name", "Name", "name"), Blank("text", "What it does", required=False)]
        blanks += [] if gift.origin else [one_of("origin", "It is", _ORIGINS)]
    elif gift.give == "retire":
        label, confirm = "Retire", [f"{character.name} leaves play for good, and stays on the map."]
        if character.shards:
            confirm.append(f"They take {counted(character.shards, 'shard')} with them.")
    elif gift.give != "death_box":
        stunts, command = stunts_for(sight, character, gift), {"type": "take_advance", **fixed}
        return stunt_offers(sight, character, stunts, command, "picks")
    return offered(sight.offer(label, TakeAdvance, *blanks, confirm=confirm, **fixed))


def _advance(sight: Sight, character: Character, advance: Advance) -> Document:
    places = range(len(advance.one_of))
    offers = [offer for place in places for offer in _offers(sight, character, advance, place)]
    reasons = (hindrance(sight, character, gift) for gift in advance.one_of)
    return {
        "id": advance.id,
        "text": advance.text,
        "times": advance.times,
        "taken": advance.times - times_left(character, advance),
        "offers": offers,
        "why_not": next(reasons) if not offers and times_left(character, advance) else None,
    }


def advancement_section(sight: Sight) -> Document | None:
    character = sight.state.characters.get(sight.focus)
    if character is None:
        return None
    content = content_of(sight.state)
    book = content.playbooks[character.playbook]
    return {
        **person_view(character),
        "xp": character.xp,
        "price": content.numbers.xp_per_advance,
        "due": advances_due(sight, character),
        "taken": len(character.advances),
        "late_after": content.numbers.advances_before_late,
        "late_is_open": late_list_is_open(sight, character),
        "first": [_advance(sight, character, advance) for advance in book.advances],
        "late": [_advance(sight, character, advance) for advance in book.late_advances],
    }
