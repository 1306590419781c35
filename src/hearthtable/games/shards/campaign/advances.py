"""Which advances a character can take, and what each could be spent on."""

from hearthtable.games.shards.abilities.making import obstacle
from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.schema import (
    Advance,
    Feature,
    Gift,
    NewPower,
    Retag,
    StepPower,
    StepStat,
)
from hearthtable.games.shards.people import MOST_POWERS, Character, Power
from hearthtable.games.shards.words import STATS, Stat
from hearthtable.kernel.refusal import Refusal

MOST_DEATH_BOXES = 9


def advances_due(sight: Sight, character: Character) -> int:
    price = content_of(sight.state).numbers.xp_per_advance
    return character.xp // price if character.in_play else 0


def times_left(character: Character, advance: Advance) -> int:
    return max(advance.times - character.advances.count(advance.id), 0)


def late_list_is_open(sight: Sight, character: Character) -> bool:
    return len(character.advances) >= content_of(sight.state).numbers.advances_before_late


def find_advance(sight: Sight, character: Character, id: str) -> Advance:
    """An advance that the character has earned and not used up."""
    content = content_of(sight.state)
    book, numbers = content.playbooks[character.playbook], content.numbers
    advance = sight.find({a.id: a for a in (*book.advances, *book.late_advances)}, id, "advance")
    if not character.in_play:
        raise Refusal("out_of_play", f"{character.name} is no longer in play.")
    if not advances_due(sight, character):
        raise Refusal("no_xp", f"An advance takes {numbers.xp_per_advance} XP.")
    if advance in book.late_advances and not late_list_is_open(sight, character):
        raise Refusal("too_soon", f"That list opens after {numbers.advances_before_late} advances.")
    if not times_left(character, advance):
        raise Refusal("advance_taken", f"{character.name} has used up that advance.")
    return advance


def stats_for(character: Character, gift: StepStat) -> list[Stat]:
    return [stat for stat in STATS if character.stats[stat] < gift.up_to]


def powers_for(character: Character, gift: StepPower | Retag) -> list[Power]:
    lasting = [power for power in character.powers.values() if not power.for_scene]
    if isinstance(gift, Retag):
        return [power for power in lasting if power.tag == gift.old]
    return [
        p
        for p in lasting
        if gift.at_least <= p.die < gift.up_to and gift.origin in (None, p.origin)
    ]


def stunts_for(sight: Sight, character: Character, gift: Gift) -> list[tuple[str, Feature]]:
    """Each with the name of its playbook."""
    content = content_of(sight.state)
    own = content.playbooks[character.playbook]
    books = [b for b in content.offered_playbooks() if b.id != own.id]
    return [
        (content.titled(book), stunt)
        for book in ([own] if gift.give == "stunt" else books)
        for stunt in book.stunts
        if not obstacle(content, character, stunt)
    ]


def hindrance(sight: Sight, character: Character, gift: Gift) -> str | None:
    """Why a gift would be of no use to this character now, if it would not."""
    if isinstance(gift, StepStat):
        return None if stats_for(character, gift) else "No Stat can go higher."
    if isinstance(gift, StepPower | Retag):
        return None if powers_for(character, gift) else "No Power fits."
    if isinstance(gift, NewPower):
        return None if len(character.powers) < MOST_POWERS else "There is no room for a Power."
    if gift.give in ("stunt", "foreign_stunt"):
        return None if stunts_for(sight, character, gift) else "No such Stunt is left."
    if character.dying:
        return "The last death box is checked, and no advance escapes it."
    if gift.give == "death_box":
        return None if character.death_boxes < MOST_DEATH_BOXES else "There is no room for it."
    if any(character.id in prompt.involves() for prompt in sight.state.prompts.values()):
        return f"A question about {character.name} is still open."
    others = [b for b in content_of(sight.state).offered_playbooks() if b.id != character.playbook]
    return "There is no other playbook." if gift.give == "remake" and not others else None
