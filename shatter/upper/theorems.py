"""Tries each theorem whose premises can be tested on the class."""

from __future__ import annotations

from contextlib import suppress

from shatter.budget import Budget
from shatter.certificate import counting
from shatter.certificate.arguments import THEOREMS, derive
from shatter.certificate.claims import Rejected, Theorem
from shatter.classes.linear import ConstraintClass, FeatureClass
from shatter.search.ledger import Bound, Ledger, Steps


def apply_theorems(ledger: Ledger) -> None:
    formula, source = ledger.classifier.formula, ledger.classifier.source
    if ledger.has_theorems:
        return
    ledger.has_theorems = True
    if formula:
        for argument in (argument for argument in THEOREMS if argument != "cases"):
            _apply(ledger, argument)
        return
    if source.data:
        ledger.prove(Bound(counting.at_most_hypotheses(source.data.size), "checked", "class-size"))
    if isinstance(source, FeatureClass):
        size = len(source.parameters)
        ledger.prove(
            Bound(Theorem.of_dimension(size, f"the class has {size} features (Dudley)"), "computed", "features")
        )
    if isinstance(source, ConstraintClass) and (count := source.space.formula.count(source.parameters)) is not None:
        ledger.prove(Bound(counting.at_most_hypotheses(count), "computed", "class-size"))


def split_cases(ledger: Ledger) -> Steps:
    """This theorem tries the others on each case, so it waits for a turn of its own."""
    _apply(ledger, "cases")
    yield


def _apply(ledger: Ledger, argument: str) -> None:
    assert ledger.classifier.formula
    Budget.current().spend()
    with suppress(Rejected):
        ledger.prove(Bound(derive(ledger.classifier.formula, argument), "checked", argument))
