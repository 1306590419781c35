"""The files that commands are given, and those that they write."""

import os
from collections.abc import Iterable
from pathlib import Path

import click

from hearthtable.kernel.game import Game
from hearthtable.kernel.refusal import Malformed, Refusal, TooLarge, not_utf8
from hearthtable.kernel.state import S
from hearthtable.store.files import create_private

HOMEBREW_LIMIT = 4_000_000

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

output_option = click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    metavar="FILE",
    help="Where to write it; - prints it.  [default: a new file, named after it]",
)


def text_of(file: Path, content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise not_utf8(file.name) from error


def with_homebrew(game: Game[S], state: S, files: Iterable[Path]) -> S:
    """Each is loaded in turn, and refused just where a table would refuse it."""
    for file in files:
        if game.lab.with_homebrew is None:
            raise Malformed("wrong_game", f"{game.title} has no homebrew.")
        with file.open("rb") as source:
            content = source.read(HOMEBREW_LIMIT + 1)
        if len(content) > HOMEBREW_LIMIT:
            raise TooLarge("too_large", f"{file.name} is over {HOMEBREW_LIMIT // 10**6} MB.")
        name = click.format_filename(file.name)
        state = game.lab.with_homebrew(state, name, text_of(file, content))
    return state


def save(parts: Iterable[bytes], output: Path | None, usual: str) -> None:
    if str(output) == "-":
        for part in parts:
            click.echo(part, nl=False)
        return
    if output is None and Path(usual).exists():
        raise Refusal("exists", f"{usual} is already there; say where to write with --output.")
    path = output or Path(usual)
    try:
        _write(parts, path)
    except OSError as error:
        raise Refusal("unwritable", f"{path} cannot be written: {error.strerror}.") from error
    click.echo(f"Wrote {path}")


def _write(parts: Iterable[bytes], path: Path) -> None:
    """An earlier file is replaced only by a whole one. A link or a pipe stays what it is."""
    if path.exists() and not path.is_file():
        with path.open("wb") as pipe:
            return pipe.writelines(parts)
    target = Path(os.path.realpath(path))
    unfinished = target.with_name(f".hearthtable-{os.getpid()}.part")
    try:
        with create_private(unfinished) as file:
            file.writelines(parts)
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)
