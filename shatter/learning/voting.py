"""Learners for a finite class, given as a table of 0s and 1s with a row for each hypothesis.

An example is a column's number with a label. `beta` is the factor by which a mistake lowers a hypothesis's weight.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from shatter.budget import Budget
from shatter.errors import InputError

Floats = NDArray[np.float64]


def _table(table: Any) -> NDArray[Any]:
    cells = np.asarray(table)
    if (
        cells.ndim != 2
        or not cells.size
        or (cells.dtype.kind not in "bu" and cells.min() < 0)
        or cells.max() > 1
        or (cells.dtype.kind == "f" and (cells % 1).any())
    ):
        raise InputError("the table has a row of 0s and 1s for each hypothesis")
    return cells


def mistakes_of(cells: NDArray[Any], columns: Sequence[int], labels: Sequence[int]) -> NDArray[np.int64]:
    if len(columns) != len(labels) or not set(labels) <= {0, 1} or not all(0 <= c < cells.shape[1] for c in columns):
        raise InputError(f"each example is a column in 0..{cells.shape[1] - 1} with a label that is 0 or 1")
    counts: NDArray[np.int64] = (cells[:, list(columns)] != np.array(labels, np.uint8)).sum(axis=1)
    return counts


def _weights(mistakes: NDArray[np.int64], beta: float) -> Floats:
    if not 0 <= beta < 1:
        raise InputError(f"beta is at least 0 and below 1, not {beta}")
    if not beta and mistakes.min():
        raise InputError("no hypothesis fits the examples; give a beta above 0")
    weights: Floats = float(beta) ** (mistakes - mistakes.min())
    return weights / float(weights.sum())


def gibbs(table: Any, columns: Sequence[int], labels: Sequence[int], *, beta: float = 0) -> Floats:
    """For each column, the probability that a hypothesis drawn by weight gives label 1.

    >>> gibbs([[0, 0], [0, 1], [1, 1]], [1], [1]).tolist()
    [0.5, 1.0]
    """
    cells = _table(table)
    weights = _weights(mistakes_of(cells, columns, labels), beta)
    heavy = np.flatnonzero(weights > 1e-12)
    return np.asarray(sum(weights[rows] @ cells[rows] for rows in np.array_split(heavy, 1 + len(heavy) // 4096)))


def weighted_majority(
    table: Any, columns: Sequence[int], labels: Sequence[int], *, beta: float = 0
) -> tuple[int, float]:
    """The mistakes that the vote makes when it meets the examples one by one, and the bound on them.

    A mistake leaves at most (1 + beta)/2 of the weight, while the best hypothesis keeps beta^k for its k mistakes.
    """
    cells, mistakes = _table(table), 0
    _weights(totals := mistakes_of(cells, columns, labels), beta)
    weights = np.ones(len(cells))
    for column, label in zip(columns, labels, strict=True):
        wrong = cells[:, column] != label
        ones = 2 * (weights @ cells[:, column]) > weights.sum()
        mistakes += int(ones != label)
        weights[wrong] *= beta
        weights /= weights.max()
    penalty = int(totals.min()) * -math.log2(beta) if beta else 0
    return mistakes, (math.log2(len(cells)) + penalty) / math.log2(2 / (1 + beta))


def one_inclusion(table: Any, columns: Sequence[int], labels: Sequence[int], column: int) -> int:
    """The label that the one-inclusion graph predicts for a column. It is wrong with probability at most d/(m + 1).

    The vertices are the labelings of the examples and the new point, and an edge joins two that differ at one point.
    Each edge is charged to the end that is not predicted, so that no vertex is charged more than need be.
    """
    cells = _table(table)
    _weights(mistakes := mistakes_of(cells, [*columns, column], [*labels, 0]) - cells[:, column], 0)
    fitting = cells[mistakes == 0]
    if fitting[:, column].min() == fitting[:, column].max():
        return int(fitting[0, column])
    places = sorted({*columns, column})

    def vertices(rows: NDArray[Any]) -> set[int]:
        packed = np.packbits(rows[:, places].astype(np.uint8), axis=1, bitorder="little")
        return {int.from_bytes(row.tobytes(), "little") for row in packed}

    zero, one = sorted(vertices(fitting))
    return int(_charged(vertices(cells), len(places), zero, one) == zero)


def _charged(vertices: set[int], size: int, zero: int, one: int) -> int:
    """The end of this edge that is charged. It depends on the graph alone, and not on which edge is asked about."""
    import networkx as nx

    Budget.current().spend(len(vertices) * size / 5)
    edges = [
        (v, v | 1 << i) for v in sorted(vertices) for i in range(size) if not v >> i & 1 and v | 1 << i in vertices
    ]
    component = nx.node_connected_component(nx.Graph(edges), zero)
    edges = [edge for edge in edges if edge[0] in component]
    network, most = nx.DiGraph(), -(-len(edges) // len(component))
    network.add_edges_from((-1, -3 - place, {"capacity": 1}) for place in range(len(edges)))
    network.add_edges_from((-3 - place, end) for place, edge in enumerate(edges) for end in edge)
    while True:  # the source is -1, the sink -2, and the edges follow; Haussler showed that d is enough
        Budget.current().spend(300 * len(edges))
        network.add_edges_from(((vertex, -2) for vertex in sorted(component)), capacity=most)
        value, flow = nx.maximum_flow(network, -1, -2, flow_func=nx.flow.shortest_augmenting_path)
        if value == len(edges):
            return zero if flow[-3 - edges.index((zero, one))][zero] else one
        most += 1
