"""The commands for keeping games: list, export, import, back up and restore."""

import asyncio
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

from hearthtable.cli.data import backups_in, data_option, opened_store
from hearthtable.kernel.model import Document, tidy_line
from hearthtable.kernel.refusal import Malformed, Missing, Refusal
from hearthtable.kernel.terminal import json_option, print_json

if TYPE_CHECKING:
    from hearthtable.store.records import Campaign
    from hearthtable.store.store import Store

file_argument = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
output_option = click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    metavar="FILE",
    help="Where to write it; - prints it.  [default: a new file, named after it]",
)


def pick(things: dict[str, str], wanted: str, noun: str) -> str:
    """The id that `wanted` stands for, among names by id. It is an id, or a name in any case."""
    given = str(tidy_line(wanted)).casefold()
    found = [given] if given in things else [i for i, n in things.items() if n.casefold() == given]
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


def save(parts: Iterable[bytes], output: Path | None, usual: str) -> None:
    if str(output) == "-":
        for part in parts:
            click.echo(part, nl=False)
        return
    if output is None and Path(usual).exists():
        raise Refusal("exists", f"{usual} is already there; say where to write with --output.")
    path = output or Path(usual)
    # An earlier export of that name is replaced only by a whole one.
    unfinished = path.with_name(f".hearthtable-{os.getpid()}.part")
    try:
        with unfinished.open("wb") as file:
            file.writelines(parts)
        unfinished.replace(path)
    except OSError as error:
        raise Refusal("unwritable", f"{path} cannot be written: {error.strerror}.") from error
    finally:
        if unfinished.exists():
            unfinished.unlink()
    click.echo(f"Wrote {path}")


@click.command()
@data_option
@json_option
def campaigns(data: Path, as_json: bool) -> None:
    """List the campaigns, the most recently played first."""
    with opened_store(data) as store:
        listed = every_campaign(store)
    if as_json:
        keys = ("id", "game", "name", "played", "status")
        return print_json([{key: getattr(c, key) for key in keys} for c in listed])
    for c in listed:
        mark = " (deleted)" if c.status == "deleted" else ""
        click.echo(f"{c.id}  {c.played[:10]}  {c.game:<13}  {c.name}{mark}")
    if not listed:
        click.echo("There are no campaigns yet.")
    return None


@click.command("export")
@click.argument("campaign")
@click.option("--character", metavar="NAME", help="Only this character, as the GM sees them.")
@output_option
@click.option("--no-log", is_flag=True, help="Leave the log out.")
@data_option
def export_campaign(
    campaign: str, character: str | None, output: Path | None, no_log: bool, data: Path
) -> None:
    """Write a campaign, given by its name or id, to one JSON file."""
    from hearthtable.store.bulk import outline
    from hearthtable.table.characters import export_character
    from hearthtable.table.exporting import export, file_name
    from hearthtable.table.tables import Tables

    with opened_store(data) as store:
        id = pick_campaign(store, campaign)
        if character is None:
            found = outline(store, id)
            return save(export(store, found, log=not no_log), output, file_name(found.name))
        snapshot = asyncio.run(Tables(store).snapshot(id, deleted=True))
    names = {id: one.name for id, one in snapshot.state.characters.items()}
    name, content = export_character(
        snapshot, snapshot.gm.actor, pick(names, character, "character")
    )
    return save([content], output, name)


@click.command("import")
@file_argument
@click.option("--into", metavar="CAMPAIGN", help="For a character: the campaign that they join.")
@data_option
@json_option
def import_file(file: Path, into: str | None, data: Path, as_json: bool) -> None:
    """Add an exported campaign as a new one, or with --into, an exported character."""
    from hearthtable.table.backups import opened
    from hearthtable.table.importing import import_campaign

    # A server on SQLite would not notice a change to a campaign that it has open.
    if_in_use = "stop it, or import from the campaign's Export page" if into else None
    with opened_store(data, if_in_use=if_in_use) as store, opened(file) as export:
        if into:
            made = _bring_character(store, pick_campaign(store, into), export)
            said = f"Imported as character {made['made'][0]}, free for a player to take."
        else:
            made = import_campaign(store, export)
            said = (
                f"Imported as campaign {made['id']}. Open it from the host's first page, or\n"
                f"add this GM link to the server's address: {made['link']}"
            )
    click.echo(json.dumps(made) if as_json else said)


def _bring_character(store: "Store", id: str, file: IO[bytes]) -> Document:
    from hearthtable.kernel.decide import decide
    from hearthtable.table.characters import read_character
    from hearthtable.table.effect import Effect
    from hearthtable.table.snapshot import Snapshot
    from hearthtable.table.tables import Tables

    tables = Tables(store)

    def bring(at: Snapshot) -> Effect:
        _, command = read_character(file, at.game)
        return Effect(decide(at.game, at.document, at.gm.actor, command, tables.dice, at.players))

    return asyncio.run(tables.apply(id, bring))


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
@click.argument(
    "file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--all", "everything", is_flag=True, help="Every campaign that the database lacks.")
@data_option
def restore(file: Path | None, everything: bool, data: Path) -> None:
    """Put a campaign back as a backup FILE has it. What that replaces is backed up first."""
    if everything == bool(file):
        raise Malformed("malformed", "Give one backup file, or --all.")
    backups = backups_in(data)
    with opened_store(data, if_in_use="stop it, or restore from its Backups page") as store:
        if file:
            return _restore_first(store, data, [file])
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


COMMANDS = [campaigns, export_campaign, import_file, backup, restore]
