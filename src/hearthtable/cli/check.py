"""`hearthtable check`: read a file as the table would, and change nothing."""

from pathlib import Path

import click

from hearthtable.games import all_games
from hearthtable.kernel.model import tidy_text
from hearthtable.kernel.refusal import Malformed


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def check(file: Path) -> None:
    """Read a file that the table can import, and say what it holds or what is wrong."""
    try:
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise Malformed("not_utf8", f"{file.name} is not UTF-8 text. Save it as UTF-8.") from error
    for game in all_games().values():
        if (report := game.check_file(file.name, text)) is not None:
            click.echo(tidy_text("\n".join(report)))
            return
    raise Malformed("unknown_file", f"{file.name} is not a kind of file that hearthtable reads.")
