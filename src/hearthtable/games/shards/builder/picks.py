"""What an Ability or a Stunt asks of whoever takes it, as blanks that may be half filled in."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import BeforeValidator, Field, StringConstraints

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.builder.grants import Picks, Selections, Wants, wants
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.schema import Feature, NamedNpc, NamedPower
from hearthtable.games.shards.content.words import TAG_NAMES
from hearthtable.games.shards.dice.ladder import step_up
from hearthtable.games.shards.sheet.features import partner_key, partner_picks
from hearthtable.games.shards.sheet.people import Character
from hearthtable.kernel.documents.model import (
    NAME_LIMIT,
    Document,
    Model,
    OptionalShortText,
    tidy_short_text,
)
from hearthtable.kernel.offers import Blank, Choice, Offer, one_of
from hearthtable.kernel.refusal import Refusal

OptionalName = Annotated[
    str, StringConstraints(max_length=NAME_LIMIT), BeforeValidator(tidy_short_text)
]
# A place in a list, from "0". A form can address an object's keys, and not a list's items.
Slot = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,2}$")]

MOONS = (Choice("new", "New Moon"), Choice("full", "Full Moon"))
BARRIERS = (Choice("holy", "Holy"), Choice("demonic", "Demonic"))


class PowerAnswer(Model):
    name: OptionalName = ""
    text: OptionalShortText = ""


class NpcAnswer(Model):
    name: OptionalName = ""
    aspect: OptionalShortText = ""
    relationship: OptionalShortText = ""


class Answers(Selections):
    """A player's choices for one Ability or Stunt, so far."""

    powers: dict[Slot, PowerAnswer] = Field(default_factory=dict)
    npcs: dict[Slot, NpcAnswer] = Field(default_factory=dict)

    def power(self, place: int) -> PowerAnswer:
        return self.powers.get(str(place)) or PowerAnswer()

    def npc(self, place: int) -> NpcAnswer:
        return self.npcs.get(str(place)) or NpcAnswer()


class FeatureForm:
    """One Ability or Stunt put to one character, with what they have answered."""

    def __init__(self, sight: Sight, character: Character, feature: Feature, given: Answers):
        content = content_of(sight.state)
        self.retold = content.retold
        self.feature, self.given = feature, given
        living = (c for c in sight.state.characters.values() if c.in_play)
        self.partners = sight.choices(c for c in living if c.id != character.id)
        # An answer can be left over from another Ability or Stunt, and is then passed over.
        offered = wants(content, character, feature, Picks())
        self.choices = Picks(
            raised=given.raised,
            step_power=_among(given.step_power, [power.id for power in offered.steppable]),
            ability=_among(given.ability, [ability.id for ability in offered.abilities]),
            moon=given.moon,
            barrier=given.barrier,
        )
        self.wanted: Wants = wants(content, character, feature, self.choices)
        if self.wanted.partner:
            ids = [str(choice.value) for choice in self.partners]
            self.choices.partner = _among(given.partner, ids)
        self.bond = partner_key(feature) or partner_key(self.wanted.ability or feature)
        # An earlier feature may have the same bond, and is then the one that says what it is.
        self.picked_for = partner_picks(content, character).get(self.bond or "", feature)
        steps = content.playbooks[character.playbook].map_steps
        is_new = character.id not in sight.state.characters
        mapped = is_new and self.bond and any(step.bond == self.bond for step in steps)
        self.later = "The map will ask you" if mapped else "Pick on your Play tab"

    def choice_blanks(self, field: str, *, ability: bool = True) -> list[Blank]:
        wanted, picked, blanks = self.wanted, self.choices, []
        if ability and len(wanted.abilities) > 1:
            abilities = (Choice(a.id, a.name, self.retold(a.text)) for a in wanted.abilities)
            blanks.append(one_of(f"{field}.ability", "Which Ability?", abilities, picked.ability))
        if wanted.steppable:
            steps = (
                Choice(p.id, f"Step up {p.name}", f"d{p.die} → d{step_up(p.die)}")
                for p in wanted.steppable
            )
            either = [Choice(None, "A new Power"), *steps]
            blanks.append(one_of(f"{field}.step_power", "Gain", either, picked.step_power))
        if wanted.raised:
            names = (self.given.power(n).name for n in range(len(wanted.powers)))
            places = (Choice(n, name or f"Power {n + 1}") for n, name in enumerate(names))
            label = "Which Power is a step higher?"
            raised = min(picked.raised, len(wanted.powers) - 1)
            blanks.append(one_of(f"{field}.raised", label, places, raised))
        if wanted.moon:
            blanks.append(one_of(f"{field}.moon", "You turn human under the", MOONS, picked.moon))
        if wanted.barrier:
            blanks.append(one_of(f"{field}.barrier", "Your Barrier is", BARRIERS, picked.barrier))
        if wanted.partner and self.partners:
            label = f"Whom do you pick for {self.picked_for.name}?"
            people = [Choice(None, "Decide later", self.later), *self.partners]
            blanks.append(one_of(f"{field}.partner", label, people, picked.partner))
        return blanks

    def power_blanks(self, field: str, place: int) -> list[Blank]:
        slot, given = self.wanted.powers[place], self.given.power(place)
        at, label = f"{field}.powers.{place}", f"Power {place + 1}"
        kind = f"d{slot.die} {TAG_NAMES[slot.tag]}, {slot.origin}"
        needed = not self.wanted.steppable
        return [
            Blank(f"{at}.name", label, "line", given.name, required=needed, hint=kind),
            Blank(f"{at}.text", f"What {label} does", "line", given.text, required=False),
        ]

    def npc_blanks(self, field: str, place: int) -> list[Blank]:
        given, at, label = self.given.npc(place), f"{field}.npcs.{place}", f"NPC {place + 1}"
        tie = f"What {label} is to you"
        return [
            Blank(f"{at}.name", label, "line", given.name),
            Blank(f"{at}.aspect", f"An Aspect for {label}", "line", given.aspect, required=False),
            Blank(f"{at}.relationship", tie, "line", given.relationship, required=False),
        ]

    def blanks(self, field: str, *, ability: bool = True) -> list[Blank]:
        powers = (self.power_blanks(field, n) for n in range(len(self.wanted.powers)))
        npcs = (self.npc_blanks(field, n) for n in range(self.wanted.npcs))
        written = [blank for group in (*powers, *npcs) for blank in group]
        return self.choice_blanks(field, ability=ability) + written

    def notes(self) -> list[str]:
        """What has been chosen besides Powers, for a last look."""
        wanted, picked, notes = self.wanted, self.choices, []
        if wanted.partner:
            named = (f"{c.label}." for c in self.partners if c.value == picked.partner)
            notes.append(f"{self.picked_for.name}: {next(named, f'nobody yet. {self.later}.')}")
        if wanted.moon:
            notes.append(f"Your moon is the {picked.moon} moon.")
        if wanted.barrier:
            notes.append(f"Your Barrier is {picked.barrier}.")
        if npcs := [name for n in range(wanted.npcs) if (name := self.given.npc(n).name)]:
            notes.append(f"{self.feature.name}: {', '.join(npcs)}.")
        return notes

    def missing(self) -> str | None:
        if not all(self.given.power(n).name for n in range(len(self.wanted.powers))):
            return f"Name each Power that {self.feature.name} gives."
        if not all(self.given.npc(n).name for n in range(self.wanted.npcs)):
            return f"Name each NPC that {self.feature.name} gives."
        return None

    def picks(self) -> Picks:
        if lack := self.missing():
            raise Refusal("unfinished", lack)
        powers = (self.given.power(n) for n in range(len(self.wanted.powers)))
        npcs = (self.given.npc(n) for n in range(self.wanted.npcs))
        return self.choices.model_copy(
            update={
                "powers": [NamedPower(name=p.name, text=p.text) for p in powers],
                "npcs": [NamedNpc.model_validate(npc.model_dump()) for npc in npcs],
            }
        )


def stunt_offers(
    sight: Sight,
    character: Character,
    stunts: Iterable[tuple[str, Feature]],
    command: Document,
    field: str,
) -> list[Offer]:
    """One for each Stunt, and for each Ability that it could give, whose questions differ."""
    offers, retold = [], content_of(sight.state).retold
    for book, stunt in stunts:
        abilities = FeatureForm(sight, character, stunt, Answers()).wanted.abilities
        for ability in abilities if len(abilities) > 1 else [None]:
            given = {"ability": ability.id} if ability else {}
            form = FeatureForm(sight, character, stunt, Answers.model_validate(given))
            offers.append(
                Offer(
                    f"{stunt.name}: {ability.name}" if ability else stunt.name,
                    {**command, "stunt": stunt.id} | ({field: given} if given else {}),
                    form.blanks(field, ability=False),
                    hint=retold(f"{stunt.text} {ability.text}" if ability else stunt.text),
                    group=book,
                )
            )
    return offers


def _among(value: str | None, legal: list[str]) -> str | None:
    return value if value in legal else None
