"""Every playbook and Ability on every move: new, advanced, and along the damage track."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.schema import Playbook
from hearthtable.games.shards.content.words import STATS
from hearthtable.games.shards.dice.odds import Odds
from hearthtable.games.shards.lab import growth
from hearthtable.games.shards.lab.pools import move_labels
from hearthtable.games.shards.lab.specimens import Specimen, mean, specimens, success
from hearthtable.games.shards.state import State
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import Blank, Choice, one_of
from hearthtable.kernel.studies.report import Cell, Chart, Column, Report, Table, columns
from hearthtable.kernel.studies.study import Bench, Given, Group, Progress
from hearthtable.lab.asking import read_what_fits

METHOD = (
    "Each chance is exact, and is the mean over the playbook’s Stat arrays unless one is named. "
    "A move is rolled with the Power that misses least, or with none, and Will You Shut Up with "
    "the best Stat. There is no Stunt. What an Ability does by itself counts, but not "
    "what is declared or paid for."
)


def playbook_blank(state: State) -> Blank:
    content = content_of(state)
    books = (Choice(book.id, content.titled(book)) for book in content.offered_playbooks())
    return one_of("playbook", "Playbook", [Choice("every", "Every playbook"), *books])


def chosen_books(state: State, values: Document) -> list[Playbook]:
    offered = content_of(state).offered_playbooks()
    return [book for book in offered if book.id == values["playbook"]] or offered


def form(bench: Bench[State], given: Given) -> list[Group]:
    labels = move_labels(content_of(bench.state))
    tiers = [Choice("success", "Any success", labels[0]), Choice("full", "A full one", labels[1])]
    powers = Blank("powers", "With the best Power", "flag", True)
    which = playbook_blank(bench.state)
    picked, _ = read_what_fits([Group("", [which])], given)
    most = max(len(book.arrays) for book in chosen_books(bench.state, picked))
    arrays = [Choice("mean", "Mean"), *(Choice(n, str(n)) for n in range(1, most + 1))]
    picks = [one_of("array", "Stat array", arrays), one_of("chance", "Chance of", tiers)]
    return [Group("", [which, *picks, powers])]


def bands(book: Playbook) -> Iterator[tuple[int, str]]:
    """Where each stretch of the damage track starts, and its name."""
    for start, end in pairwise([0, *(band.at for band in book.track), book.damage_limit]):
        yield start, f"{start} to {end - 1}"


def on_moves(
    group: Sequence[Specimen], measure: Callable[[Odds], Fraction], *, powers: bool = True
) -> list[Fraction]:
    """The mean across the moves, and then each move."""
    each = (one.best(kinds=None if powers else ()).values() for one in group)
    moves = [mean(map(measure, odds)) for odds in zip(*each, strict=True)]
    return [mean(moves), *moves]


def _sheet(one: Specimen) -> list[Cell]:
    character, powers = one.character, list(one.character.powers.values())
    best = max(powers, key=one.strength, default=None)
    stats = " ".join(f"d{character.stats[stat]}" for stat in STATS)
    return [stats, best.summary() if best else "None"]


def run(bench: Bench[State], values: Document, progress: Progress) -> Report:
    content, full = content_of(bench.state), values["chance"] == "full"
    books, label = chosen_books(bench.state, values), move_labels(content)[full]
    array = values["array"]
    lacking = [book for book in books if array != "mean" and array > len(book.arrays)]
    books = [book for book in books if book not in lacking]
    names = ", ".join(book.name for book in lacking)
    left_out = f" Left out, for having no array {array}: {names}." if lacking else ""
    power = "the best" if values["powers"] else "no"
    pairs = [(book, ability) for book in books for ability in book.abilities]
    rows: dict[str, list[list[Cell]]] = {id: [] for id in ("means", "new", "advanced", "sheets")}
    tracks: dict[str, list[list[Cell]]] = {book.id: [] for book in books}

    shown = {id: move for book in books for id, move in content.moves_for(book.id).items()}

    def chances(group: Sequence[Specimen]) -> list[Fraction | None]:
        """A move that is another playbook's has an empty cell."""
        overall, *each = on_moves(
            group, (lambda o: o.full) if full else success, powers=values["powers"]
        )
        own = dict(zip(content.moves_for(group[0].book.id), each, strict=True))
        return [overall, *map(own.get, shown)]

    for done, (book, ability) in enumerate(pairs):
        progress(done, len(pairs))
        group = specimens(bench.state, book, ability)
        if array != "mean":
            group = [group[array - 1]]
        name, new = (
            f"{ability.name} · {content.titled(book)}" if len(books) > 1 else ability.name,
            chances(group),
        )
        for damage, band in bands(book):
            for one in group:
                one.character.damage = damage
            tracks[book.id].append([ability.name, band, *chances(group)])
        for one in group:
            one.character.damage = 0
            growth.grow(one)
        advanced = chances(group)
        rows["means"].append([name, new[0], advanced[0]])
        rows["new"].append([name, *new])
        rows["advanced"].append([name, *advanced])
        rows["sheets"].append([name, *_sheet(group[0])])
    who, later = Column("Ability"), "After five advances"
    moves = columns("chance", "Mean", *(move.short_name for move in shown.values()))
    heat = Chart("heat", range(1, len(moves) + 1))
    track_heat = Chart("heat", range(2, len(moves) + 2))
    return Report(
        "Playbooks",
        [
            Table(
                "means",
                f"Mean chance of {label}",
                [who, *columns("chance", "New", later)],
                rows["means"],
                chart=Chart("bars", [1, 2]),
            ),
            Table("new", "New, on every move", [who, *moves], rows["new"], chart=heat),
            Table(
                "advanced", f"{later}, on every move", [who, *moves], rows["advanced"], chart=heat
            ),
            Table(
                "sheets",
                "What the five advances lead to",
                [who, *columns("text", "Stats", "Best Power")],
                rows["sheets"],
                f"From array {1 if array == 'mean' else array}. "
                f"The Stats are {', '.join(map(content.stat_name, STATS))}.",
            ),
            *(
                Table(
                    f"track-{book.id}",
                    f"Along the damage track: {content.titled(book)}",
                    [who, Column("Damage"), *moves],
                    tracks[book.id],
                    chart=track_heat,
                )
                for book in books
            ),
        ],
        summary=f"The chance of {label}, with {power} Power.{left_out}",
        method=[content.retold(METHOD), growth.POLICY],
    )
