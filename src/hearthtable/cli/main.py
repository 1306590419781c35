"""The `hearthtable` command: its own subcommands, and those that the games bring."""

from typing import Any

import click

from hearthtable.cli import keeping
from hearthtable.cli.check import check
from hearthtable.cli.lab import lab
from hearthtable.cli.serve import serve
from hearthtable.games import all_games
from hearthtable.kernel.model import tidy_text
from hearthtable.kernel.refusal import Refusal

_GROUPS = {
    "odds": "Show the exact odds of a roll.",
    "roll": "Make a roll, or read one from physical dice.",
}


class BadInput(click.ClickException):
    exit_code = 2


class _Main(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise BadInput(str(tidy_text(refusal.message))) from refusal
        except click.exceptions.NoArgsIsHelpError:
            raise
        except click.UsageError as error:
            raise BadInput(error.format_message()) from error


@click.group("hearthtable", cls=_Main, commands=[serve, check, lab, *keeping.COMMANDS])
@click.version_option(package_name="hearthtable")
def main() -> None:
    """A play table that knows the rules."""


def _add_games() -> None:
    groups: dict[str, click.Group] = {"": main}
    for game in all_games().values():
        for words, command in game.command_line().items():
            group, _, name = words.rpartition(" ")
            if group not in groups:
                groups[group] = click.Group(group, help=_GROUPS.get(group))
                main.add_command(groups[group])
            groups[group].add_command(command, name)


_add_games()
