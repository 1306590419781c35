"""The process that runs typst: a book comes in on stdin as JSON, and its PDF goes out on stdout."""

import sys
from pathlib import Path

import typst

_HERE = Path(__file__).parent


def main() -> None:
    # With no fonts but ours, a book is the same on every machine.
    fonts = typst.Fonts(
        include_system_fonts=False, include_embedded_fonts=False, font_paths=[_HERE / "fonts"]
    )
    # As an input, nothing in the book can be read as markup.
    inputs = {"book": sys.stdin.buffer.read().decode()}
    book = typst.compile(
        _HERE / "book.typ", root=_HERE.parents[1], font_paths=fonts, sys_inputs=inputs
    )
    sys.stdout.buffer.write(book)
