"""Loading and removing homebrew, and switching our additions on and off."""

from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content import built_in, content_of, overlaid_with
from hearthtable.games.shards.content.schema import Homebrew, OwnRules
from hearthtable.games.shards.content.version import DRAFT, before_a_change, edition_of_rules
from hearthtable.games.shards.content.words import Key
from hearthtable.games.shards.gm.world import HOUSE_RULES, SetHouseRule
from hearthtable.games.shards.homebrew.breakage import addition_users, breakage
from hearthtable.games.shards.homebrew.catching_up import (
    NEWS,
    can_catch_up,
    catch_up,
    update_people,
)
from hearthtable.games.shards.homebrew.changes import rules_changes
from hearthtable.games.shards.homebrew.files import (
    edition_of,
    file_of,
    key_of,
    with_source,
    without_source,
)
from hearthtable.games.shards.homebrew.loading import mistakes_in, read_file, with_definition
from hearthtable.games.shards.homebrew.mistakes import MOST_LISTED
from hearthtable.games.shards.homebrew.move_checks import move_remarks
from hearthtable.games.shards.homebrew.one_file import is_one_file, unpack
from hearthtable.games.shards.homebrew.renumbering import renumber
from hearthtable.games.shards.state import State
from hearthtable.kernel.commands import Command
from hearthtable.kernel.documents.model import Id, Name, read_model
from hearthtable.kernel.refusal import Malformed, Refusal
from hearthtable.kernel.versions import take_up

ANYWAY = "Replace it anyway"


def _refuse(intro: str, reasons: list[str]) -> None:
    if reasons:
        raise Refusal("would_break", "\n".join([intro, *reasons[:MOST_LISTED]]))


def adopt(play: Play, homebrew: Homebrew, intro: str) -> None:
    """The one way in for a change of content. `intro` heads the reasons for a refusal."""
    state, old, new = play.state, content_of(play.state), overlaid_with(homebrew)
    _refuse(intro, breakage(state, homebrew))
    for change in rules_changes(old.own, new.own):
        play.say("{}.", change, kind=NEWS)
    known = [*move_remarks(old)]
    for remark in (remark for remark in move_remarks(new) if remark not in known):
        play.whisper("{}", remark, kind=NEWS)
    before_a_change(state)
    state.homebrew = homebrew
    state.adoptions += 1
    # Work that an undo brought back to the desk stays there.
    for manuscript in state.aside.manuscripts.values():
        if manuscript.played >= state.adoptions:
            manuscript.played = 0
    renumber(state, old, new)
    update_people(play, old)


def amend(play: Play, intro: str, **tables: object) -> None:
    """Replace some tables of the campaign's own rules, with the checks that a file gets."""
    old = play.state.homebrew
    rules = read_model(OwnRules, dict(content_of(play.state).own) | tables)
    if mistakes := mistakes_in(old, rules):
        raise Malformed(
            "bad_homebrew", "\n".join([intro, *(m.cause for m in mistakes[:MOST_LISTED])])
        )
    adopt(play, with_definition(old, rules), intro)


def _load_all(play: Play, file: str, text: str) -> None:
    state, (wanted, name, _) = play.state, unpack(file, text)
    changed = edition_of_rules(wanted) != edition_of_rules(state)
    called = name or (DRAFT.lower() if wanted == State() else "other homebrew")
    play.say("The table {} plays by {}.", "now" if changed else "still", called, kind=NEWS)
    additions = wanted.homebrew.additions
    # They are switched on first and off last, so that each step has its own checks.
    homebrew = wanted.homebrew.model_copy(
        update={"additions": additions or state.homebrew.additions}
    )
    adopt(play, homebrew, f"{file} cannot be loaded now.")
    if state.homebrew.additions != additions:
        play.do(SetAdditions(on=additions))
    for rule in HOUSE_RULES:
        if (on := getattr(wanted.house_rules, rule)) != getattr(state.house_rules, rule):
            play.do(SetHouseRule(rule=rule, on=on))
    if name:
        take_up(state, name, edition_of_rules(state))


class LoadHomebrew(Command):
    """Load a TOML file: a playbook, which replaces the one with its id, or the rules' numbers.

    The one file of a whole version replaces all of the campaign's homebrew.
    """

    type: Literal["load_homebrew"] = "load_homebrew"
    text: str = Field(description="The file's contents.")
    name: Name = Field("The file", description="What to call the file when it has a mistake.")
    base: Id | None = Field(
        None, description="The `edition` of the file that was edited. No other is then replaced."
    )
    anyway: bool = Field(False, description="Replace another edition all the same.")
    versions: bool = Field(True, description="Whether the file may be that of a whole version.")

    def run(self, play: Play) -> None:
        if is_one_file(self.text):
            if not self.versions:
                raise Refusal(
                    "whole_version",
                    f"{self.name} is a whole version, which replaces all of your homebrew. Load "
                    "it on the Versions page, which first keeps what you have.",
                )
            _load_all(play, self.name, self.text)
            return
        old = play.state.homebrew
        definition = read_file(old, self.name, self.text)
        ruled = with_definition(old, definition)
        homebrew = with_source(ruled, definition, self.text)
        what = "the table’s own rules" if isinstance(definition, OwnRules) else definition.name
        here = file_of(old, key_of(definition))
        if ruled == old and here == file_of(homebrew, key_of(definition)):
            news = "{} is the same as {} in this campaign. Nothing changes."
            play.whisper(news, self.name, what, kind=NEWS)
            return
        if here and self.base not in (None, edition_of(here[1])) and not self.anyway:
            raise Refusal(
                "changed_meanwhile",
                f"The campaign’s {here[0]} is not the one that this edit began from: another has "
                f"been loaded since. To put yours in its place, tick “{ANYWAY}”.",
            )
        if ruled == old:
            news = "The comments and layout of {} are kept. No rule changes."
            play.whisper(news, self.name, kind=NEWS)
        else:
            play.say("The Demon Lord loads homebrew: {}.", what, kind=NEWS)
        adopt(play, homebrew, f"{self.name} cannot be loaded now.")


class RemoveHomebrew(Command):
    """Remove a homebrew playbook, or with none the table's own rules. What it replaced is back."""

    type: Literal["remove_homebrew"] = "remove_homebrew"
    playbook: Key | None = None

    def check(self, sight: Sight) -> None:
        if self.playbook:
            sight.find(sight.state.homebrew.playbooks, self.playbook, "homebrew playbook")
        elif sight.state.homebrew.rules is None:
            raise Refusal("no_change", "The rules are already the draft’s.")

    def run(self, play: Play) -> None:
        old = play.state.homebrew
        if self.playbook:
            what = old.playbooks[self.playbook].name
            kept = {id: book for id, book in old.playbooks.items() if id != self.playbook}
            homebrew = old.model_copy(update={"playbooks": kept})
        else:
            what, homebrew = "the table’s own rules", with_definition(old, built_in().own)
        gone = old.playbooks[self.playbook] if self.playbook else built_in().own
        play.say("The Demon Lord removes homebrew: {}.", what, kind=NEWS)
        adopt(play, without_source(homebrew, gone), "That cannot be removed now.")


class CatchUp(Command):
    """Give a character what their playbook now gives to all, and a moon if they need one."""

    type: Literal["catch_up"] = "catch_up"
    character: Id

    def check(self, sight: Sight) -> None:
        character = sight.find(sight.state.characters, self.character, "character")
        if not (character.in_play and can_catch_up(content_of(sight.state), character)):
            raise Refusal("no_change", f"There is nothing to give {character.name}.")

    def run(self, play: Play) -> None:
        catch_up(play, play.state.characters[self.character])


class SetAdditions(Command):
    """Switch our additions on or off: five playbooks, the Agenda and moves, and the bestiary."""

    type: Literal["set_additions"] = "set_additions"
    on: bool

    def check(self, sight: Sight) -> None:
        if sight.state.homebrew.additions == self.on:
            raise Refusal("no_change", f"The additions are already {'on' if self.on else 'off'}.")

    def run(self, play: Play) -> None:
        if not self.on:
            _refuse("The additions are in use.", list(addition_users(play.state)))
        before_a_change(play.state)
        play.state.homebrew = play.state.homebrew.model_copy(update={"additions": self.on})
        play.say("The added playbooks and Demon Lord moves are {}.", "on" if self.on else "off")
