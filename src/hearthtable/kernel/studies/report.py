"""What a study finds. The page, the terminal, CSV and JSON are all drawn from this."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from hearthtable.kernel.events import Tone

# An exact figure is a Fraction, and an estimate is a float.
Number = int | float | Fraction
Cell = str | Number | None
# A chance runs from 0 to 1. Points are the difference of two chances, shown in hundredths.
Unit = Literal["text", "count", "number", "chance", "points"]


@dataclass(frozen=True, slots=True)
class Column:
    label: str
    unit: Unit = "text"


@dataclass(frozen=True, slots=True)
class Chart:
    """Columns are named by their places. `heat` shades the table itself."""

    kind: Literal["columns", "bars", "lines", "heat"]
    series: Sequence[int]
    label: int = 0
    # The columns with the ends of the first series' interval.
    interval: tuple[int, int] | None = None
    # One for each row.
    tones: Sequence[Tone] = ()


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    chart: Chart | None = None


@dataclass(frozen=True, slots=True)
class Figure:
    """A number that leads the report."""

    label: str
    value: Number
    unit: Unit
    interval: tuple[float, float] | None = None
    tone: Tone | None = None


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    tables: Sequence[Table]
    figures: Sequence[Figure] = ()
    # What was asked, and how it was worked out.
    summary: str = ""
    method: Sequence[str] = ()


def columns(unit: Unit, *labels: str) -> list[Column]:
    return [Column(label, unit) for label in labels]


def shown(cell: Cell, unit: Unit) -> str:
    """For people. Nothing is rounded to 0% or 100% unless it is impossible or certain."""
    if cell is None or isinstance(cell, str):
        return cell or ""
    if unit == "chance":
        text = f"{float(cell):.1%}"
        if text in ("0.0%", "100.0%") and cell not in (0, 1):
            return "<0.1%" if text == "0.0%" else ">99.9%"
        return text
    if unit == "points":
        points = round(float(cell) * 100, 1)
        text = f"{points:+.1f}" if points else "0.0"
    else:
        text = f"{float(cell):,.1f}" if unit == "number" else str(cell)
    return text.replace("-", "−")


def interval_text(interval: tuple[Number, Number], unit: Unit) -> str:
    return " to ".join(shown(end, unit) for end in interval)
