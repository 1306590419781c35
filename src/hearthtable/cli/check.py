"""`hearthtable check`: read a file as the table would, and change nothing."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import click

from hearthtable.cli.files import FILE, text_of
from hearthtable.games import all_games
from hearthtable.kernel.documents.model import tidy_text
from hearthtable.kernel.refusal import Malformed, TooLarge

# Every file of ours has this key. An editor may have moved it, but not past the log.
_OURS = re.compile(rb'"hearthtable"\s*:\s*"(campaign|character|playtest)"')


@click.command()
@click.argument("file", type=FILE)
def check(file: Path) -> None:
    """Read a file that the table can import, and say what it holds or what is wrong.

    That is an exported campaign or character, an adventure, a backup, homebrew, a playtest,
    another tool's character, or a Markdown file or zipped vault for the notebook.
    """
    from hearthtable.table.adventures.checking import describe_adventure
    from hearthtable.table.keeping.backups import opened
    from hearthtable.table.keeping.characters import describe_character
    from hearthtable.table.keeping.envelope import is_adventure
    from hearthtable.table.limits import MB, STATE_LIMIT
    from hearthtable.table.notebook.vault.arrival import described
    from hearthtable.table.notebook.vault.unpacking import is_vault
    from hearthtable.table.playtest.pooling import describe_playtest

    name = click.format_filename(file.name)
    with opened(file) as source:
        start = source.read(STATE_LIMIT + 1)
        if is_vault(start, name):
            report = list(described(source, name))
        elif is_adventure(start):
            report = list(describe_adventure(source))
        elif ours := _OURS.search(start):
            describe = {b"character": describe_character, b"playtest": describe_playtest}.get(
                ours[1]
            )
            report = list(describe(source) if describe else _campaign(source, file.parent))
        elif len(start) > STATE_LIMIT:
            raise TooLarge("too_large", f"Only a campaign can be over {STATE_LIMIT // MB} MB.")
        else:
            report = _of_a_game(name, text_of(file, start))
    click.echo(tidy_text("\n".join(report)))


def _campaign(source: IO[bytes], folder: Path) -> Iterator[str]:
    from hearthtable.table.keeping.importing import read_export

    arrival = read_export(source, folder)
    snapshot, state = arrival.snapshot, arrival.snapshot.state
    kind = "A backup of a" if arrival.keys else "A"
    yield f"{kind} {snapshot.game.title} campaign: {snapshot.campaign.name}"
    yield f"Characters: {', '.join(c.name for c in state.characters.values()) or 'none'}"
    yield f"Players: {', '.join(snapshot.players.values()) or 'none'}"
    yield f"Sessions: {state.session}. NPCs: {len(state.npcs)}."
    yield f"Open questions: {len(state.prompts)}. Lines of log: {snapshot.last_number}."
    pages = snapshot.notebook.pages.values()
    deleted, shown = sum(page.deleted for page in pages), sum(bool(page.shown) for page in pages)
    yield f"Pages: {len(pages) - deleted}. Handouts: {shown}. Deleted pages: {deleted}."
    yield f"Pictures: {arrival.tally.pictures}."


def _of_a_game(name: str, text: str) -> list[str]:
    for game in all_games().values():
        if (report := game.check_file(name, text)) is not None:
            return report
    cause = "is not a kind of file that hearthtable reads" if text.strip() else "is empty"
    raise Malformed("unknown_file", f"{name} {cause}.")
