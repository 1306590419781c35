"""`hearthtable campaigns`, and finding a campaign or a character by what was typed."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hearthtable.cli.data import data_option, has_database, opened_store
from hearthtable.kernel.model import folded, tidy_line
from hearthtable.kernel.refusal import Malformed, Missing
from hearthtable.kernel.terminal import json_option, print_json

if TYPE_CHECKING:
    from hearthtable.store.records import Campaign
    from hearthtable.store.store import Store


def pick(things: dict[str, str], wanted: str, noun: str) -> str:
    """The id that `wanted` stands for, among names by id. It is an id, or a name in any case."""
    given = folded(wanted)
    found = [given] if given in things else [i for i, n in things.items() if folded(n) == given]
    if len(found) > 1:
        raise Malformed("ambiguous", f"Several have that name; give one id of {', '.join(found)}.")
    if not found:
        listed = ", ".join(f"{tidy_line(name)} ({id})" for id, name in list(things.items())[:12])
        raise Missing("not_found", f"There is no {noun} {wanted!r}. There is: {listed or 'none'}.")
    return found[0]


def every_campaign(store: "Store") -> list["Campaign"]:
    return [*store.campaigns(), *store.campaigns("deleted")]


def pick_campaign(store: "Store", wanted: str) -> str:
    return pick({c.id: c.name for c in every_campaign(store)}, wanted, "campaign")


@click.command()
@data_option
@json_option
def campaigns(data: Path, as_json: bool) -> None:
    """List the campaigns, the most recently played first."""
    listed = []
    if has_database(data):
        with opened_store(data) as store:
            listed = every_campaign(store)
    if as_json:
        keys = ("id", "game", "name", "played", "status")
        return print_json([{key: getattr(c, key) for key in keys} for c in listed])
    for c in listed:
        mark = " (deleted)" if c.status == "deleted" else ""
        day = datetime.fromisoformat(c.played).astimezone().date()
        click.echo(f"{c.id}  {day}  {c.game:<13}  {c.name}{mark}")
    if not listed:
        click.echo("There are no campaigns yet.")
    return None
