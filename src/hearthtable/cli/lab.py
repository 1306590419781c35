"""`hearthtable lab GAME STUDY`. A study's options are made from its blanks."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from hearthtable.cli.campaigns import snapshot_named
from hearthtable.cli.data import data_option, opened_store
from hearthtable.cli.files import FILE, save, with_homebrew
from hearthtable.games import all_games
from hearthtable.kernel.game import Game
from hearthtable.kernel.offers import Blank
from hearthtable.kernel.refusal import Malformed
from hearthtable.kernel.studies.study import Bench, Group, LoggedRoll, Progress, Study, quietly
from hearthtable.lab import writing
from hearthtable.lab.asking import read_values, spelt

MOST_IN_HELP = 8
FORMATS = {
    "json": "Print JSON, with exact fractions.",
    "csv": "Print CSV, for a spreadsheet.",
    "markdown": "Print Markdown.",
}


def _word(game: Game[Any]) -> str:
    return game.lab.word or game.id


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _help(group: Group, blank: Blank) -> str:
    if group.prefix and blank is not group.switch:
        return f"{group.title}: in place of {_flag(blank.name.removeprefix(group.prefix))}."
    told = [blank.label, blank.hint]
    if len(blank.choices) > MOST_IN_HELP:
        examples = blank.choices[1 :: len(blank.choices) // 3]
        told.append(f"Such as {', '.join(map(spelt, examples))}")
    elif len(blank.choices) > 1:
        count = "One" if blank.kind == "one" else "Any"
        told.append(f"{count} of: {', '.join(map(spelt, blank.choices))}")
    elif blank.kind in ("one", "many"):
        told.append("By name or id, with --campaign")
    value = ",".join(blank.value) if blank.kind == "many" else blank.value
    usual = f"  [default: {'on' if value is True else value}]" if value else ""
    return f"{'. '.join(filter(None, told))}.{usual}"


def _option(group: Group, blank: Blank) -> click.Option:
    flag, text = _flag(blank.name), _help(group, blank)
    if blank.kind == "flag":
        return click.Option([f"{flag}/--no-{flag[2:]}"], default=None, help=text)
    metavar = "N" if blank.kind == "number" else "TEXT"
    return click.Option([flag], multiple=True, metavar=metavar, help=text)


def _campaign(game: Game[Any], study: Study, data: Path, name: str) -> Bench[Any]:
    from hearthtable.store.rolls import rolls
    from hearthtable.table.playtest.versions import shelved

    with opened_store(data) as store:
        snapshot = snapshot_named(store, name)
        if snapshot.game.id != game.id:
            message = f"That campaign plays {snapshot.game.title}, not {game.title}."
            raise Malformed("wrong_game", message)
        rows = rolls(store, snapshot.campaign.id, snapshot.gm.actor) if study.reads_log else []
        versions = shelved(store, snapshot) if study.reads_versions else {}
        return Bench(snapshot.state, [LoggedRoll(*row) for row in rows], versions)


@contextmanager
def _progress(study: Study, slow: bool) -> Iterator[Progress]:
    if not (slow and sys.stderr.isatty()):
        yield quietly
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(study.title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _run(
    game: Game[Any],
    study: Study,
    /,
    campaign: str | None,
    data: Path,
    table: str | None,
    output: Path | None,
    homebrew: tuple[Path, ...] = (),
    **options: Any,
) -> None:
    formats = [name for name in FORMATS if options.pop(name)]
    if len(formats) > 1:
        raise Malformed("bad_value", f"Choose one of --{' and --'.join(formats)}.")
    if output and not formats:
        raise Malformed("bad_value", f"--output needs one of --{', --'.join(FORMATS)}.")
    bench = _campaign(game, study, data, campaign) if campaign else Bench(game.state_type())
    bench = replace(bench, state=with_homebrew(game, bench.state, homebrew))
    given = {
        name: [str(typed)] if isinstance(typed, bool) else typed
        for name, typed in options.items()
        if typed not in (None, ())
    }
    values = read_values(study.form(bench, given), given)
    with _progress(study, study.slow(bench, values)) as progress:
        report = writing.only(study.run(bench, values, progress), table)
    match formats:
        case ["json"]:
            text = json.dumps(writing.as_json(report)) + "\n"
        case ["csv"]:
            text = writing.as_csv(report)
        case ["markdown"]:
            plain = not (given or campaign or homebrew or table)
            command = f"hearthtable lab {_word(game)} {study.id} --markdown" if plain else ""
            text = writing.as_markdown(report, command)
        case _:
            from hearthtable.lab.terminal import print_tables

            print_tables(report)
            return
    save([text.encode()], output or Path("-"), "")


def _command(game: Game[Any], study: Study) -> click.Command:
    groups = study.form(Bench(game.state_type()), {})
    params: list[click.Parameter] = [_option(g, blank) for g in groups for blank in g.asked()]
    about = "A campaign to study, by its name or id."
    params.append(
        click.Option(["--campaign"], required=study.reads_log, metavar="NAME", help=about)
    )
    if game.lab.with_homebrew:
        about = "A homebrew file to use. Can be repeated."
        params.append(click.Option(["--homebrew"], type=FILE, multiple=True, help=about))
    params.append(click.Option(["--table"], metavar="ID", help="Only the table with this id."))
    params += [click.Option([f"--{name}"], is_flag=True, help=h) for name, h in FORMATS.items()]
    about, path = "Write that to this file, as UTF-8.", click.Path(dir_okay=False, path_type=Path)
    params.append(click.Option(["--output", "-o"], type=path, metavar="FILE", help=about))
    run = partial(_run, game, study)
    return data_option(click.Command(study.id, callback=run, params=params, help=study.about))


class _Games(click.Group):
    """Options are made only for the game that is asked for, so other commands start quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [_word(game) for game in all_games().values() if game.lab.studies]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for game in all_games().values():
            if cmd_name.lower() in (_word(game), game.id):
                commands = [_command(game, study) for study in game.lab.studies]
                return click.Group(_word(game), commands, help=f"Studies of {game.title}.")
        return None


lab = _Games("lab", help="Study the odds: pools, playbooks, fights and a campaign's record.")
