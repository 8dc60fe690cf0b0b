"""Graphs from edge lists, and from the formats that networkx reads."""

from __future__ import annotations

import itertools
import os
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shatter.classes.explicit import SetSystem
from shatter.classes.importing import graph, neighborhoods
from shatter.errors import InputError
from shatter.readers.text import read_text, split_cells

_NETWORKX = {
    ".adjlist": "adjlist", ".g6": "graph6", ".gexf": "gexf", ".gml": "gml", ".graphml": "graphml", ".gw": "leda",
    ".leda": "leda", ".net": "pajek", ".paj": "pajek", ".s6": "sparse6",
}  # fmt: skip
_HEADER = re.compile(
    r"(?i)(source|src|from|target|dst|to|node|vertex|id|head|tail)[\s_]?(node)?[\s_]?(id)?[\s_]?[12ab]?"
)


def read_graph(name: str, *, closed: bool = True) -> SetSystem:
    """The format follows the file's ending, before any `.gz`. Every other ending is an edge list."""
    if not (kind := _NETWORKX.get(Path(name.lower().removesuffix(".gz")).suffix)):
        return neighborhoods(*_edges(read_text(name), name), closed=closed)
    import networkx as nx

    try:
        found = getattr(nx, f"read_{kind}")(name, **({"label": "id"} if kind == "gml" else {}))
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror or error}") from None
    except Exception as error:  # its readers raise many kinds
        raise InputError(f"{name} is not a {kind} file: {error}") from None
    if isinstance(found, list):
        raise InputError(f"{name} holds {len(found)} graphs, not one")
    labels = nx.get_node_attributes(found, "label") if kind == "gml" else {}
    return graph(nx.relabel_nodes(found, labels) if len(set(labels.values())) == len(found) else found, closed=closed)


def read_architecture(given: str) -> Any:
    """Sizes of layers, as in `2,3,1`, or a file with an edge from each unit to each one that it feeds."""
    if re.fullmatch(r"[\[(]?\s*\d+(\s*[-,; ]\s*\d+)*\s*[])]?", given) and not os.path.isfile(given):
        return re.findall(r"\d+", given)
    import networkx as nx

    return nx.DiGraph(_edges(read_text(given), given)[0].tolist())


def _lines(text: str) -> Iterator[str]:
    """In blocks, since a list of all the lines takes many times the text's memory."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + 2**20) + 1 or len(text)
        yield from text[start:end].splitlines()
        start = end


def _edges(text: str, name: str) -> tuple[NDArray[np.int32], list[str]]:
    """Cells after the first two, such as weights and times, are ignored."""
    numbered = (
        (n, line) for n, line in enumerate(_lines(text), 1) if line.strip(" \t,;") and line.lstrip()[0] not in "#%"
    )
    first = list(itertools.islice(numbered, 20))
    separator = next(
        (sign for sign in "\t;," if first and 2 * sum(_separates(sign, line) for _, line in first) > len(first)), None
    )
    places, ends = defaultdict[str, int](itertools.count().__next__), array("i")
    if text.startswith("%%MatrixMarket") and first:  # its first row gives the size
        for vertex in range(int(size) if (size := first.pop(0)[1].split()[0]).isdigit() else 0):
            places[str(vertex + 1)]
    elif _has_header([split_cells(line, separator)[:2] for _, line in first]):
        del first[0]
    other_side = "'" if re.match(r"%\s*bip\b", text) else ""  # KONECT numbers both sides of a bipartite graph from 1
    for number, line in itertools.chain(first, numbered):
        cells = split_cells(line, separator)
        if len(cells) < 2 or not cells[0] or not cells[1] or (len(cells) > 2 and not separator and _is_word(cells[2])):
            raise InputError(f"{name}: line {number} is not two vertices and perhaps a weight: {line.strip()[:60]!r}")
        ends.append(places[cells[0]])
        ends.append(places[cells[1] + other_side])
    return np.frombuffer(ends, np.int32).reshape(-1, 2), list(places)


def _separates(sign: str, line: str) -> bool:
    """Not if it only comes after two vertices, as in `1 2 0,5` or `a b {'weight': 1, 'color': 2}`."""
    head, found, _ = line.partition(sign)
    return bool(found) and not re.match(r"\s*\S+\s+\S+\s+[-+{\d]", head)


def _is_word(cell: str) -> bool:
    return cell[0].isalpha()


def _has_header(rows: list[list[str]]) -> bool:
    """Words such as `source`, or any two words above vertices that are all numbers."""
    if not rows or len(rows[0]) < 2:
        return False
    numbers = len(rows) > 1 and all(cell.isdigit() for row in rows[1:] for cell in row)
    later = {cell for row in rows[1:] for cell in row}
    return later.isdisjoint(rows[0]) and all(
        _HEADER.fullmatch(cell) or (numbers and not cell.isdigit()) for cell in rows[0]
    )
