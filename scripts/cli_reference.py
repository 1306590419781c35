"""Writes docs/cli.md from the commands' own help. Run it with `uv run python`."""

from collections.abc import Iterator
from pathlib import Path

import click

from hearthtable.cli.main import main

PAGE = Path(__file__).parent.parent / "docs" / "cli.md"
INTRODUCTION = """# Command line

In a checkout, put `uv run` before each command. Output is UTF-8. Bad input exits with status 2 and
one message. This page is written by `scripts/cli_reference.py`.
"""


def sections(command: click.Command, name: str, parent: click.Context | None) -> Iterator[str]:
    context = click.Context(command, parent, name, terminal_width=96, max_content_width=96)
    if command.hidden:
        return
    if parent is None or not isinstance(command, click.Group):
        yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    if isinstance(command, click.Group):
        for word in command.list_commands(context):
            yield from sections(command.get_command(context, word), word, context)


def reference() -> str:
    return "\n".join([INTRODUCTION, *sections(main, "hearthtable", None)])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
