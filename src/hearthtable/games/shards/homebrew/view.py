"""The Demon Lord's homebrew page. Its focus names a file to export."""

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.content import built_in, content_of
from hearthtable.games.shards.content.schema import Playbook
from hearthtable.games.shards.homebrew.breakage import addition_users
from hearthtable.games.shards.homebrew.catching_up import left_behind
from hearthtable.games.shards.homebrew.changes import rules_changes
from hearthtable.games.shards.homebrew.commands import (
    ANYWAY,
    CatchUp,
    LoadHomebrew,
    RemoveHomebrew,
    SetAdditions,
)
from hearthtable.games.shards.homebrew.files import edition_of, file_of
from hearthtable.games.shards.moves.plain_odds import plain_odds
from hearthtable.games.shards.views.badges import badge
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import Blank
from hearthtable.kernel.people.views import person_view


def _playbook(sight: Sight, book: Playbook) -> Document:
    content, original = content_of(sight.state), built_in().playbooks.get(book.id)
    players = [c.name for c in sight.state.characters.values() if c.playbook == book.id]
    undoes = f"{original.name} goes back to how it came." if original else "The playbook goes."
    return {
        "id": book.id,
        **badge(book),
        "label": content.label(book),
        "off": book.addition and not content.additions,
        "abilities": [ability.name for ability in book.abilities],
        "players": players,
        "remove": sight.offer(
            "Restore" if original else "Remove",
            RemoveHomebrew,
            confirm=[undoes],
            style="danger",
            playbook=book.id,
        )
        # Those who play it would be left without a playbook.
        if original or not players
        else None,
    }


def _file(sight: Sight) -> Document | None:
    if not (file := file_of(sight.state.homebrew, sight.focus)):
        return None
    name, text = file
    blank = Blank("text", name, "text")
    return {
        "name": name,
        "text": text,
        "edition": edition_of(text),
        "load": sight.offer("Load", LoadHomebrew, blank, name=name),
        "anyway": Blank("anyway", ANYWAY, "flag"),
    }


def _behind(sight: Sight) -> list[Document]:
    people: dict[str, Document] = {}
    for person, how in left_behind(sight.state):
        mend = sight.offer("Give it now", CatchUp, character=person.id)
        row: Document = {**person_view(person), "hows": [], "mend": mend}
        people.setdefault(person.id, row)["hows"].append(how)
    return list(people.values())


def homebrew_section(sight: Sight) -> Document | None:
    if not sight.is_gm:
        return None
    content = content_of(sight.state)
    on, numbers = content.additions, content.numbers
    users = list(addition_users(sight.state)) if on else []
    return {
        "load": sight.offer(
            "Load", LoadHomebrew, Blank("text", "A homebrew file", "file"), versions=False
        ),
        "file": _file(sight),
        "behind": _behind(sight),
        "playbooks": [_playbook(sight, book) for book in content.playbooks.values()],
        "numbers": {
            "changes": rules_changes(built_in().own, content.own),
            "partial": numbers.partial,
            "full": numbers.full,
            "odds": plain_odds(content, sight.state.house_rules, 8).shares(),
            "remove": sight.offer(
                "Restore all of the draft’s rules",
                RemoveHomebrew,
                confirm=["Your numbers, Stats, moves, Conditions, rulings and passages all go."],
                style="danger",
            ),
        },
        "additions": {
            "on": on,
            "users": users,
            "switch": None
            if users
            else sight.offer(f"Switch {'off' if on else 'on'}", SetAdditions, on=not on),
        },
    }
