"""`hearthtable campaigns` and `erase`, and finding a campaign or a character by what was typed."""

from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hearthtable.cli.data import backups_in, data_option, has_database, opened_store, readable_store
from hearthtable.kernel.dice.terminal import json_option, print_json
from hearthtable.kernel.documents.model import folded, tidy_short_text
from hearthtable.kernel.refusal import Malformed, Missing

if TYPE_CHECKING:
    from hearthtable.store.store import Store
    from hearthtable.table.keeping.catalogue import Listed
    from hearthtable.table.snapshot import Snapshot


def pick(things: dict[str, str], wanted: str, noun: str) -> str:
    """The id that `wanted` stands for, among names by id. It is an id, or a name in any case."""
    given = folded(wanted)
    found = [given] if given in things else [i for i, n in things.items() if folded(n) == given]
    if len(found) > 1:
        raise Malformed("ambiguous", f"Several have that name; give one id of {', '.join(found)}.")
    if not found:
        listed = ", ".join(
            f"{tidy_short_text(name)} ({id})" for id, name in list(things.items())[:12]
        )
        raise Missing("not_found", f"There is no {noun} {wanted!r}. There is: {listed or 'none'}.")
    return found[0]


def pick_campaign(store: "Store", wanted: str) -> str:
    from hearthtable.store.salvage import every_campaign

    return pick({c.id: c.name for c in every_campaign(store)}, wanted, "campaign")


def snapshot_named(store: "Store", wanted: str) -> "Snapshot":
    from hearthtable.table.snapshot import Snapshot

    if (stored := store.load(pick_campaign(store, wanted))) is None:
        raise Missing("not_found", "That campaign has gone.")
    return Snapshot.of(stored)


@click.command()
@data_option
@json_option
def campaigns(data: Path, as_json: bool) -> None:
    """List the campaigns, the most recently played first."""
    from hearthtable.table.keeping.catalogue import catalogue, told_apart

    listed = []
    if has_database(data):
        with readable_store(data) as store:
            listed = told_apart(catalogue(store, backups_in(data)))
    if as_json:
        return print_json([asdict(campaign) for campaign in listed])
    for c in listed:
        day = datetime.fromisoformat(c.played).astimezone().date()
        click.echo(f"{c.id}  {day}  {tidy_short_text(c.game):<13}  {_title(c)}")
    if not listed:
        click.echo("There are no campaigns yet.")
    return None


def _title(campaign: "Listed") -> str:
    arrived = campaign.imported and datetime.fromisoformat(campaign.imported).astimezone()
    marks = [
        campaign.copy and f"no. {campaign.copy}",
        arrived and f"imported {arrived:%Y-%m-%d %H:%M}",
        campaign.status == "deleted" and "deleted",
        campaign.damaged and "damaged",
    ]
    said = ", ".join(str(mark) for mark in marks if mark)
    return str(tidy_short_text(f"{campaign.name} ({said})" if said else campaign.name))


@click.command()
@click.argument("campaign")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@data_option
def erase(campaign: str, yes: bool, data: Path) -> None:
    """Erase a deleted campaign, given by its name or id, with all its backups. This is for good."""
    from hearthtable.table.keeping import deleting
    from hearthtable.table.keeping.catalogue import catalogue, lost

    backups = backups_in(data)
    with opened_store(data, if_in_use="stop it, or erase from its first page") as store:
        known = catalogue(store, backups)
        names = {c.id: c.name for c in (*known, *lost(backups, known))}
        id = pick({id: id for id in backups.marked("erasing")} | names, campaign, "campaign")
        deleting.require_erasable(store, backups, id)
        name = tidy_short_text(names.get(id, id))
        if not yes:
            click.confirm(f"Erase {name} and all its backups, for good?", abort=True)
        deleting.erase(store, backups, id)
        click.echo(f"Erased {name}.")
        if store.shared:
            click.echo("PostgreSQL may keep its text in unused space, its WAL and its own backups.")
