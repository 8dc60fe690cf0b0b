"""A family with a line for each set, and perhaps a title, a header and the sets' names."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable

from shatter.classes.explicit import SetSystem
from shatter.classes.importing import family
from shatter.errors import InputError
from shatter.readers.columns import INDEX_HEADERS, Columns, locate
from shatter.readers.text import COMMENT, UNIT, plain_name, read_text, split_cells

_BRACKETED = re.compile(r'(?:(?P<name>[^{[]*?)\s*[=:,;\s]\s*)??"?(?:\{(?P<set>.*)\}|\[(?P<list>.*)\])"?[,;\s]*')
_NAMED = re.compile(r"([^:,;\t]+):(?:\s+|$)(.*)")
_HEADER = re.compile(r"(?i)(element|member|item|point|column|col|value)s?[\s_]?\d*")
_NUMBER = re.compile(r"[-+−]?\d+([.,]\d+)?")
_COMMENT = re.compile(rf"\s*{COMMENT}")
_EMPTY = ("", "∅", "{}", "set()")
Rows = dict[int, list[str]]  # by line


def read_family(name: str, *, columns: Columns = None) -> SetSystem:
    """A set without a name is named by its line's number. The empty set is written `{}`."""
    text = read_text(name)
    lines = {
        n: line
        for n, line in enumerate(text.content.split("\n"), 1)
        if line.strip(' \t,;"') and not _COMMENT.match(line)
    }
    separator = text.separator or _separator(list(lines.values()))
    names: dict[int, str] = {}
    rows = {number: _cells(line, number, separator, names, name) for number, line in lines.items()}
    if columns is not None:
        header, places = locate(columns, list(rows.values()))
        rows = {
            n: [row[p] for p in places if p < len(row)]
            for n, row in list(rows.items())[0 if header is None else header + 1 :]
        }
    rows, indexed = _below_headings(rows, name) if not _is_braced(lines, rows) else (rows, False)
    if columns is None and not names and not _is_braced(lines, rows) and (indexed or _are_named(rows)):
        names, rows = {number: row[0] for number, row in rows.items() if row}, {n: row[1:] for n, row in rows.items()}
    labels = [names.get(number, "") for number in rows]
    sets, spelled = list(rows.values()), _elements(rows.values())
    if any(cell in _EMPTY or plain_name(cell, name) != cell for cell in spelled):
        sets = [[plain_name(cell, name) for cell in row if cell not in _EMPTY] for row in sets]
    return family(sets, labels if all(labels) and len(set(labels)) == len(labels) else list(rows))


def _is_braced(lines: dict[int, str], rows: Rows) -> bool:
    """A first row in braces is a set, and holds nothing but elements."""
    return bool(rows) and lines[next(iter(rows))].lstrip(' "').startswith(("{", "["))


def _separator(lines: list[str]) -> str | None:
    """One that occurs below a title's lines. Sets of one element have none, but their header may."""
    later, whole = "\n".join(map(str.rstrip, lines[min(3, len(lines) // 3) :])), "".join(lines)
    found = (sign for sign in "\t;," if sign in later)
    return next(found, None) or next(
        (sign for sign in "\t;," if sign in whole and not re.search(r"\S +\S", later)), None
    )


def _elements(rows: Iterable[list[str]]) -> set[str]:
    return set(itertools.chain.from_iterable(rows))


def _are_numbers(rows: Iterable[list[str]]) -> bool:
    return all(map(_NUMBER.fullmatch, _elements(rows).difference(_EMPTY)))


def _cells(line: str, number: int, separator: str | None, names: dict[int, str], file: str) -> list[str]:
    """A name in front, as in `A = {1, 2}` or `A: 1 2`, goes into `names`."""
    if ("{" in line or "[" in line) and (bracketed := _BRACKETED.fullmatch(line.strip())):
        line, own = bracketed["set"] or bracketed["list"] or "", bracketed["name"]
        if own and not line and separator and own.count(separator):
            return split_cells(own, separator)
        separator = next((sign for sign in "\t;," if sign in line), separator if separator != "\t" else ",")
        names |= {number: own.strip('"')} if own else {}
    elif line.lstrip()[0] in "{[":
        raise InputError(f"{file}: line {number} opens a bracket that it does not close")
    elif ":" in line and (named := _NAMED.fullmatch(line.strip())):
        names[number], line = named[1], named[2]
    return split_cells(line, separator)


def _below_headings(rows: Rows, file: str) -> tuple[Rows, bool]:
    """The sets, and whether a header says that their first column names them."""
    numbered, sets = list(rows.items()), list(rows.values())
    for place, row in enumerate(sets[:6]):
        indexed = len(row) > 1 and row[0].lower() in INDEX_HEADERS
        counted = row[:1] == [""] and row[1:] == [str(column) for column in range(len(row) - 1)] and indexed
        fitting = sum(_HEADER.fullmatch(cell) is not None for cell in row[indexed:])
        words = 2 * fitting > len(row[indexed:]) and not any(map(_HEADER.fullmatch, _elements(sets[place + 1 :])))
        if words and fitting < len(row[indexed:]):
            raise InputError(f"{file}: the header names other columns besides the elements; --columns picks some")
        if (counted or words) and any(sets[place + 1 :]):
            units = any(below := numbered[place + 1][1]) and all(map(UNIT.fullmatch, below))
            return dict(numbered[place + 1 + units :]), indexed
    start = next((place for place, (_, row) in enumerate(numbered) if not row or any(map(_NUMBER.fullmatch, row))), 0)
    if start <= 3 and len(numbered) > 2 * start and _are_numbers(sets[start:]):
        return dict(numbered[start:]), False
    if len(numbered) > 2 and numbered[0][0] + 1 < numbered[1][0] == numbered[-1][0] - len(numbered) + 2:
        (number, first), later = numbered[0], _elements(sets[1:])
        if first and later.isdisjoint(first):
            raise InputError(
                f"{file}: line {number} may be a title or a set; "
                "put # before a title, or remove the blank line after a set"
            )
    return rows, False


def _are_named(rows: Rows) -> bool:
    """Different words, in front of elements that are all numbers."""
    firsts = {row[0] for row in rows.values() if row and not _NUMBER.fullmatch(row[0]) and row[0] not in _EMPTY}
    rest = [row[1:] for row in rows.values()] if len(firsts) == len(rows) > 1 else []
    return not _elements(rest).issubset(_EMPTY) and _are_numbers(rest)
