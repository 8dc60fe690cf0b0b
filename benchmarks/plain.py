"""What a careful user would write for one job with no general tool: the baselines of `benchmarks.everything`."""

from __future__ import annotations

import csv
import itertools
import json
from fractions import Fraction
from functools import cache

import numpy as np
from matplotlib.figure import Figure
from scipy.optimize import linprog
from scipy.spatial.distance import cdist


def numbers(path, kind=Fraction):
    with open(path, newline="") as file:
        return [list(map(kind, row)) for row in csv.reader(file)]


def numbered_words(path):
    places = {}
    with open(path) as file:
        return [[places.setdefault(word, len(places)) for word in line.split()] for line in file]


def saved_numbers(text):
    witnesses = json.loads(text)["lower"]["witnesses"]
    return {key: {name: Fraction(value) for name, value in witness.items()} for key, witness in witnesses.items()}


def labels_of_halfspaces(points, witnesses):
    """In exact numbers."""
    weights = ([w["b"], *(w[f"w[{i}]"] for i in range(len(points[0])))] for w in witnesses.values())
    return ["".join("01"[b + sum(a * x for a, x in zip(w, p, strict=True)) >= 0] for p in points) for b, *w in weights]


def separable(points, labels):
    rows = (1 - 2 * np.array(labels))[:, None] * np.column_stack([points, np.ones(len(points))])
    return linprog(np.zeros(rows.shape[1]), rows, -np.ones(len(rows)), bounds=(None, None)).success


def best_agreements(values, signs):
    return np.mean([(values @ block.T).max(axis=0).mean() for block in np.array_split(signs, 1 + len(signs) // 2048)])


def all_signs(size):
    return 2 * (np.arange(1 << size)[:, None] >> np.arange(size) & 1).astype(np.float32) - 1


def greedy_packings(rows, radii):
    sizes = []
    for radius in radii:
        left = rows
        sizes.append(0)
        while len(left):
            left, sizes[-1] = left[cdist(left[:1], left, "cityblock")[0] > radius * rows.shape[1]], sizes[-1] + 1
    return sizes


def mistake_bound(table):
    columns = [int("".join(map(str, column)), 2) for column in table.T]

    @cache
    def deep(rows, depth):
        if rows.bit_count() < 1 << depth:
            return False
        return not depth or any(deep(rows & c, depth - 1) and deep(rows & ~c, depth - 1) for c in columns)

    return next(depth for depth in itertools.count() if not deep((1 << len(table)) - 1, depth + 1))


def largest_split(tests):
    """`tests` are pairs of disjoint sets of rows, as integers."""

    def deepest(cells, first):
        splits = ((n, [cell & side for cell in cells for side in test]) for n, test in enumerate(tests[first:], first))
        return max((1 + deepest(parts, n + 1) for n, parts in splits if all(parts)), default=0)

    return deepest([-1], 0)


def sides(table, pairs):
    def rows(truths):
        return int("".join("01"[int(truth)] for truth in truths), 2)

    return [(rows(low(column)), rows(high(column))) for column in table.T for low, high in pairs]


def rectangles(points):
    """The number of labelings, from the ranges of ranks on each axis."""
    ranges = []
    for order in np.argsort(points, axis=0).T.tolist():
        sums = [0, *itertools.accumulate(1 << place for place in order)]
        ranges.append([high - low for low, high in itertools.combinations(sums, 2)])
    return len({a & b for a in ranges[0] for b in ranges[1]})


def panels(count, path):
    figure = Figure(figsize=(12.8, 7), layout="constrained")
    for axis in figure.subplots(-(-count // 8), min(count, 8), squeeze=False).ravel():
        axis.fill([0, 1, 1], [0, 0, 1])
        axis.scatter([0, 1], [1, 0])
        axis.set(xticks=[], yticks=[], title="0101")
    figure.savefig(path, dpi=150)


def kernel_norm(points, random):
    gram, signs = np.exp(-cdist(points, points, "sqeuclidean") / 2), random.choice([-1.0, 1.0], (4096, len(points)))
    return np.sqrt(((signs @ gram) * signs).sum(axis=1)).mean()
