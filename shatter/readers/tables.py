"""A table with a row for each hypothesis."""

from __future__ import annotations

from shatter.classes.explicit import DataClass
from shatter.classes.importing import table
from shatter.readers.columns import Columns
from shatter.readers.grids import read_grid
from shatter.readers.text import read_text


def read_table(name: str, *, columns: Columns = None) -> DataClass:
    grid = read_grid(read_text(name), None, name, columns)
    return table(grid.rows, grid.header, grid.names)
