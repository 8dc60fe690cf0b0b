"""Graphs from edge lists, and from the formats that networkx reads."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any

from shatter.classes.explicit import SetSystem
from shatter.classes.importing import graph, neighborhoods
from shatter.errors import InputError
from shatter.readers.columns import Columns
from shatter.readers.edges import read_edges
from shatter.readers.text import read_text

_NETWORKX = {
    ".adjlist": "adjlist", ".g6": "graph6", ".gexf": "gexf", ".gml": "gml", ".graphml": "graphml", ".gw": "leda",
    ".leda": "leda", ".net": "pajek", ".paj": "pajek", ".s6": "sparse6",
}  # fmt: skip


def read_graph(name: str, *, closed: bool = True, columns: Columns = None) -> SetSystem:
    """The format follows the file's ending, before any `.gz`. Every other ending is an edge list."""
    if not (kind := _NETWORKX.get(Path(name.lower().removesuffix(".gz")).suffix)):
        return neighborhoods(*read_edges(read_text(name), name, columns), closed=closed)
    if columns is not None:
        raise InputError(f"{name} has no columns to choose from")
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

    return nx.DiGraph(read_edges(read_text(given), given).ends.tolist())
