"""The ways in which the two sides of a simulated fight can behave, each with its statement."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.book.readings import changed_rulings
from hearthtable.games.shards.content import Content
from hearthtable.games.shards.harm.damage import limit_of
from hearthtable.games.shards.sheet.people import Person
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import Blank

HEAVY_HIT = 5
WORTHWHILE_DAMAGE = 2
BADLY_HURT = Fraction(3, 4)

_SPENDING = (
    f"Against a hit of {HEAVY_HIT} or more, or one that would fell them, a character uses an "
    "Ability or Stunt that guards, and then a Condition. To stay up they trash their Armor, and "
    "then divert the hit to a friend who can bear it. Someone badly hurt, at "
    f"{BADLY_HURT} of their limit, also gives a String to divert such a hit to a friend who is "
    "not, and buys a Surge each turn. Each action that helps a Strike, harms or weakens the foe, "
    "mends a defence or heals the badly hurt is used once, as soon as it can be. An Ability or "
    f"Stunt is paid for when it betters the odds, saves a miss or adds {WORTHWHILE_DAMAGE} damage. "
    "The Demon Lord takes Doom for a miss, and spends it where it adds most damage: on a Threat "
    "roll, above all an onslaught’s, or on an attack out of turn."
)


@dataclass(frozen=True)
class Policy:
    name: str
    hint: str
    text: str
    spends: bool = True
    bold: bool = False
    takes_cover: bool = False


POLICIES = {
    "careful": Policy(
        "Careful",
        "Avoids blows",
        "Careful: a full success avoids the blow, unless only striking true would fell the foe. "
        "Plot Points turn misses into partial successes. Once a fight, someone badly hurt with no "
        "free Condition rolls Act Under Pressure, and spares whoever is nearest to falling from "
        f"the onslaught. {_SPENDING}",
        takes_cover=True,
    ),
    "bold": Policy(
        "Bold",
        "Hits hardest",
        "Bold: a full success strikes true, unless the foe would fall anyway. Plot Points buy "
        f"every tier that they can. {_SPENDING}",
        bold=True,
    ),
    "dice": Policy(
        "Dice only",
        "Spends nothing",
        "Dice only: nobody spends Plot Points or Doom, and no character cancels or diverts a hit."
        " A full success avoids the "
        "blow, unless only striking true would fell the foe.",
        spends=False,
    ),
}


@dataclass(frozen=True)
class Assumptions:
    policy: Policy = POLICIES["careful"]
    # Whether a character who is felled checks a death box.
    last_stand: bool = False
    # Whether the Demon Lord unleashes it.
    onslaught: bool = True

    def stated(self, content: Content) -> list[str]:
        unleashed = self.onslaught and not content.own.rulings.no_onslaught
        onslaught = "unleashes every onslaught" if unleashed else "holds back the onslaught"
        felled = "checks a death box and fights on" if self.last_stand else "stays down"
        a_round = (
            "In each round every ally attacks the foe nearest to falling, and then every character "
            "who is up Strikes it, with the Power that misses least. Foes rally whenever they can, "
            f"and never escape. The Demon Lord {onslaught}. A character at their damage limit has "
            f"reached a death box, and {felled}. Nobody flees, or puts another shard to use."
        )
        return [
            *map(content.retold, (a_round, self.policy.text)),
            f"The party wins by taking out every foe. It loses if it falls, or if round "
            f"{content.numbers.rounds} ends first.",
            *(f"This table’s ruling: {how}" for how in changed_rulings(content).values()),
        ]


def room(sight: Sight, person: Person) -> int:
    return limit_of(sight, person) - person.damage


def badly_hurt(sight: Sight, person: Person) -> bool:
    return person.damage >= BADLY_HURT * limit_of(sight, person)


def filled_in(blanks: Sequence[Blank], **picks: str) -> Document:
    """Each blank with its pick if that is offered, and otherwise with what it starts as."""

    def value(blank: Blank) -> object:
        legal = [choice.value for choice in blank.choices]
        if picks.get(blank.name) in legal:
            return picks[blank.name]
        # The first Condition is the one that weighs on a Strike.
        if blank.name == "condition":
            return legal[-1]
        return "Last resort" if blank.kind in ("name", "line") else blank.value

    return {blank.name: value(blank) for blank in blanks}
