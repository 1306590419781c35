"""Writing in the workshop, putting the result in play, and taking it out again."""

import json
from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content.schema import MOST_CHARACTERS, Playbook
from hearthtable.games.shards.homebrew.catching_up import NEWS
from hearthtable.games.shards.homebrew.commands import adopt, amend
from hearthtable.games.shards.homebrew.files import without_source
from hearthtable.games.shards.homebrew.loading import with_definition
from hearthtable.games.shards.state import MOST_MANUSCRIPTS, Manuscript
from hearthtable.games.shards.workshop.manuscripts import Desk, desk_of, edition_in_play, unfinished
from hearthtable.games.shards.workshop.works import EntryWork, SettingsWork, written
from hearthtable.kernel.commands import Command
from hearthtable.kernel.documents.model import Id
from hearthtable.kernel.events import counted
from hearthtable.kernel.forms.edits import Edit, edited
from hearthtable.kernel.forms.shapes import value_at
from hearthtable.kernel.refusal import Malformed, Missing, Refusal, TooLarge

# So many can be undone out of play without losing what was written.
KEPT_PLAYED = 3


def _text(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


class _AtTheDesk(Command):
    of: Id = Field(
        description="What is written, such as `playbook:monk`, `move:strike` or `stats`."
    )

    def desk(self, sight: Sight) -> Desk:
        if desk := desk_of(sight, self.of):
            return desk
        raise Missing("not_found", "The workshop has no such playbook, move or table.")

    def check(self, sight: Sight) -> None:
        self.desk(sight)


class EditManuscript(_AtTheDesk, Edit):
    """Change one value of a playbook, move or table. Play does not change until it is put in."""

    type: Literal["edit_manuscript"] = "edit_manuscript"

    while_paused = True

    def run(self, play: Play) -> None:
        desk, kept = self.desk(play), play.state.aside.manuscripts
        work, before = desk.work, desk.document
        # An id is settled once something could refer to it, and not while its name is typed.
        settled = before if self.at[-1] in ("name", "text") else work.with_ids(before)
        after = edited(work.shape, work.wording(settled), settled, self)
        # A new name takes the draft's short one along, as it does in a file.
        if self.at == ("name",) and after.get("short") == dict(work.original() or ()).get("short"):
            after.pop("short", None)
        text = _text(after)
        if len(text) > MOST_CHARACTERS:
            raise TooLarge("too_large", f"Homebrew can be {MOST_CHARACTERS:,} characters long.")
        if self.of not in kept and len(kept) >= MOST_MANUSCRIPTS:
            _make_room(play)
        # One that is only back as it was must not make the next edit seem stale.
        base = desk.kept.base if desk.kept and desk.changed else edition_in_play(work)
        kept[self.of] = Manuscript(text=text, base=base, at=self.at)
        if self.do == "remove":
            kept[self.of].removed = _text(value_at(settled, self.at))


def _make_room(play: Play) -> None:
    aside, wanted = play.state.aside, {desk.work.key for desk in unfinished(play)}
    if len(wanted) >= MOST_MANUSCRIPTS:
        raise Refusal(
            "too_many",
            f"The workshop has room for {MOST_MANUSCRIPTS} unfinished things. "
            "Put one in play, or throw it away.",
        )
    for key in aside.manuscripts.keys() - wanted:
        del aside.manuscripts[key]


class DiscardManuscript(_AtTheDesk):
    """Throw away what was written and is not in play."""

    type: Literal["discard_manuscript"] = "discard_manuscript"

    while_paused = True

    def check(self, sight: Sight) -> None:
        if not self.desk(sight).kept:
            raise Refusal("no_change", "There is nothing to throw away.")

    def run(self, play: Play) -> None:
        del play.state.aside.manuscripts[self.of]


class PutInPlay(_AtTheDesk):
    """Load what was written, with the checks that a file gets."""

    type: Literal["put_in_play"] = "put_in_play"
    anyway: bool = Field(False, description="Replace what was put in play since it was begun.")

    def run(self, play: Play) -> None:
        desk = self.desk(play)
        work, model, title = desk.work, desk.reading, desk.work.title(desk.document)
        if desk.mistakes() or isinstance(model, list):
            raise _unfinished(desk)
        if not desk.changed:
            play.whisper("{} is the same as what is in play. Nothing changes.", title, kind=NEWS)
            return
        if desk.overtaken and not self.anyway:
            raise Refusal(
                "changed_meanwhile", f"{title} has been changed since you began. Try again."
            )
        definition, old = work.definition(model), play.state.homebrew
        if isinstance(definition, Playbook):
            play.say("The Demon Lord loads homebrew: {}.", definition.name, kind=NEWS)
        homebrew = without_source(with_definition(old, definition), definition)
        aside, document = play.state.aside, written(model)
        aside.manuscripts.pop(self.of, None)
        played = {key: kept for key, kept in aside.manuscripts.items() if kept.played}
        latest = Manuscript(text=_text(document), base=edition_in_play(work), played=True)
        played[work.key_in_play(document)] = latest
        adopt(play, homebrew, f"{title} cannot be put in play now.")
        for key in list(played)[-KEPT_PLAYED:]:
            if len(aside.manuscripts) < MOST_MANUSCRIPTS:
                aside.manuscripts.setdefault(key, played[key])


def _unfinished(desk: Desk) -> Malformed:
    _, left = desk.form()
    intro = f"It is saved, and not in play: {counted(len(left), 'thing')} left to do."
    first = ": ".join(filter(None, (left[0].where, left[0].cause or "Write this.")))
    return Malformed("bad_homebrew", f"{intro}\n{first}")


class TakeOutOfPlay(_AtTheDesk):
    """Remove a move or a Condition, or put it or a table of the rules back as it came."""

    type: Literal["take_out_of_play"] = "take_out_of_play"

    def check(self, sight: Sight) -> None:
        work = self.desk(sight).work
        if not isinstance(work, EntryWork | SettingsWork) or work.in_play() == work.original():
            raise Refusal("no_change", "That is not a changed move, Condition or table.")

    def run(self, play: Play) -> None:
        work = self.desk(play).work
        assert isinstance(work, EntryWork | SettingsWork)
        amend(play, "That cannot be taken out of play now.", **work.without())
