"""Advances: which a character can take, what each can be spent on, and taking one."""

from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.builder.grants import add_power, grant, obstacle
from hearthtable.games.shards.builder.picks import Answers, FeatureForm, OptionalName
from hearthtable.games.shards.content import content_of, rulings_of, unmarked
from hearthtable.games.shards.content.effects import PowerGrant
from hearthtable.games.shards.content.schema import (
    Advance,
    Feature,
    Gift,
    NamedPower,
    NewPower,
    Retag,
    StepPower,
    StepStat,
)
from hearthtable.games.shards.content.words import STATS, Key, Origin, Stat
from hearthtable.games.shards.dice.ladder import step_up
from hearthtable.games.shards.sheet.people import MOST_POWERS, Character, Power
from hearthtable.kernel.commands import CharacterCommand
from hearthtable.kernel.documents.model import Id, OptionalShortText
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.stage.scenes import leave

MOST_DEATH_BOXES = 9


def advances_due(sight: Sight, character: Character) -> int:
    price = content_of(sight.state).numbers.xp_per_advance
    return character.xp // price if character.in_play else 0


def xp_after_advance(sight: Sight, character: Character) -> int:
    price = content_of(sight.state).numbers.xp_per_advance
    lost = character.xp % price if rulings_of(sight).spare_xp_is_lost else 0
    return character.xp - price - lost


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
        (unmarked(content.titled(book)), stunt)
        for book in ([own] if gift.give == "stunt" else books)
        for stunt in book.stunts
        if not obstacle(content, character, stunt)
    ]


def hindrance(sight: Sight, character: Character, gift: Gift) -> str | None:
    """Why a gift would be of no use to this character now, if it would not."""
    state, rulings = sight.state, rulings_of(sight)
    if (
        rulings.advance_between_adventures
        and state.session
        and not state.progress.between_adventures
    ):
        return "At this table, advances wait for Adventure End."
    if isinstance(gift, StepStat):
        return None if stats_for(character, gift) else "No Stat can go higher."
    if isinstance(gift, StepPower | Retag):
        return None if powers_for(character, gift) else "No Power fits."
    if isinstance(gift, NewPower):
        return None if len(character.powers) < MOST_POWERS else "There is no room for a Power."
    if gift.give in ("stunt", "foreign_stunt"):
        return None if stunts_for(sight, character, gift) else "No such Stunt is left."
    if character.dying and not rulings.advance_out_of_death:
        return "The last death box is checked, and no advance escapes it."
    if gift.give == "death_box":
        return None if character.death_boxes < MOST_DEATH_BOXES else "There is no room for it."
    if any(character.id in prompt.involves() for prompt in sight.state.prompts.values()):
        return f"A question about {character.name} is still open."
    others = [b for b in content_of(sight.state).offered_playbooks() if b.id != character.playbook]
    return "There is no other playbook." if gift.give == "remake" and not others else None


class TakeAdvance(CharacterCommand):
    """Spend XP on an advance. It reads only the fields that its kind needs."""

    type: Literal["take_advance"] = "take_advance"
    advance: Key
    gift: int = Field(0, ge=0, le=4, description="For an advance that is one thing or another.")
    stat: Stat | None = None
    power: Id | None = None
    name: OptionalName = Field("", description="Of a new Power, as `text` and `origin` are.")
    text: OptionalShortText = ""
    origin: Origin = "innate"
    stunt: Key | None = None
    picks: Answers = Field(default_factory=Answers, description="What the Stunt asks.")

    def _gift(self, sight: Sight) -> Gift:
        gifts = find_advance(sight, sight.state.characters[self.character], self.advance).one_of
        if self.gift >= len(gifts):
            raise Refusal("illegal_pick", "That advance has no such alternative.")
        return gifts[self.gift]

    def check(self, sight: Sight) -> None:
        gift = self._gift(sight)
        if gift.give == "remake":
            raise Refusal("use_builder", "Remaking goes through the builder: send start_remake.")
        if reason := hindrance(sight, sight.state.characters[self.character], gift):
            raise Refusal("illegal_advance", reason)

    def run(self, play: Play) -> None:
        character, gift = play.state.characters[self.character], self._gift(play)
        character.xp = xp_after_advance(play, character)
        character.advances.append(self.advance)
        gained = self._give(play, character, gift)
        advanced = play.say("{} advances: {}.", character, gained, kind="advance")
        grown = gained.replace(" → ", " grows to ")
        advanced.narrate("{} advances: {}.", character, grown, moment="advance", word="Advance")

    def _give(self, play: Play, character: Character, gift: Gift) -> str:
        if isinstance(gift, StepStat):
            return self._step_stat(play, character, gift)
        if isinstance(gift, StepPower | Retag):
            return self._improve_power(character, gift)
        if isinstance(gift, NewPower):
            if not self.name:
                raise Refusal("unfinished", "Name the new Power.")
            slot = PowerGrant(die=gift.die, tag=gift.tag, origin=gift.origin or self.origin)
            power = add_power(play, character, slot, NamedPower(name=self.name, text=self.text))
            return f"a new {power.origin} Power, {power.name}, {power.summary()}"
        if gift.give == "death_box":
            character.death_boxes += 1
            return "another death box"
        if gift.give == "retire":
            character.fate = "retired"
            leave(play, character)
            return "they retire to safety"
        return self._take_stunt(play, character, gift)

    def _step_stat(self, sight: Sight, character: Character, gift: StepStat) -> str:
        if self.stat is None or self.stat not in stats_for(character, gift):
            raise Refusal("illegal_pick", f"Pick a Stat that is below d{gift.up_to}.")
        old = character.stats[self.stat]
        character.stats[self.stat] = step_up(old)
        return f"{content_of(sight.state).stat_name(self.stat)} d{old} → d{step_up(old)}"

    def _improve_power(self, character: Character, gift: StepPower | Retag) -> str:
        power = next((p for p in powers_for(character, gift) if p.id == self.power), None)
        if power is None:
            raise Refusal("illegal_pick", "Pick a Power that this advance can improve.")
        old = power.summary()
        if isinstance(gift, Retag):
            power.tag = gift.new
        else:
            power.die = step_up(power.die)
        return f"{power.name} {old} → {power.summary()}"

    def _take_stunt(self, play: Play, character: Character, gift: Gift) -> str:
        content = content_of(play.state)
        stunt = play.find(content.features, self.stunt or "", "Stunt")
        if all(stunt.id != legal.id for _, legal in stunts_for(play, character, gift)):
            reason = obstacle(content, character, stunt)
            raise Refusal("illegal_feature", reason or f"This advance does not give {stunt.name}.")
        asking = FeatureForm(play, character, stunt, self.picks)
        for part in ("step_power", "ability", "partner"):
            if getattr(self.picks, part) not in (None, getattr(asking.choices, part)):
                raise Refusal("illegal_pick", f"{stunt.name} does not offer that as picks.{part}.")
        grant(play, character, stunt, asking.picks())
        return f"the Stunt {stunt.name}"
