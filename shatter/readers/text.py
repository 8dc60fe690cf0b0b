"""A file, a workbook or standard input, as text."""

from __future__ import annotations

import csv
import gzip
import io
import itertools
import os
import re
import sys
import zlib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from shatter.errors import InputError, suggestion
from shatter.formula.numbers import exact

SHEET_ERROR = r"#(?:[A-Z]+[/!?]|N/A)"
COMMENT = rf"(?!{SHEET_ERROR})#(?![,;\t])"
UNIT = re.compile(r"[\[(].*[])]|-|")  # in a row below the header
_WHOLE = re.compile(r"\d+\.0+|\d(\.\d+)?[eE]\+\d\d?")


class Text(NamedTuple):
    """Lines end in a line feed. There is a `separator` if the file itself says which."""

    content: str
    separator: str | None = None


def read_bytes(name: str) -> bytes:
    try:
        if name == "-":
            return _drained(sys.stdin)
        raw = Path(name).read_bytes()
        return gzip.decompress(raw) if name.lower().endswith(".gz") else raw
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise InputError(f"cannot read {name}: {getattr(error, 'strerror', None) or error}") from None


@cache
def _drained(stream: TextIO) -> bytes:
    """Each row of a sweep reads the points again."""
    return stream.buffer.read()


def split_sheet(name: str) -> tuple[str, str | None]:
    """A workbook's sheet is named as in `book.xlsx:Sheet2`."""
    match = re.fullmatch(r"(?i)(.*\.xls[xm]):(.+)", name)
    return (match[1], match[2]) if match else (name, None)


def is_file(name: str) -> bool:
    return name == "-" or os.path.exists(split_sheet(name)[0])


def read_text(name: str) -> Text:
    from charset_normalizer import from_bytes

    path, sheet = split_sheet(name)
    if (raw := read_bytes(path)).startswith(b"PK\x03\x04"):
        return Text(_sheet(raw, path, sheet), "\t")
    matches = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1)
    match = max(matches, key=lambda match: "utf_8" in match.could_be_from_charset, default=None)
    if match is None or "\0" in (content := str(match)):
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or cp1252; save it as CSV or xlsx")
    content = content.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if content.startswith("```"):  # pasted from a page
        content = re.sub(r"(?m)^```.*", "", content)
    if hint := re.match(r'"?sep=(.)"?(?=\n)', content):  # Excel's way to name the separator
        return Text(re.sub(f"(?m)^{re.escape(hint[1])}+$", "", content[hint.end() :]), hint[1])
    return Text(content)


def _sheet(raw: bytes, name: str, wanted: str | None) -> str:
    import openpyxl

    try:
        book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
        cells = {sheet.title: list(sheet.rows) for sheet in book if wanted in (None, sheet.title)}
        uncomputed = _uncomputed(raw, cells)
    except Exception:  # it raises many kinds
        raise InputError(f"{name} is an archive but not an xlsx workbook; save it as CSV or xlsx") from None
    if uncomputed:
        raise InputError(f"{name}: the formula in {uncomputed} has no saved value; open the workbook and save it")
    sheets = {title: [[cell.value for cell in row] for row in rows] for title, rows in cells.items()}
    if wanted is not None and not sheets:
        raise InputError(f"{name} has no sheet {wanted}{suggestion(wanted, book.sheetnames)}")
    filled = [title for title, rows in sheets.items() if any(cell is not None for row in rows for cell in row)]
    if len(filled) > 1:
        raise InputError(f"{name} has the sheets {', '.join(filled)}; choose one, as in {name}:{filled[0]}")
    writer = csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n")
    for row in sheets[filled[0]] if filled else ():
        writer.writerow(["" if cell is None else " ".join(str(cell).split()) for cell in row] + [""])
    return text.getvalue()


def _uncomputed(raw: bytes, sheets: dict[str, list[Any]]) -> str | None:
    """A cell whose formula no spreadsheet has evaluated, and which would otherwise read as empty."""
    import openpyxl

    for title, rows in sheets.items():
        cells = list(itertools.chain.from_iterable(rows))
        if any(cell.value is None and hasattr(cell, "coordinate") for cell in cells):
            typed = itertools.chain.from_iterable(openpyxl.load_workbook(io.BytesIO(raw), read_only=True)[title].rows)
            for cell, source in zip(cells, typed, strict=True):
                if source.data_type == "f" and cell.value is None and cell.data_type != "str":
                    return str(cell.coordinate)
    return None


def plain_name(cell: str, file: str) -> str:
    """A vertex or an element. A column of floats spells 1 as `1.0` or `1.000e+00`."""
    if (name := cell.strip()).startswith("#") and re.match(SHEET_ERROR, name):
        raise InputError(f"{file} has the error {name} in a cell")
    return str(exact(name)) if not name.isalnum() and _WHOLE.fullmatch(name) and exact(name).denominator == 1 else name


def split_cells(line: str, separator: str | None) -> list[str]:
    """Without a separator, blanks separate. A cell may be in quotes. Empty cells at the end are dropped."""
    if '"' in line:
        try:
            cells = next(
                csv.reader(
                    [line if separator else " ".join(line.split())], delimiter=separator or " ", skipinitialspace=True
                )
            )
        except csv.Error as error:
            raise InputError(f"cannot split {line[:40]!r}: {error}") from None
    elif separator:
        cells = line.split(separator)
    else:
        return line.split()
    cells = list(map(str.strip, cells))
    while cells and not cells[-1]:
        cells.pop()
    return cells
