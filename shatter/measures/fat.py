"""`fat`."""

from __future__ import annotations

from typing import Any, Unpack

from shatter.certificate.margins import NO_ROOM
from shatter.certificate.result import Bounds
from shatter.classes.classifier import Classifier
from shatter.errors import InputError
from shatter.formula.definition import HALF
from shatter.formula.numbers import exact
from shatter.questions.arguments import LongOptions
from shatter.questions.dimension import dimension
from shatter.questions.running import prepare_long
from shatter.search.ledger import Bound


def fat_shattering_dimension(
    hypothesis_class: object, *, margin: Any, max_size: int | None = None, **options: Unpack[LongOptions]
) -> Bounds:
    """Bounds on the most points, with thresholds r, that can each be made `f >= r + margin` or `f <= r - margin`.

    >>> fat_shattering_dimension("x -> a*x + b where 0 <= x <= 1, abs(a) <= 1", margin=0.6).value
    1
    """
    if (margin := exact(margin)) <= 0:
        raise InputError(f"the margin is above 0, not {margin}; without one, ask for `pdim`")
    classifier, budget = prepare_long(hypothesis_class, options)
    if classifier.source.partial:
        raise InputError(f"{classifier.source} has a margin of its own, so ask for its `vc`")
    known = []
    if not classifier.binary:
        classifier = Classifier(classifier.source, margin=margin)
    elif margin > HALF:
        known = [Bound(NO_ROOM, "checked" if classifier.formula else "computed", "range")]
    with budget.active():
        return dimension("fat", classifier, max_size, options, *known, margin=margin)
