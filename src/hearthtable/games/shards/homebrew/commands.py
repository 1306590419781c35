"""Loading and removing homebrew, and switching our additions on and off."""

from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import built_in, content_of, overlaid_with
from hearthtable.games.shards.content.schema import Homebrew, Numbers
from hearthtable.games.shards.homebrew.breakage import addition_users, breakage, kept_gifts
from hearthtable.games.shards.homebrew.exporting import number_changes
from hearthtable.games.shards.homebrew.loading import read_file, with_piece
from hearthtable.games.shards.homebrew.mistakes import MOST_LISTED
from hearthtable.games.shards.words import Key
from hearthtable.kernel.commands import Command
from hearthtable.kernel.model import Name
from hearthtable.kernel.refusal import Refusal


def _refuse(intro: str, reasons: list[str]) -> None:
    if reasons:
        raise Refusal("would_break", "\n".join([intro, *reasons[:MOST_LISTED]]))


def _adopt(play: Play, homebrew: Homebrew, intro: str) -> None:
    state, new = play.state, overlaid_with(homebrew)
    _refuse(intro, breakage(state, homebrew))
    for change in number_changes(content_of(state).numbers, new.numbers):
        play.say("{}.", change)
    for note in kept_gifts(state, new):
        play.whisper("{}", note)
    state.homebrew = homebrew
    for character in state.characters.values():
        book = new.playbooks[character.playbook]
        own = (a.name for id in character.abilities for a in book.abilities if a.id == id)
        character.billing = " · ".join(filter(None, (new.titled(book), next(own, ""))))


class LoadHomebrew(Command):
    """Load a TOML file: a playbook, which replaces the one with its id, or the rules' numbers."""

    type: Literal["load_homebrew"] = "load_homebrew"
    text: str = Field(description="The file's contents.")
    name: Name = Field("The file", description="What to call the file when it has a mistake.")

    def run(self, play: Play) -> None:
        piece = read_file(play.state.homebrew, self.name, self.text)
        homebrew = with_piece(play.state.homebrew, piece)
        what = "the rules’ numbers" if isinstance(piece, Numbers) else piece.name
        if homebrew == play.state.homebrew:
            play.whisper("{} is the same as {} in this campaign. Nothing changes.", self.name, what)
            return
        play.say("The Demon Lord loads homebrew: {}.", what)
        _adopt(play, homebrew, f"{self.name} cannot be loaded now.")


class RemoveHomebrew(Command):
    """Remove a homebrew playbook, or with none the changed numbers. What it replaced comes back."""

    type: Literal["remove_homebrew"] = "remove_homebrew"
    playbook: Key | None = None

    def check(self, sight: Sight) -> None:
        if self.playbook:
            sight.find(sight.state.homebrew.playbooks, self.playbook, "homebrew playbook")
        elif sight.state.homebrew.numbers is None:
            raise Refusal("no_change", "The numbers are already the draft’s.")

    def run(self, play: Play) -> None:
        old = play.state.homebrew
        if self.playbook:
            what = old.playbooks[self.playbook].name
            kept = {id: book for id, book in old.playbooks.items() if id != self.playbook}
            homebrew = old.model_copy(update={"playbooks": kept})
        else:
            what, homebrew = "the rules’ numbers", with_piece(old, built_in().numbers)
        play.say("The Demon Lord removes homebrew: {}.", what)
        _adopt(play, homebrew, "That cannot be removed now.")


class SetAdditions(Command):
    """Switch our additions on or off: five playbooks, and the Demon Lord's Agenda and moves."""

    type: Literal["set_additions"] = "set_additions"
    on: bool

    def check(self, sight: Sight) -> None:
        if sight.state.homebrew.additions == self.on:
            raise Refusal("no_change", f"The additions are already {'on' if self.on else 'off'}.")

    def run(self, play: Play) -> None:
        if not self.on:
            _refuse("The additions are in use.", list(addition_users(play.state)))
        play.state.homebrew.additions = self.on
        play.say("The added playbooks and Demon Lord moves are {}.", "on" if self.on else "off")
