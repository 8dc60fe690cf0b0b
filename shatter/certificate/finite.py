"""Checks the evidence about finite classes: mistake trees, pairs of values, packings and covers."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping, Sequence
from operator import sub
from typing import Any

from shatter.certificate.claims import Rejected, require
from shatter.certificate.data import Data
from shatter.certificate.measurements import Size
from shatter.certificate.result import Lower
from shatter.formula.definition import Formula
from shatter.formula.evaluation import evaluator
from shatter.formula.numbers import Rational, whole
from shatter.formula.reals import Undefined

Lookup = Callable[[Mapping[str, Any], Any], Any]  # a hypothesis's value at a point


def lookup_in(formula: Formula) -> Lookup:
    def lookup(hypothesis: Mapping[str, Any], point: Any) -> Any:
        require(formula.contains(point), "a point is outside the domain")
        require(formula.admits(hypothesis), "a witness is not in the class")
        try:
            return evaluator(formula.at(point))(hypothesis)
        except Undefined:
            raise Rejected("a witness has no value at a point") from None

    return lookup


def _labelings(lower: Lower) -> list[tuple[str, Mapping[str, Any]]]:
    found = list((lower.witnesses or {}).items())
    require(all(len(key) == lower.value and not key.strip("01") for key, _ in found), "a labeling is malformed")
    require(found and len(found) == 1 << lower.value, f"there are only {len(found)} witnesses")
    return found


def require_tree(lookup: Lookup, lower: Lower) -> None:
    """Each path through the tree has a hypothesis that gives the points on it the labels that it follows."""
    for path, witness in _labelings(lower):
        for depth, label in enumerate(path):
            require(path[:depth] in (tree := lower.tree or {}), f"the tree has no point after {path[:depth]!r}")
            require(lookup(witness, tree[path[:depth]]) == int(label), f"the witness of {path} leaves its path")


def require_pairs(lookup: Lookup, lower: Lower) -> None:
    """Each point has two different values, and each way to choose between them has a hypothesis."""
    points, pairs = lower.points or (), lower.pairs or ()
    require(len(points) == len(pairs) == lower.value, "there must be one pair of values a point")
    require(all(len(pair) == len(set(pair)) == 2 for pair in pairs), "a pair is not two different values")
    for labeling, witness in _labelings(lower):
        for point, pair, label in zip(points, pairs, labeling, strict=True):
            require(lookup(witness, point) == pair[int(label)], f"the witness of {labeling} has another value")


def _row(data: Data, name: str, points: Sequence[str]) -> list[Rational]:
    return [data.lookup({data.kind: name}, point) for point in points]


def require_separated(data: Data, points: Sequence[str], size: Size, distance: Rational) -> None:
    """Any two of the rows are more than `distance` apart in the mean."""
    require(points and len(size.rows or ()) >= (size.value or 0), "there are too few rows")
    limit, *cells = whole([distance * len(points), *(v for name in size.rows or () for v in _row(data, name, points))])
    rows = [cells[start : start + len(points)] for start in range(0, len(cells), len(points))]
    for first, second in itertools.combinations(rows, 2):
        require(sum(map(abs, map(sub, first, second))) > limit, "two of the rows are too near")


def require_covered(data: Data, points: Sequence[str], size: Size, distance: Rational) -> None:
    """Every row is in the group of a center, and at most `distance` from it in the mean."""
    centers, groups = size.centers or (), size.groups or ()
    require(points and len(centers) == len(groups) <= (size.value or 0), "there are too many centers")
    require(len({name for group in groups for name in group}) == data.size, "a row is in no group")
    for center, group in zip(centers, groups, strict=True):
        require(len(center) == len(points), "a center is malformed")
        for name in group:
            total = sum(map(abs, map(sub, center, _row(data, name, points))))
            require(total <= distance * len(points), f"{name} is too far from its center")
