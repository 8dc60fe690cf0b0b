"""An edge list as people save it: with any common separator, and perhaps a title, a header and an index."""

from __future__ import annotations

import csv
import itertools
import re
import statistics
from array import array
from collections import defaultdict
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shatter.errors import InputError
from shatter.readers.columns import INDEX_HEADERS, Columns, locate
from shatter.readers.text import COMMENT, UNIT, Text, plain_name, split_cells

_END = re.compile(r"(?i)(source|src|from|target|dst|to|node|vertex|id|head|tail)[\s_]?(node)?[\s_]?(id)?[\s_]?[12ab]?")
_WEIGHT = re.compile(r"(?i)w|(weight|cost|length|dist|time|date|value|count|score|type|kind|label|cap|rat).*")
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?([eE][-+]?\d+)?")
_SKIPPED = re.compile(rf'[\s,;"]*$|\s*(?:%|{COMMENT})')
_SAMPLE = 40


class Edges(NamedTuple):
    ends: NDArray[np.int32]  # a row for each edge
    names: list[str]


class _Layout(NamedTuple):
    separator: str | None
    first_line: int  # of the edges, counted from 1
    places: tuple[int, int]


def read_edges(text: Text, name: str, columns: Columns = None) -> Edges:
    """Other cells than the two vertices, such as weights and times, are ignored."""
    content, numbers, ends = text.content, defaultdict[str, int](itertools.count().__next__), array("i")
    numbered = ((n, line) for n, line in enumerate(itertools.chain.from_iterable(_blocks(content)), 1))
    sample = list(itertools.islice(((n, line) for n, line in numbered if not _SKIPPED.match(line)), _SAMPLE))
    if content.startswith("%%MatrixMarket") and sample:  # its first row gives the size
        size, layout = sample[0][1].split()[0], _Layout(None, sample[0][0] + 1, (0, 1))
        if not size.isdecimal() or len(size) > 8:
            raise InputError(f"{name}: line {sample[0][0]} should give the size of the matrix, below 100,000,000")
        numbers.update((str(vertex + 1), numbers.default_factory()) for vertex in range(int(size)))  # type: ignore[misc]
    else:
        layout = _layout(sample, text, name, columns)
    done = 0
    for lines in _blocks(content):
        skipped = max(0, layout.first_line - 1 - done)
        ends.extend(map(numbers.__getitem__, _vertices(lines[skipped:], done + skipped + 1, layout, name)))
        done += len(lines)
    pairs, names = np.frombuffer(ends, np.int32).reshape(-1, 2), list(numbers)
    if re.match(r"%\s*bip\b", content):  # KONECT numbers both sides of a bipartite graph from 1
        used, places = np.unique(pairs + np.array([0, len(names)]), return_inverse=True)
        pairs, names = (
            places.reshape(-1, 2).astype(np.int32),
            [names[v % len(names)] + "'" * (v >= len(names)) for v in used.tolist()],
        )
    return _merged(pairs, [plain_name(cell, name) for cell in names])


def _blocks(text: str) -> Iterator[list[str]]:
    """A list of all the lines would take many times the text's memory."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + 2**16) + 1 or len(text) + 1
        yield text[start : end - 1].split("\n")
        start = end


def _vertices(lines: list[str], first: int, layout: _Layout, name: str) -> list[str]:
    """Two for each edge, perhaps with blanks around them."""
    kept, separator = list(itertools.filterfalse(_SKIPPED.match, lines)), layout.separator
    try:
        if '"' in "".join(kept):
            rows = [split_cells(line, separator) for line in kept]
        else:
            rows = list(map(str.split, kept, itertools.repeat(separator)))
        found = list(itertools.chain.from_iterable(map(itemgetter(*layout.places), rows)))
        plain = separator or layout.places != (0, 1) or max(map(len, rows), default=0) < 3
        if all(map(str.strip, found)) and (plain or not any(len(row) > 2 and row[2][0].isalpha() for row in rows)):
            return found
    except (IndexError, csv.Error):
        pass
    if len(lines) > 1:  # to name the line
        for number, line in enumerate(lines, first):
            _vertices([line], number, layout, name)
    raise InputError(f"{name}: line {first} is not two vertices and perhaps a weight: {lines[0].strip()[:60]!r}")


def _merged(pairs: NDArray[np.int32], names: list[str]) -> Edges:
    """Two spellings may have become one name."""
    numbers: dict[str, int] = {}
    renumbered = np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int32)
    return Edges(pairs if len(numbers) == len(names) else renumbered[pairs], list(numbers))


def _layout(sample: list[tuple[int, str]], text: Text, name: str, columns: Columns) -> _Layout:
    later = sample[len(sample) // 4 :]
    separator = text.separator or next(
        (s for s in "\t;," if 2 * sum(_separates(s, line) for _, line in later) > len(later)), None
    )
    rows = [split_cells(line, separator) for _, line in sample]
    header, places = _header(rows) if columns is None else locate(columns, rows)
    if columns is None and places == [1, 2] and (row := rows[header or 0])[0].lower() in ("id", "name", "point"):
        firsts, others = ({cell for r in rows[(header or 0) + 1 :] for cell in r[a:b]} for a, b in ((0, 1), (1, 2)))
        if not all(map(_END.fullmatch, row[1:3])) and not firsts.isdisjoint(others):
            raise InputError(
                f"{name}: the column {row[0]} may hold vertices or name the edges; --columns picks the two ends"
            )
    if len(places) != 2:
        raise InputError(f"an edge has two ends, and --columns names {len(places)}")
    if header is None and columns is not None:
        header = _header([[row[place] for place in places if place < len(row)] for row in rows])[0]
    start = _titles(rows, places, separator) if header is None else header + 1
    while header is not None and start < len(rows) and all(map(UNIT.fullmatch, rows[start])):
        start += 1
    start = max(start, _titles(rows, places, separator))
    if not start and len(sample) > 2 and sample[0][0] + 1 < sample[1][0] == sample[-1][0] - len(sample) + 2:
        _require_no_title(sample[0], rows[0], text.content, name)
    return _Layout(separator, sample[start - 1][0] + 1 if start else 1, (places[0], places[1]))


def _separates(sign: str, line: str) -> bool:
    """Not if it only comes after two vertices, as in `1 2 0,5` or `a b {'weight': 1, 'color': 2}`."""
    head, found, _ = line.partition(sign)
    return bool(found) and not re.match(r"\s*\S+\s+\S+\s+[-+{\d]", head)


def _header(rows: list[list[str]]) -> tuple[int | None, list[int]]:
    """The row that names the columns, and the two that hold the vertices."""
    for place, row in enumerate(rows[:10]):
        below = rows[place + 1 :]
        if (
            len(row) < 2
            or any(map(_NUMBER.fullmatch, row[:1]))
            or not {cell for r in below for cell in r}.isdisjoint(filter(None, row))
        ):
            continue
        indexed = int(len(row) > 2 and row[0].lower() in INDEX_HEADERS)
        named = [column for column, cell in enumerate(row) if column >= indexed and _END.fullmatch(cell)]
        if len(named) == 2 and not any(_END.fullmatch(cell) for r in below for cell in r):
            return place, named
        if len(below) > 1 and all(len(r) == len(row) for r in below[1:]):
            if indexed and not _WEIGHT.fullmatch(row[2]):
                return place, [1, 2]
            weighted = len(row) > 2 and not _NUMBER.fullmatch(row[-1]) and all(_NUMBER.fullmatch(r[-1]) for r in below)
            if weighted or _are_paired(row, below):
                return place, [0, 1]
    return None, [0, 1]


def _are_paired(row: list[str], below: list[list[str]]) -> bool:
    """As in `Person 1, Person 2`, if no vertex is named like that."""
    stem, ends = row[0][:-1], row[0][-1:] + row[1][-1:]
    similar = any(cell.startswith(stem) for other in below for cell in other)
    return len(stem) > 2 and stem == row[1][:-1] and ends.lower() in ("12", "ab") and not similar


def _titles(rows: list[list[str]], places: list[int], separator: str | None) -> int:
    """How many rows at the top are no edges: words above vertices that are all numbers, or a phrase in one cell."""

    def numbers(row: list[str]) -> int:
        return sum(place < len(row) and _NUMBER.fullmatch(row[place]) is not None for place in places)

    if len(rows) < 2:
        return 0
    usual = statistics.mode(map(len, reversed(rows)))
    start = next((place for place, row in enumerate(rows) if numbers(row) == 2), len(rows))
    numeric = start < len(rows) and all(numbers(row) == 2 for row in rows[start:])
    for place, row in enumerate(rows[:-1]):
        phrase = len(row) == 1 if separator else len(row) != usual and any(map(str.isalpha, row[2:]))
        recurs = row[0] in {cell for other in rows[place + 1 :] for cell in other}
        wordy = numeric and place < start and (not numbers(row) or len(row) != usual)
        if place > 5 or _NUMBER.fullmatch(row[0]) or (recurs and not wordy) or not (phrase or wordy):
            return place
    return len(rows) - 1


def _require_no_title(numbered: tuple[int, str], cells: list[str], content: str, name: str) -> None:
    """A first line that stands apart, with names that no other line has."""
    number, line = numbered
    alone = all(len(re.findall(rf"(?<!\w){re.escape(cell)}(?!\w)", content)) == 1 for cell in cells[:2])
    if alone and not _NUMBER.fullmatch(cells[0]):
        raise InputError(
            f"{name}: line {number}, {line.strip()[:40]!r}, may be a title or an edge; "
            "put # before a title, or remove the blank line after an edge"
        )
