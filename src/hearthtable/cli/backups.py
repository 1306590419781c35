"""`hearthtable backup` and `hearthtable restore`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from hearthtable.cli.campaigns import every_campaign
from hearthtable.cli.data import backups_in, data_option, opened_store
from hearthtable.cli.files import FILE
from hearthtable.kernel.model import tidy_line
from hearthtable.kernel.refusal import Malformed, Missing, Refusal

if TYPE_CHECKING:
    from hearthtable.store.store import Store


@click.command()
@data_option
def backup(data: Path) -> None:
    """Back up whatever has changed now, and list every campaign's backups."""
    from hearthtable.table.chores import back_up_changed

    backups = backups_in(data)
    with opened_store(data) as store:
        for failure in back_up_changed(store, backups):
            raise failure
    for id in backups.ids():
        click.echo(f"{tidy_line(backups.name_of(id))} ({id})")
        for one in backups.of(id):
            click.echo(f"  {one.made.astimezone():%Y-%m-%d %H:%M}  {one.path}")


@click.command()
@click.argument("file", required=False, type=FILE)
@click.option("--all", "everything", is_flag=True, help="Every campaign that the database lacks.")
@data_option
def restore(file: Path | None, everything: bool, data: Path) -> None:
    """Put a campaign back as a backup FILE has it. What that replaces is backed up first."""
    if everything == bool(file):
        raise Malformed("malformed", "Give one backup file, or --all.")
    backups = backups_in(data)
    if_in_use = "stop it, or restore from its Backups page"
    with opened_store(data, create=bool(file or backups.ids()), if_in_use=if_in_use) as store:
        if file:
            return _restore_first(store, data, [file])
        if not backups.ids():
            raise Missing("no_backup", f"There are no backups in {backups.folder}.")
        lost = sorted(set(backups.ids()) - {campaign.id for campaign in every_campaign(store)})
        failed = []
        for id in lost:
            try:
                _restore_first(store, data, [one.path for one in backups.of(id)])
            except Refusal as refusal:
                failed.append(f"Campaign {id} was not restored: {refusal}")
        if failed:
            raise Refusal("not_restored", "\n".join(failed))
        if not lost:
            click.echo("Every campaign that has a backup is already in the database.")
    return None


def _restore_first(store: "Store", data: Path, files: list[Path]) -> None:
    for file in files:
        try:
            campaign = backups_in(data).restore(store, file)
        except Malformed as damage:
            if file == files[-1]:
                raise
            click.echo(f"Trying the backup before {file.name}, since: {damage}", err=True)
        else:
            click.echo(f"Restored {campaign.name} from {file.name}")
            return
