"""Powers, Stunts, forwards and ongoings that the Demon Lord gives, changes or takes by hand."""

from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.builder.grants import Picks, grant
from hearthtable.games.shards.builder.picks import Answers, FeatureForm
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.effects import Amount, Change, Steps, When
from hearthtable.games.shards.content.words import Die, Key, MoveId, Origin, Tag, Until
from hearthtable.games.shards.sheet.boons import give_boon, require_room_for_boon
from hearthtable.games.shards.sheet.features import partner_key
from hearthtable.games.shards.sheet.people import Boon, Npc, Person, Power
from hearthtable.kernel.commands import CharacterCommand, Command
from hearthtable.kernel.documents.model import Id, Name, OptionalShortText
from hearthtable.kernel.refusal import Refusal


def _tell(play: Play, person: Person, news: str, power: Power) -> None:
    secret = isinstance(person, Npc) and (person.hidden or "powers" not in person.revealed)
    (play.whisper if secret else play.say)(
        "{} {} {} ({}).", person, news, power.name, power.summary()
    )


class AddPower(Command):
    """Give a character or NPC a Power. An NPC fights with its first."""

    type: Literal["add_power"] = "add_power"
    who: Id
    name: Name
    text: OptionalShortText = ""
    die: Die = 6
    tag: Tag = "replace"
    origin: Origin = "innate"

    def run(self, play: Play) -> None:
        person = play.find_person(self.who)
        power = Power(id=play.new_id("p"), **self.model_dump(exclude={"type", "who"}))
        if isinstance(person, Npc) and not person.powers:
            person.wielding = power.id
        person.powers[power.id] = power
        _tell(play, person, "gains", power)


class ChangePower(Command):
    """Change a Power's die, tag or origin."""

    type: Literal["change_power"] = "change_power"
    who: Id
    power: Id
    die: Die | None = None
    tag: Tag | None = None
    origin: Origin | None = None

    def run(self, play: Play) -> None:
        person = play.find_person(self.who)
        power = play.find(person.powers, self.power, "Power")
        power.die, power.tag = self.die or power.die, self.tag or power.tag
        power.origin = self.origin or power.origin
        _tell(play, person, "now has", power)


class RemovePower(Command):
    """Take a Power away."""

    type: Literal["remove_power"] = "remove_power"
    who: Id
    power: Id

    def run(self, play: Play) -> None:
        person = play.find_person(self.who)
        _tell(play, person, "loses", play.find(person.powers, self.power, "Power"))
        del person.powers[self.power]
        if isinstance(person, Npc) and person.wielding == self.power:
            person.wielding = None


class NamePower(CharacterCommand):
    """Rename one of your Powers, or describe it."""

    type: Literal["name_power"] = "name_power"
    power: Id
    name: Name
    text: OptionalShortText | None = None

    def run(self, play: Play) -> None:
        character = play.state.characters[self.character]
        power = play.find(character.powers, self.power, "Power")
        old, power.name = power.name, self.name
        power.text = power.text if self.text is None else self.text
        play.say("{} rewrites the Power {}: {}.", character, old, power.name)


class _GmCharacterCommand(CharacterCommand):
    gm_only = True


class GiveBoon(_GmCharacterCommand):
    """Give a character a forward (`until` used) or an ongoing, for better or worse."""

    type: Literal["give_boon"] = "give_boon"
    name: Name
    bonus: Die | None = None
    penalty: Die | None = None
    modifier: Amount = 0
    action_steps: Steps = 0
    stat_steps: Steps = 0
    move: MoveId | None = Field(None, description="Left out, it applies to every move.")
    until: Until = "used"

    def run(self, play: Play) -> None:
        change = Change(**self.model_dump(include=set(Change.model_fields)))
        if change == Change():
            raise Refusal("no_change", "Give it a die, a modifier or some steps.")
        if self.move:
            play.find(content_of(play.state).rules.moves, self.move, "move")
        when = When(moves=(self.move,) if self.move else ())
        boon = Boon(key="by-hand", name=self.name, change=change, when=when, until=self.until)
        character = play.state.characters[self.character]
        require_room_for_boon(character)
        give_boon(play, character, boon, stacks=True)


class RemoveBoon(_GmCharacterCommand):
    """End a character's forward or ongoing."""

    type: Literal["remove_boon"] = "remove_boon"
    boon: Id

    def run(self, play: Play) -> None:
        character = play.state.characters[self.character]
        boon = play.find(character.boons, self.boon, "forward or ongoing")
        del character.boons[boon.id]
        play.say("{} no longer has {}.", character, boon.name)


class GiveStunt(_GmCharacterCommand):
    """Give a character any playbook's Stunt, without an advance."""

    type: Literal["give_stunt"] = "give_stunt"
    stunt: Key
    picks: Picks = Field(default_factory=Picks)
    answers: Answers | None = Field(None, description="In place of `picks`, as a form sends them.")

    def run(self, play: Play) -> None:
        character = play.state.characters[self.character]
        books = content_of(play.state).offered_playbooks()
        stunt = play.find({s.id: s for book in books for s in book.stunts}, self.stunt, "Stunt")
        play.say("{} gains the Stunt {}.", character, stunt.name)
        picks = (
            FeatureForm(play, character, stunt, self.answers).picks()
            if self.answers
            else self.picks
        )
        grant(play, character, stunt, picks)


class RemoveStunt(_GmCharacterCommand):
    """Take a Stunt away. Powers, Armor and the like that it gave stay until they are edited."""

    type: Literal["remove_stunt"] = "remove_stunt"
    stunt: Key

    def check(self, sight: Sight) -> None:
        if not sight.state.characters[self.character].stunts:
            raise Refusal("no_stunt", "That character has no Stunt.")

    def run(self, play: Play) -> None:
        character, features = play.state.characters[self.character], content_of(play.state).features
        stunt = play.find({id: features[id] for id in character.stunts}, self.stunt, "Stunt")
        character.stunts.remove(stunt.id)
        keys = {partner_key(features[id]) for id in (*character.abilities, *character.stunts)}
        character.partners = {key: id for key, id in character.partners.items() if key in keys}
        character.holds.pop(stunt.id, None)
        play.say("{} loses the Stunt {}.", character, stunt.name)
