"""`vc` and `pdim`."""

from __future__ import annotations

from dataclasses import replace
from typing import Unpack

from shatter.budget import Budget
from shatter.certificate.result import Bounds
from shatter.classes.classifier import Classifier
from shatter.errors import InputError
from shatter.formula.definition import HALF
from shatter.questions import evidence
from shatter.questions.arguments import Options, prepare
from shatter.questions.methods import settle, tidy
from shatter.questions.scheduler import attempt, delivered, ending, run_briefly
from shatter.search.growing import new_point, take_census
from shatter.search.ledger import MAX_LISTED, Bound, Ledger, Steps

_UNBOUNDED = "the sets kept growing up to the size limit, so the dimension may be infinite"
_GLANCE = 40_000  # the work spent on the growth just past the dimension


def vc_dimension(hypothesis_class: object, *, max_size: int | None = None, **options: Unpack[Options]) -> Bounds:
    """Bounds on the size of the largest set that a binary class shatters.

    >>> vc_dimension("a <= x <= b").value
    2
    """
    classifier, budget = prepare(hypothesis_class, options)
    if not classifier.binary:
        raise InputError(
            "the class is real-valued, so ask for its pseudo-dimension with `pdim`, or compare the rule with something"
        )
    return delivered(dimension("vc", classifier, budget, max_size))


def pseudo_dimension(hypothesis_class: object, *, max_size: int | None = None, **options: Unpack[Options]) -> Bounds:
    """Bounds on the size of the largest set on which a real-valued class is full.

    >>> pseudo_dimension("x -> a*x + b").value
    2
    """
    return delivered(dimension("pdim", *prepare(hypothesis_class, options), max_size))


def dimension(quantity: str, classifier: Classifier, budget: Budget, max_size: int | None, *known: Bound) -> Bounds:
    if max_size is not None and max_size < 1:
        raise InputError(f"the largest size to try is at least 1, not {max_size}")
    with budget.active():
        ledger = Ledger(classifier, max_size=max_size)
        for bound in known:
            ledger.prove(bound)
        stopped = attempt(lambda: settle(ledger))
        if stopped != "interrupted" and attempt(lambda: _finish(ledger)) == "interrupted":
            stopped = "interrupted"
        if stopped == "exhausted" and ledger.lower >= ledger.max_size:
            stopped = "size-limit"
        stopped = ending(stopped, settled=ledger.lower == ledger.upper)
        lower = evidence.lower_bound(classifier, ledger.largest, ledger.lower)
        if quantity != "vc" and classifier.binary:
            lower = replace(lower, thresholds=(HALF,) * ledger.lower)
        seen = min(ledger.lower + (ledger.lower + 1 in ledger.samples), MAX_LISTED + 1)
        note = _UNBOUNDED if stopped == "size-limit" and ledger.upper is None else None
        return Bounds(
            lower=lower,
            upper=evidence.upper_bound(ledger.ceiling),
            growth=tuple(evidence.row(ledger, m, with_evidence=False) for m in range(1, seen + 1)),
            published=classifier.source.published,
            stopped=stopped,
            **evidence.heading(classifier, quantity, note),
        )


def _finish(ledger: Ledger) -> None:
    tidy(ledger)
    plain = not ledger.classifier.source.data and not ledger.classifier.margin
    if plain and ledger.lower == ledger.upper and (size := ledger.lower + 1) <= 7:
        most = ledger.at_most(size).theorem.at_most(size)
        run_briefly(_count_one_more(ledger), _GLANCE, lambda: ledger.at_least(size).count == most)


def _count_one_more(ledger: Ledger) -> Steps:
    known = list(ledger.largest.witnesses.values())
    for spread in (3, 10, 10, 30):
        if point := new_point(ledger, spread, known):
            yield from take_census(ledger, [*ledger.largest.points, point], known)
