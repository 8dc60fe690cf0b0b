"""Points, in a file or typed in."""

from __future__ import annotations

import re
from collections.abc import Sequence

from shatter.errors import InputError
from shatter.formula.numbers import Point, exact
from shatter.readers.columns import Columns
from shatter.readers.grids import read_grid
from shatter.readers.text import is_file, read_text


def read_points(
    given: str, width: int | None = None, *, columns: Columns = None, inputs: Sequence[str] = ()
) -> list[Point]:
    """`given` is a file's name, `-` for standard input, or the points themselves, as in `-1,0; 1,0`.

    A header that names these `inputs` in another order is followed.
    """
    if is_file(given):
        rows, header, _ = read_grid(read_text(given), width, given, columns)
        if columns is None and header and sorted(header) == sorted(inputs):
            return [tuple(row[header.index(name)] for name in inputs) for row in rows]
        return rows
    if (re.search(r"[^\W\deE]", given) or not re.search(r"\d", given)) and not re.search(r"[,;]", given):
        raise InputError(f'there is no file {given}; points can also be typed, as in --points "0,0; 1,0"')
    if columns is not None:
        raise InputError("--columns picks from a file, and these points are typed")
    return _typed(given, width)


def _typed(text: str, width: int | None) -> list[Point]:
    groups = re.split(r"[;\n]|[])]\s*,?\s*[([]", text)
    rows = [cells for group in groups if (cells := _typed_cells(group))]
    if width == 1 and len(rows) == 1 and ";" not in text:
        rows = [[cell] for cell in rows[0]]
    points, width = [], width or max(map(len, rows), default=0)
    for place, cells in enumerate(rows, 1):
        if len(cells) != width:
            raise InputError(
                f"point {place} has {len(cells)} coordinates, and the class takes {width}; "
                "put commas between coordinates and semicolons between points"
            )
        try:
            points.append(tuple(map(exact, cells)))
        except InputError as error:
            raise InputError(f"point {place}: {error}") from None
    return points


def _typed_cells(group: str) -> list[str]:
    bare = re.sub(r"\s*/\s*", "/", group.strip("()[] \t\r"))
    return re.split(r"\s*,\s*|\s+", bare.removesuffix(",")) if bare else []


def read_names(given: str) -> list[str]:
    """The points of a class that is given as data."""
    text = read_text(given).content if is_file(given) else given
    return [name.strip().strip('"') for name in re.split(r"[;,\t\r\n]", text) if name.strip()]
