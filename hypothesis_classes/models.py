"""Classifiers from machine learning."""

from __future__ import annotations

import itertools
import math

from hypothesis_classes.sizes import require_sizes
from hypothesis_classes.sources import LEBOEUF, stated
from shatter import FormulaClass, HypothesisClass, InputError


def stumps(d: int = 2) -> HypothesisClass:
    """The sets x[j] <= t in R^d, and their complements."""
    require_sizes(d=d)
    value = next(m for m in itertools.count(1) if math.comb(m + 1, (m + 1) // 2) > 2 * d)
    formula = "x[d] -> (x[j] <= t) == (s == 1) where j in range(d), s in {0, 1}"
    return FormulaClass(formula, d=d, published=stated(value, LEBOEUF))


def decision_trees(d: int = 2, depth: int = 2) -> HypothesisClass:
    """Complete trees on R^d with a test x[j] <= t at each inner node and any label at each leaf."""
    require_sizes(d=d, depth=depth)
    if depth > 12:
        raise InputError(f"the depth is at most 12, not {depth}")
    inner = 2**depth - 1

    def subtree(node: int) -> str:
        if node >= inner:
            return f"label[{node - inner}] == 1"
        return f"({subtree(2 * node + 1)} if x[j[{node}]] <= t[{node}] else {subtree(2 * node + 2)})"

    return FormulaClass(f"x[{d}] -> {subtree(0)} where j in range({d}), label in {{0, 1}}")


def nearest_prototypes(k: int = 3, d: int = 2) -> HypothesisClass:
    """The label of the nearest of k labeled points of R^d. A tie between labels gives 1."""
    require_sizes(k=k, d=d)
    gap = "sum((c[j][m] - c[i][m])*(2*x[m] - c[i][m] - c[j][m]) for m in range(d))"
    rule = f"any(label[i] == 1 and all(label[j] == 1 or {gap} <= 0 for j in range(k) if j != i) for i in range(k))"
    return FormulaClass(f"x[d] -> {rule} where label in {{0, 1}}", k=k, d=d)
