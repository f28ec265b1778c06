"""Numbers, tables and the marked parts of a page."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

MISSING = "-"


def figure(value: float | None, digits: int = 3) -> str:
    """With as many significant digits as a timing has, and never an exponent."""
    if value is None:
        return MISSING
    rounded = float(f"{value:.{digits}g}")
    decimals = digits - 1 - math.floor(math.log10(rounded))
    return f"{rounded:,.{max(decimals, 0)}f}"


def times(value: float | None) -> str:
    return MISSING if value is None else f"{figure(value)}\N{MULTIPLICATION SIGN}"


def table(header: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    """Padded, so that it reads in a terminal too. Columns after the text are set to the right."""
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]

    def line(cells: Sequence[str]) -> str:
        padded = (
            cell.ljust(width) if index < text_columns else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(cells, widths, strict=True))
        )
        return f"| {' | '.join(padded)} |"

    rule = ["-" * (w - 1) + ("-" if i < text_columns else ":") for i, w in enumerate(widths)]
    return "\n".join(map(line, [header, rule, *rows]))


def replace_marked(page: str, key: str, text: str) -> str:
    """Puts `text` between `<!-- bench:KEY -->` and `<!-- /bench:KEY -->`."""
    start, end = f"<!-- bench:{key} -->", f"<!-- /bench:{key} -->"
    page, count = re.subn(f"{start}.*?{end}", lambda _: f"{start}\n{text}\n{end}", page, flags=re.S)
    if count == 0:
        raise ValueError(f"the page lacks the markers {start} and {end}")
    return page
