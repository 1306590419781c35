"""`hearthtable homebrew`, and what `hearthtable check` says of a homebrew file."""

import re
from collections.abc import Iterator
from pathlib import Path

import click

from hearthtable.games.shards.book.moves import in_a_paragraph
from hearthtable.games.shards.content import built_in, overlaid_with
from hearthtable.games.shards.content.schema import Feature, Homebrew, OwnRules, Playbook
from hearthtable.games.shards.content.words import STATS
from hearthtable.games.shards.homebrew.changes import rules_changes
from hearthtable.games.shards.homebrew.differences import differences
from hearthtable.games.shards.homebrew.files import file_of
from hearthtable.games.shards.homebrew.loading import read_file
from hearthtable.games.shards.homebrew.mistakes import quoted, suggestion
from hearthtable.games.shards.homebrew.move_checks import move_remarks
from hearthtable.games.shards.homebrew.one_file import is_one_file, unpack
from hearthtable.games.shards.homebrew.own_rules import TABLES
from hearthtable.games.shards.state import State
from hearthtable.kernel.documents.model import folded
from hearthtable.kernel.refusal import Refusal

_TELLTALE = re.compile(
    r"^[^\S\n]*"
    rf"(\[[\[ ]*({'|'.join(TABLES)}|abilities|stunts) *[\].]|(partial|full|surge)[^\S\n]*=)",
    re.I | re.M,
)


def check_file(name: str, text: str) -> list[str] | None:
    if is_one_file(text):
        return [*_whole(name, text)]
    if not name.lower().endswith(".toml") and not _TELLTALE.search(text):
        return None
    definition = read_file(Homebrew(), name, text)
    if isinstance(definition, OwnRules):
        changes = rules_changes(built_in().own, definition)
        return [
            "The numbers of Jewel Shards.",
            *(changes or ["All are the draft’s."]),
            *_moves(definition),
        ]
    return _described(definition)


def _moves(rules: OwnRules) -> Iterator[str]:
    """Each new or changed move, as the table understood it."""
    content = overlaid_with(Homebrew(rules=rules))
    for id, move in rules.moves.items():
        if not move.off:
            yield f"{move.name} ({id}): {in_a_paragraph(content, move)}"
    yield from move_remarks(content)


def _whole(file: str, text: str) -> Iterator[str]:
    state, name, note = unpack(file, text)
    yield f"All the homebrew of a Jewel Shards table: {name or 'a version with no name'}"
    yield from note.splitlines()
    found = differences(State(), state)
    yield from (f"{each.title}. {each.gist}." for each in found)
    if not found:
        yield "All is as in the draft."


def _described(book: Playbook) -> list[str]:
    def each(kind: str, features: tuple[Feature, ...]) -> list[str]:
        effects = (", ".join(e.effect for e in f.effects) or "no effects" for f in features)
        return [f"{kind}: {f.name} ({does})" for f, does in zip(features, effects, strict=True)]

    original = built_in().playbooks.get(book.id)
    standing = "It is a new playbook."
    if original:
        standing = f"It {'is the same as' if book == original else 'replaces'} {original.name}."
    return [
        f"A Jewel Shards playbook: {book.name}. {standing}",
        *(
            "Stats: " + ", ".join(f"{stat.title()} d{getattr(array, stat)}" for stat in STATS)
            for array in book.arrays
        ),
        f"Healing Surges: {book.surges} × d{book.surge}. Incapacitated at {book.damage_limit}.",
        *(f"From {b.at} damage: +d{b.bonus} on {', '.join(b.moves)}" for b in book.track),
        *each("Always", book.given),
        *each("Ability", book.abilities),
        *each("Stunt", book.stunts),
        f"Map steps: {len(book.map_steps)}. Advances: {sum(a.times for a in book.advances)}, "
        f"and later {sum(a.times for a in book.late_advances)}.",
    ]


@click.command()
@click.argument("what")
@click.option("--copy", is_flag=True, help="With new ids, to start a new playbook from.")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default="-",
    metavar="FILE",
    help="Write it to this file, as UTF-8, instead of printing it.",
)
def homebrew(what: str, copy: bool, output: Path) -> None:
    """Print a Jewel Shards playbook, or `numbers`, as TOML to edit and load into a campaign."""
    id, content = folded(what).removeprefix("the ").replace(" ", "-"), built_in()
    file = file_of(Homebrew(), id if id == "numbers" else f"{'copy' if copy else 'playbook'}:{id}")
    if file is None:
        hint = suggestion(id, ["numbers", *content.playbooks])
        raise click.UsageError(f"There is no playbook {quoted(what)}. {hint}")
    # As bytes, so that the file is UTF-8 whatever the terminal's encoding is.
    try:
        with click.open_file(output, "wb") as written:
            written.write(file[1].encode())
    except OSError as error:
        raise Refusal("unwritable", f"{output} cannot be written: {error.strerror}.") from error
