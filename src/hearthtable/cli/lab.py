"""`hearthtable lab GAME STUDY`. A study's options are made from its blanks."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from hearthtable.cli.data import data_option, opened_store
from hearthtable.cli.keeping import pick_campaign
from hearthtable.games import all_games
from hearthtable.kernel.model import tidy_line
from hearthtable.kernel.offers import Blank
from hearthtable.kernel.refusal import Malformed, Missing, TooLarge
from hearthtable.kernel.terminal import print_json
from hearthtable.lab import writing
from hearthtable.lab.asking import read_values, spelt
from hearthtable.lab.report import Report, shown
from hearthtable.lab.study import Bench, LoggedRoll, Progress, Study, quietly
from hearthtable.table.studies import GameLab, lab_of

HOMEBREW_LIMIT = 4_000_000
FORMATS = {
    "json": "Print JSON, with exact fractions.",
    "csv": "Print CSV, for a spreadsheet.",
    "markdown": "Print Markdown.",
}


def _option(blank: Blank) -> click.Option:
    flag, told = f"--{blank.name.replace('_', '-')}", [blank.label, blank.hint]
    if blank.kind == "flag":
        told.append("On unless turned off" if blank.value else "")
        text = ". ".join(filter(None, told)) + "."
        return click.Option([f"{flag}/--no-{flag[2:]}"], default=None, help=text)
    if blank.choices:
        count = "One" if blank.kind == "one" else "Any"
        told.append(f"{count} of: {', '.join(map(spelt, blank.choices))}")
    elif blank.kind == "many":
        told.append("Names or ids in the campaign")
    value = ",".join(blank.value) if blank.kind == "many" else blank.value
    usual = f"  [default: {value}]" if value else ""
    metavar = "N" if blank.kind == "number" else "TEXT"
    text = f"{'. '.join(filter(None, told))}.{usual}"
    return click.Option([flag], multiple=True, metavar=metavar, help=text)


def _campaign(lab: GameLab, study: Study, data: Path, name: str) -> Bench[Any]:
    from hearthtable.store.rolls import rolls
    from hearthtable.table.snapshot import Snapshot

    with opened_store(data) as store:
        id = pick_campaign(store, name)
        if (stored := store.load(id)) is None:
            raise Missing("not_found", "That campaign has gone.")
        snapshot = Snapshot.of(stored)
        if snapshot.game.id != lab.game.id:
            message = f"That campaign plays {snapshot.game.title}, not {lab.game.title}."
            raise Malformed("wrong_game", message)
        rows = rolls(store, id, snapshot.gm.actor) if study.reads_log else []
        return Bench(snapshot.state, [LoggedRoll(*row) for row in rows])


def _text_of(file: Path) -> str:
    with file.open("rb") as source:
        content = source.read(HOMEBREW_LIMIT + 1)
    if len(content) > HOMEBREW_LIMIT:
        raise TooLarge("too_large", f"{file.name} is over {HOMEBREW_LIMIT // 10**6} MB.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Malformed("not_utf8", f"{file.name} is not UTF-8 text. Save it as UTF-8.") from error


@contextmanager
def _progress(study: Study, slow: bool) -> Iterator[Progress]:
    if not (slow and sys.stderr.isatty()):
        yield quietly
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(study.title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _print_tables(report: Report) -> None:
    from rich import box, console, table

    def plain(text: str) -> str:
        return str(tidy_line(text))

    out = console.Console(markup=False, emoji=False, highlight=False)
    out.print(plain(report.title), style="bold")
    for line in filter(None, [report.summary, *map(writing.figure_text, report.figures)]):
        out.print(plain(line))
    for found in report.tables:
        out.print(f"\n{plain(found.title)} [{found.id}]", style="bold")
        if found.note:
            out.print(plain(found.note))
        grid = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for column in found.columns:
            words = column.unit == "text"
            grid.add_column(plain(column.label), justify="left" if words else "right")
        for row in found.rows:
            grid.add_row(
                *(plain(shown(x, c.unit)) for x, c in zip(row, found.columns, strict=True))
            )
        # A table too wide for the terminal runs over, so that no figure is cut short.
        usual, needed = out.width, out.measure(grid, options=out.options.update_width(9999))
        out.width = usual if out.is_terminal and needed.minimum < usual * 0.8 else needed.maximum
        out.print(grid)
        out.width = usual
    for line in report.method:
        out.print(f"\n{plain(line)}", style="dim")


def _run(
    lab: GameLab,
    study: Study,
    /,
    campaign: str | None,
    data: Path,
    table: str | None,
    homebrew: tuple[Path, ...] = (),
    **options: Any,
) -> None:
    formats = [name for name in FORMATS if options.pop(name)]
    if len(formats) > 1:
        raise Malformed("bad_value", f"Choose one of --{' and --'.join(formats)}.")
    bench = _campaign(lab, study, data, campaign) if campaign else Bench(lab.game.state_type())
    for file in homebrew:
        assert lab.with_homebrew
        bench = Bench(lab.with_homebrew(bench.state, file.name, _text_of(file)), bench.rolls)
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
            print_json(writing.as_json(report))
        case ["csv"]:
            click.echo(writing.as_csv(report).encode(), nl=False)
        case ["markdown"]:
            plain = not (given or campaign or homebrew or table)
            command = f"hearthtable lab {lab.word} {study.id} --markdown" if plain else ""
            click.echo(writing.as_markdown(report, command).encode(), nl=False)
        case _:
            _print_tables(report)


def _command(lab: GameLab, study: Study) -> click.Command:
    groups = study.form(Bench(lab.game.state_type()), {})
    params: list[click.Parameter] = [_option(blank) for group in groups for blank in group.asked()]
    about = "A campaign to study, by its name or id."
    params.append(
        click.Option(["--campaign"], required=study.reads_log, metavar="NAME", help=about)
    )
    if lab.with_homebrew:
        file = click.Path(exists=True, dir_okay=False, path_type=Path)
        about = "A homebrew file to use. Can be repeated."
        params.append(click.Option(["--homebrew"], type=file, multiple=True, help=about))
    params.append(click.Option(["--table"], metavar="ID", help="Only the table with this id."))
    params += [click.Option([f"--{name}"], is_flag=True, help=h) for name, h in FORMATS.items()]
    run = partial(_run, lab, study)
    return data_option(click.Command(study.id, callback=run, params=params, help=study.about))


class _Games(click.Group):
    """Studies are loaded only when they are asked for, so that other commands start quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [lab_of(id).word for id in all_games() if lab_of(id).studies]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for found in map(lab_of, all_games()):
            if cmd_name in (found.word, found.game.id):
                commands = [_command(found, study) for study in found.studies.values()]
                return click.Group(found.word, commands, help=f"Studies of {found.game.title}.")
        return None


lab = _Games("lab", help="Study the odds: pools, playbooks, fights and a campaign's record.")
