"""The `hearthtable` command: its own subcommands, and those that the games bring."""

import io
import sys
from copy import copy
from typing import Any

import click

from hearthtable.cli.backups import backup, restore
from hearthtable.cli.book import book
from hearthtable.cli.campaigns import campaigns, erase
from hearthtable.cli.check import check
from hearthtable.cli.exports import export_campaign, import_file
from hearthtable.cli.lab import lab
from hearthtable.cli.serve import serve
from hearthtable.games import all_games
from hearthtable.kernel.documents.model import tidy_text
from hearthtable.kernel.refusal import Refusal

_GROUPS = {
    "odds": "Show the exact odds of a roll.",
    "roll": "Make a roll, or read one from physical dice.",
}


class BadInput(click.ClickException):
    exit_code = 2


class _Main(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        # Names come in any script, and a pipe on Windows would otherwise take only one.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise BadInput(str(tidy_text(refusal.message))) from refusal
        except click.exceptions.NoArgsIsHelpError:
            raise
        except click.UsageError as error:
            raise BadInput(error.format_message()) from error


@click.group(
    "hearthtable",
    cls=_Main,
    commands=[
        serve,
        check,
        lab,
        book,
        campaigns,
        export_campaign,
        import_file,
        backup,
        restore,
        erase,
    ],
    context_settings={"token_normalize_func": str.lower},
)
@click.version_option(package_name="hearthtable")
def main() -> None:
    """A play table that knows the rules."""


def _add_games() -> None:
    groups: dict[str, click.Group] = {"": main}
    for game in all_games().values():
        for words, command in game.command_line.items():
            group, _, name = words.rpartition(" ")
            if group not in groups:
                groups[group] = click.Group(group, help=_GROUPS.get(group))
                main.add_command(groups[group])
            groups[group].add_command(command, name)
            # A game also answers to the id that the API knows it by.
            if group in _GROUPS and name != game.id:
                alias = copy(command)
                alias.hidden = True
                groups[group].add_command(alias, game.id)


_add_games()
