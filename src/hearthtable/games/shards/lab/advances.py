"""What each advance is worth, in points of success."""

from collections.abc import Sequence
from fractions import Fraction

from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.schema import Advance, Playbook
from hearthtable.games.shards.content.words import spelled
from hearthtable.games.shards.lab import growth
from hearthtable.games.shards.lab.playbooks import chosen_books, playbook_blank
from hearthtable.games.shards.lab.pools import move_labels
from hearthtable.games.shards.lab.specimens import Specimen, mean, specimens
from hearthtable.games.shards.lab.worth import POINTS
from hearthtable.games.shards.state import State
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.studies.report import Cell, Chart, Column, Report, Table, columns
from hearthtable.kernel.studies.study import Bench, Given, Group, Progress


def form(bench: Bench[State], given: Given) -> list[Group]:
    return [Group("", [playbook_blank(bench.state)])]


def worth(group: Sequence[Specimen], advance: Advance) -> list[Fraction | None]:
    """The mean gains, in any success and in full ones, of those who can spend it on dice."""
    gains = []
    for one in group:
        if advance in growth.open_advances(one):
            ways = [*growth.uses(one, advance), *growth.stunt_uses(one, advance)]
            if best := max((growth.rating(one, use) for use in ways), default=None):
                gains.append([new - old for new, old in zip(best, growth.rating(one), strict=True)])
    return [mean(side) for side in zip(*gains, strict=True)] or [None, None]


def _table(state: State, book: Playbook, labels: tuple[str, str]) -> Table:
    group = [one for ability in book.abilities for one in specimens(state, book, ability)]
    advances = (*book.advances, *book.late_advances)
    rows: list[list[Cell]] = [[advance.text, *worth(group, advance)] for advance in advances]
    for one in group:
        growth.grow(one)
    for row, advance in zip(rows, advances, strict=True):
        row += worth(group, advance)
    idle = [row for row in rows if all(cell is None for cell in row[1:])]
    heads = [f"{when}, {label}" for when in ("First", "Sixth") for label in labels]
    return Table(
        book.id,
        group[0].content.titled(book),
        [Column("Advance"), *columns("points", *heads)],
        [row for row in rows if row not in idle],
        f"These give no Stat or Power: {'; '.join(str(row[0]) for row in idle)}." if idle else "",
        Chart("heat", [1, 2, 3, 4]),
    )


def run(bench: Bench[State], values: Document, progress: Progress) -> Report:
    books, tables = chosen_books(bench.state, values), []
    labels = move_labels(content_of(bench.state))
    for done, book in enumerate(books):
        progress(done, len(books))
        tables.append(_table(bench.state, book, labels))
    moves = len(content_of(bench.state).moves_for(None))
    return Report(
        "What advances are worth",
        tables,
        summary=f"Points of success across the {spelled(moves)} moves, for an advance "
        f"taken first or sixth. {POINTS}",
        method=[
            "Each advance is spent in its best way, and the gain is averaged over the Abilities "
            "and Stat arrays that can take it. A Stunt counts for the Powers that it gives, and "
            "nothing else. An empty cell is an advance that cannot be spent on dice then.",
            f"Five advances come before the sixth. {growth.POLICY}",
        ],
    )
