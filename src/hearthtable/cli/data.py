"""The data folder: where it is, the database in it, and the host key."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import filelock
import platformdirs

from hearthtable.kernel.refusal import Refusal
from hearthtable.table.tokens import new_token

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    default=lambda: platformdirs.user_data_path("hearthtable", appauthor=False),
    metavar="DIR",
    help="The folder for campaigns.  [default: your user data folder]",
)


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Make sure that the folder can be written, and that no other server is using it."""
    lock = filelock.FileLock(folder / "server.lock")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except filelock.Timeout as error:
        raise Refusal(
            "in_use", f"Another hearthtable is already using {folder}; stop it, or pass --data."
        ) from error
    except OSError as error:
        raise Refusal(
            "unwritable",
            f"The data folder {folder} cannot be written ({error.strerror}); "
            "choose another with --data.",
        ) from error
    try:
        yield
    finally:
        lock.release()


def host_key(folder: Path) -> str:
    """Kept between runs, so that the host's browser stays signed in."""
    if key := os.environ.get("HEARTHTABLE_HOST_KEY", "").strip():
        if not re.fullmatch(r"[!-~]+", key):
            raise Refusal("bad_key", "HEARTHTABLE_HOST_KEY must be ASCII, with no spaces.")
        return key
    file = folder / "host-key"
    file.touch(mode=0o600)
    if not (key := file.read_text().strip()):
        key = new_token()
        file.write_text(key)
    return key
