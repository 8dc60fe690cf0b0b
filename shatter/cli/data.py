"""The options that name a class given as data."""

from __future__ import annotations

from typing import Any

import click

import shatter
from shatter.errors import InputError

OPTIONS = [
    click.Option(["--graph"], metavar="FILE", help="The class of a graph's closed neighborhoods."),
    click.Option(["--open", "is_open"], is_flag=True, help="With --graph: open neighborhoods."),
    click.Option(["--table"], metavar="FILE", help="The class with a row of this table for each hypothesis."),
    click.Option(["--family"], metavar="FILE", help="The class with a line of this file for each set."),
    click.Option(["--dual"], is_flag=True, help="With any of these: exchange points and hypotheses."),
    click.Option(["--columns"], metavar="x,y", help="Read only these columns of the data, or else of the points."),
]


def read_data(options: dict[str, Any]) -> shatter.HypothesisClass | None:
    """Takes these options out of `options`. Without data, `columns` stays."""
    files = {kind: name for kind in ("graph", "table", "family") if (name := options.pop(kind)) is not None}
    is_open, dual = options.pop("is_open"), options.pop("dual")
    if len(files) > 1:
        raise InputError("give only one of --graph, --table and --family")
    if (is_open and "graph" not in files) or (dual and not files):
        raise InputError("--open goes with --graph, and --dual with --graph, --table or --family")
    for kind, name in files.items():
        data = getattr(shatter, f"read_{kind}")(
            name, **({"closed": not is_open} if kind == "graph" else {}), columns=options.pop("columns")
        )
        found: shatter.HypothesisClass = shatter.dual(data) if dual else data
        return found
    return None
