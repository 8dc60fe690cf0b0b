"""`--columns`: which columns of a wider file to read."""

from __future__ import annotations

import re
from collections.abc import Sequence

from shatter.errors import InputError, suggestion

Columns = str | Sequence[str | int] | None
INDEX_HEADERS = ("", "#", "id", "index", "idx", "no", "no.", "nr", "name", "point", "row", "set", "unnamed: 0")
_RANGE = re.compile(r"(\d{1,6})(?:\s*(?:-|\.\.)\s*(\d{1,6}))?")


def locate(columns: Columns, rows: Sequence[Sequence[str]]) -> tuple[int | None, list[int]]:
    """The row that names the columns, if one does, and their places. Numbers count from 1, and `2-4` is a range."""
    words = [str(word).strip() for word in (re.split("[,;]", columns) if isinstance(columns, str) else columns or ())]
    if not words or "" in words:
        raise InputError("--columns takes names or numbers, as in x,y or 2,3 or 2-4")
    names = [word for word in words if not _RANGE.fullmatch(word)]
    header = (
        next((place for place, row in enumerate(rows) if all(_places(row, name) for name in names)), None)
        if names
        else None
    )
    if names and header is None:
        cells = [cell for row in rows[:20] for cell in row]
        missing = next((name for name in names if not _places(cells, name)), names[0])
        raise InputError(f"no header names a column {missing}{suggestion(missing, cells)}")
    if header is not None and (below := rows[header + 1 :]) and all(len(row) > len(rows[header]) for row in below):
        raise InputError("the header has fewer cells than the rows, so give --columns numbers, or name every column")
    places: list[int] = []
    for word in words:
        if ends := _RANGE.fullmatch(word):
            if not 1 <= int(ends[1]) <= int(ends[2] or ends[1]):
                raise InputError(f"columns are numbered upward from 1, so there is no {word}")
            places += range(int(ends[1]) - 1, int(ends[2] or ends[1]))
        elif len(found := _places(rows[header or 0], word)) > 1:
            raise InputError(f"{len(found)} columns are called {word}; give its number instead")
        else:
            places += found
    return header, places


def _places(row: Sequence[str], name: str) -> list[int]:
    exactly = [place for place, cell in enumerate(row) if cell == name]
    return exactly or [place for place, cell in enumerate(row) if cell.casefold() == name.casefold()]
