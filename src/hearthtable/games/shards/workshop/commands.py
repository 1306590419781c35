"""Writing in the workshop, putting the result in play, and taking it out again."""

from typing import Literal

from pydantic import Field

from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.content.schema import MOST_CHARACTERS, Playbook
from hearthtable.games.shards.homebrew.catching_up import NEWS
from hearthtable.games.shards.homebrew.commands import adopt, amend
from hearthtable.games.shards.homebrew.files import edition_of, without_source
from hearthtable.games.shards.homebrew.loading import with_definition
from hearthtable.games.shards.state import MOST_MANUSCRIPTS, Manuscript
from hearthtable.games.shards.workshop.echoes import keep_words_in_step
from hearthtable.games.shards.workshop.manuscripts import (
    Desk,
    as_text,
    desk_of,
    edition_in_play,
    unfinished,
)
from hearthtable.games.shards.workshop.works import EntryWork, SettingsWork, written
from hearthtable.kernel.commands import Command
from hearthtable.kernel.documents.model import Id
from hearthtable.kernel.events import counted
from hearthtable.kernel.forms.edits import Edit, edited
from hearthtable.kernel.forms.shapes import value_at
from hearthtable.kernel.refusal import Malformed, Missing, Refusal, TooLarge

# So many can be undone out of play without losing what was written.
KEPT_PLAYED = 3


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
    order: Id | None = Field(
        None, description="From the view. With it, the edit is refused if items have moved since."
    )

    while_paused = True

    def run(self, play: Play) -> None:
        desk, kept = self.desk(play), play.state.aside.manuscripts
        work, before = desk.work, desk.document
        if self.order not in (None, desk.order):
            raise Refusal("stale_form", "This was rearranged or replaced on another page.")
        # An id is settled once something could refer to it, and not while its name is typed.
        settled = before if self.at[-1] in ("name", "text") else work.with_ids(before)
        after = edited(work.shape, work.wording(settled), settled, self)
        keep_words_in_step(work, settled, after, self.at)
        # A new name takes the draft's short one along, as it does in a file.
        if self.at == ("name",) and after.get("short") == dict(work.original() or ()).get("short"):
            after.pop("short", None)
        text = as_text(after)
        if len(text) > MOST_CHARACTERS:
            raise TooLarge("too_large", f"Homebrew can be {MOST_CHARACTERS:,} characters long.")
        if self.of not in kept and len(kept) >= MOST_MANUSCRIPTS:
            _make_room(play)
        new = kept[self.of] = Manuscript(text=text, order=desk.order, at=self.at)
        # One that is the same as what has overtaken it begins afresh.
        overtaken = desk.overtaken and desk.changed
        new.base = desk.kept.base if desk.kept and overtaken else edition_in_play(work)
        if self.shifts:
            new.order = edition_of(f"{desk.order} {self.do} {self.at}")
        elif desk.kept:
            new.removed_at, new.removed = desk.kept.removed_at, desk.kept.removed
        if self.do == "remove":
            new.removed_at, new.removed = self.at, as_text(value_at(settled, self.at))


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
        if desk.mistakes or isinstance(model, list):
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
            news = "The playbook {} changes." if work.in_play() else "A new playbook: {}."
            play.say(news, definition.name, kind=NEWS)
        homebrew = without_source(with_definition(old, definition), definition)
        adopt(play, homebrew, f"{title} cannot be put in play now.")
        kept, document = play.state.aside.manuscripts, written(model)
        kept.pop(self.of, None)
        played = sorted((key for key in kept if kept[key].played), key=lambda k: -kept[k].played)
        for key in played[KEPT_PLAYED - 1 :]:
            del kept[key]
        latest = Manuscript(text=as_text(document), base=edition_in_play(work), order=desk.order)
        latest.played, key = play.state.adoptions, work.key_in_play(document)
        if len(kept) < MOST_MANUSCRIPTS:
            kept[self.of if key in kept and not kept[key].played else key] = latest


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
