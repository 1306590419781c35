"""`hearthtable book`."""

from pathlib import Path
from typing import Any

import click

from hearthtable.cli.campaigns import snapshot_named
from hearthtable.cli.data import data_option, opened_store
from hearthtable.cli.files import FILE, output_option, save, with_homebrew
from hearthtable.games import all_games
from hearthtable.kernel.sight import Sight
from hearthtable.kernel.state import PUBLIC


def _sight(campaign: str | None, data: Path) -> Sight[Any]:
    """With no campaign, an empty one of the first game that has a book."""
    if campaign is None:
        empty = (Sight(game, game.state_type(), PUBLIC, {}) for game in all_games().values())
        return next(sight for sight in empty if sight.game.volume(sight))
    with opened_store(data) as store:
        return snapshot_named(store, campaign).sight(PUBLIC)


@click.command()
@output_option
@click.option("--homebrew", type=FILE, multiple=True, help="A homebrew file. Can be repeated.")
@click.option("--campaign", metavar="NAME", help="Start from its rules, by its name or id.")
@data_option
def book(output: Path | None, homebrew: tuple[Path, ...], campaign: str | None, data: Path) -> None:
    """Typeset the rules and playbooks of Jewel Shards as a PDF, which needs the extra `book`.

    An output that ends in .html gets the rules as one HTML file, and needs no extra.
    """
    from hearthtable.table.printing.coverage import uncovered
    from hearthtable.table.printing.typesetting import volume_of
    from hearthtable.web.book import as_html, as_pdf, book_name

    sight = _sight(campaign, data)
    game = sight.game
    volume = volume_of(Sight(game, with_homebrew(game, sight.state, homebrew), PUBLIC, {}))
    if output and output.suffix.lower() in (".html", ".htm"):
        save([as_html(game, volume)], output, "")
        return
    save([as_pdf(game, volume)], output, book_name(volume, ".pdf"))
    if lacking := uncovered(volume):
        click.echo(lacking, err=True)
