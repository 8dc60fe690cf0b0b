"""A table of numbers as people save it: with any common separator, and perhaps a title, a header and row names."""

from __future__ import annotations

import re
import statistics
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from shatter.errors import InputError
from shatter.formula.numbers import Point, Rational, exact
from shatter.readers.columns import INDEX_HEADERS, Columns, locate
from shatter.readers.text import SHEET_ERROR, Text, split_cells

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", " ": "spaces"}
_DECIMAL_COMMA = re.compile(r"[-+−]?\d*,\d+([eE][-+]?\d+)?")
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[,.]\d{3}")
_NO_VALUE = rf"{SHEET_ERROR}|(?i:[-+]?(nan|inf|n/?a)\s*$)"  # what spreadsheets and programs write in place of a number
_COMMENT = re.compile(rf"\s*(?!{_NO_VALUE})#(?![,;\t])")
_TRUTHS = {"true": 1, "false": 0}


class Grid(NamedTuple):
    rows: list[Point]
    header: list[str] | None
    names: list[str] | None


class _Row(NamedTuple):
    line: int
    cells: list[str]


class _Misread(InputError):
    """One way to split the cells fails. `progress` is how far it got, so that the likeliest way is reported."""

    def __init__(self, message: str, progress: int) -> None:
        super().__init__(message)
        self.progress = progress


def read_grid(text: Text, width: int | None, name: str, columns: Columns = None) -> Grid:
    """A `width` settles how the cells are split. Without one, the reading with the most columns is taken."""
    lines = [(number, line) for number, line in enumerate(text.content.split("\n"), 1) if line.strip()]
    readings: dict[str, Grid] = {}
    failures = []
    for separator in _candidates(text):
        try:
            rows = _rows(lines, separator)
            if columns is None:
                rows = _without_remarks(rows)
            else:
                rows = _picked(_with_corner(rows), columns, width, ragged=separator != " ")
                width = len(rows[-1].cells)
            grid = _grid(rows, width)
        except _Misread as failure:
            failures.append(failure)
            continue
        if all(grid.rows != other.rows for other in readings.values()):
            readings[_SEPARATORS.get(separator, separator)] = grid
    if len(readings) > 1 and width:
        raise InputError(f"{name} can be split at {' or at '.join(readings)}; save it with one separator")
    if not readings:
        raise InputError(f"{name}: {max(failures, key=lambda failure: failure.progress)}")
    best = max(readings.values(), key=lambda grid: len(grid.rows[0]))
    if (
        not width
        and len(best.rows[0]) == 1
        and failures
        and not text.separator
        and any("," in line for _, line in lines[-len(best.rows) :])
    ):
        raise InputError(f"{name}: {failures[0]}")  # ragged rows, and not one column with decimal commas
    return best


def _candidates(text: Text) -> list[str]:
    """Those that occur. With none, any will do."""
    return [text.separator] if text.separator else [sign for sign in _SEPARATORS if sign in text.content or sign == ";"]


def _with_corner(rows: list[_Row]) -> list[_Row]:
    """R writes no header above its column of row names."""
    width = len(rows[-1].cells) - 1 if rows else 0
    start = next((place for place, row in enumerate(rows) if len(row.cells) > width), 0)
    if not start or len(header := rows[start - 1].cells) != width or not _is_heading(header, width):
        return rows
    if not _leading_columns(header, rows[start:], width):
        return rows
    return [*rows[: start - 1], _Row(rows[start - 1].line, ["", *header]), *rows[start:]]


def _picked(rows: list[_Row], columns: Columns, width: int | None, *, ragged: bool) -> list[_Row]:
    try:
        header, places = locate(columns, [row.cells for row in rows])
    except InputError as error:
        raise _Misread(str(error), max((len(row.cells) for row in rows), default=0) - 10**6) from None
    if width not in (None, len(places)):
        raise _Misread(f"--columns names {len(places)}, and a point of this class has {width} coordinates", 10**9)
    if (start := next((place for place, row in enumerate(rows) if len(row.cells) > max(places)), None)) is None:
        raise _Misread(f"no line has a column {max(places) + 1}", -1)
    rows = rows[start if header is None else header :]
    if not ragged and (odd := next((row for row in rows[1:] if len(row.cells) != len(rows[-1].cells)), None)):
        raise _Misread(f"lines {odd.line} and {rows[-1].line} differ in length, so blanks cannot tell the columns", 0)
    return [_Row(line, [cells[place] if place < len(cells) else "" for place in places]) for line, cells in rows]


def _without_remarks(rows: list[_Row]) -> list[_Row]:
    """Drops the last columns if they have a header and only words below it."""
    if len(rows) < 3 or not (width := len(rows[-1].cells)):
        return rows
    header = next(place for place, row in enumerate(rows) if len(row.cells) >= width)

    def is_words(column: int) -> bool:
        cells = (row.cells[column] for row in rows[header:] if column < len(row.cells))
        return all(
            cell[:1].isalpha() and _number(cell) is None and not re.match(_NO_VALUE, cell) for cell in cells if cell
        )

    kept = next((column + 1 for column in reversed(range(width)) if not is_words(column)), width)
    if kept == width or len(rows) - header < 3 or not _is_heading(rows[header].cells, kept):
        return rows
    return [_Row(line, cells[:kept] + cells[width:]) for line, cells in rows]


def _usual_width(rows: list[_Row]) -> int:
    """The number of cells that most rows have, less a first column of names or an index."""
    if not rows:
        return 1
    length = statistics.mode(len(row.cells) for row in rows if _number(row.cells[-1]) is not None or row is rows[-1])
    indexed = rows[0].cells[0].lower() in INDEX_HEADERS and len(rows[0].cells) == length
    named = all(_number(row.cells[0]) is None for row in rows)
    shorter_header = len(rows[0].cells) == length - 1 > 1 and _number(rows[0].cells[-1]) is None
    return max(1, length - (indexed or named or shorter_header))


def _rows(lines: list[tuple[int, str]], separator: str) -> list[_Row]:
    rows: list[_Row] = []
    for number, line in lines:
        cells = split_cells(line, None if separator == " " else separator)
        if cells and not _COMMENT.match(line):
            rows.append(_Row(number, cells))
    return rows


def _grid(rows: list[_Row], given: int | None) -> Grid:
    width, norm = (given, "a point of this class has") if given else (_usual_width(rows), "most rows have")
    start = next((place for place, row in enumerate(rows) if not _is_heading(row.cells, width)), len(rows))
    header, body = rows[start - 1].cells if start else None, rows[start:]
    if not body:
        raise _Misread("there are no rows of numbers", -1)
    skipped = _leading_columns(header, body, width)
    numbers = {cell: _number(cell) for cell in dict.fromkeys(chain.from_iterable(row.cells[skipped:] for row in body))}
    if commas := [cell for cell in numbers if "," in cell and _DECIMAL_COMMA.fullmatch(cell)]:
        _require_plain_decimals(commas, numbers)
    if commas and given == 1 and header and "," in header[0] and not header[1:]:
        raise _Misread(
            f"line {rows[start - 1].line} names {len(header[0].split(','))} columns, and the class takes 1", 10**9
        )
    points, failed = [], {cell for cell, value in numbers.items() if value is None}
    for place, (line, cells) in enumerate(body):
        if len(cells) - skipped != width:
            numeric = sum(_number(cell) is not None for cell in cells)
            found = f"{len(cells) - skipped} column{'s' * (len(cells) - skipped != 1)}"
            raise _Misread(
                f"line {line} has {found}, and {norm} {width}"
                + "; --columns picks some" * (len(cells) > width + skipped),
                1000 * place + numeric,
            )
        values: tuple[Any, ...] = tuple(map(numbers.__getitem__, cells[skipped:]))
        if not failed.isdisjoint(cells[skipped:]):
            column = values.index(None) + skipped
            problem = f"{cells[column][:40]!r} is not a number" if cells[column] else "the cell is empty"
            raise _Misread(f"line {line}, column {column + 1}: {problem}", 1000 * place + width - values.count(None))
        points.append(values)
    names = [row.cells[0] for row in body] if skipped and body[0].cells[0] else None
    return Grid(points, header[-width:] if header and len(header) in (width, width + skipped) else None, names)


def _require_plain_decimals(commas: list[str], cells: Iterable[str]) -> None:
    """`1,250` needs another decimal comma to show what it is, and beside one, `1.250` is in doubt."""
    if all(map(_THOUSANDS.fullmatch, commas)):
        raise _Misread(
            f"{commas[0]} may have a decimal comma or a thousands separator; write a point or nothing", 10**9
        )
    if dotted := next((cell for cell in cells if "." in cell and _THOUSANDS.fullmatch(cell)), None):
        raise _Misread(
            f"beside {commas[0]}, the point in {dotted} may separate thousands; write a comma or nothing", 10**9
        )


def _is_heading(cells: list[str], width: int) -> bool:
    """A title or a header has no cell that begins like a number, except for column numbers after an empty corner."""
    if cells[0] == "" and cells[1:] == [str(column) for column in range(width)]:
        return True
    words = [word for cell in cells for word in re.split(r"[,;\t]", cell)]
    numeric = [
        re.match(rf"\s*([^\w\s#[]{{0,3}}\d|\?+$|{_NO_VALUE})", word) is not None or word.lower() in _TRUTHS
        for word in words
    ]
    titled = len(cells) > width + 1 and 2 * sum(numeric) < len(cells) and not numeric[0]
    return not any(numeric) or titled


def _leading_columns(header: list[str] | None, body: list[_Row], width: int) -> int:
    """How many columns on the left hold names or an index. A column of numbers is dropped only if a header says so."""
    if all(len(row.cells) > width and not row.cells[0] for row in body):
        return 1
    if any(len(row.cells) != width + 1 for row in body[:1]):
        return 0
    named = not any(re.match(r"[-+−]?\.?\d|(?i:true|false)$", row.cells[0]) for row in body)
    if named or header is None:
        return int(named)
    counts = [row.cells[0] for row in body] in ([str(i + base) for i in range(len(body))] for base in (0, 1))
    return int(header[0].lower() in INDEX_HEADERS or (len(header) == width and counts))


@lru_cache(maxsize=4096)
def _number(cell: str) -> Rational | None:
    if cell.lower() in _TRUTHS:
        return _TRUTHS[cell.lower()]
    try:
        return exact(cell.replace(",", ".") if "," in cell and _DECIMAL_COMMA.fullmatch(cell) else cell)
    except InputError:
        return None
