"""Every upper argument against every lower search and a brute force. SHATTER_FORMULAS=5000 runs it at length."""

import os
import random

import pytest
from brute_force import growth_at_least
from generators import small_formula

import shatter
from shatter.budget import Budget
from shatter.certificate.arguments import derive
from shatter.classes.classifier import Classifier
from shatter.questions.methods import require_hypothesis
from shatter.questions.scheduler import attempt, run_briefly
from shatter.search.annealing.method import anneal
from shatter.search.exhaustion import exhaust
from shatter.search.growing import climb, grow
from shatter.search.ledger import Ledger
from shatter.search.restriction import Restriction
from shatter.search.spanning import span
from shatter.upper.certifying import certify
from shatter.upper.crowding import crowd
from shatter.upper.order_walk import walk_orders
from shatter.upper.ordering import try_orders
from shatter.upper.refuting import refute, refute_relaxation
from shatter.upper.theorems import apply_theorems, split_cases

FIRST, COUNT = int(os.environ.get("SHATTER_FIRST_FORMULA", "0")), int(os.environ.get("SHATTER_FORMULAS", "80"))
METHODS = {refute: 0, refute_relaxation: 0, try_orders: 4, crowd: 3, exhaust: 4, grow: 0, climb: 4, anneal: 0, span: 0}
METHODS |= {split_cases: 0, walk_orders: 0}


def ledgers_of(classifier):
    """Each method works alone, so that no bound hides another."""
    for method, up_to in METHODS.items():
        with Budget(time_limit=2, jobs=1).active():
            ledger = Ledger(classifier, up_to=up_to, max_size=6)
            if method is span:
                apply_theorems(ledger)
            attempt(
                lambda m=method, g=ledger: run_briefly(m(g), 50_000 if m is refute else 12_000, lambda: not g.targets)
            )
            if ledger.ceiling and ledger.ceiling.draft:
                attempt(lambda g=ledger: run_briefly(certify(g, g.ceiling), 50_000))
        yield ledger


@pytest.mark.parametrize("seed", range(FIRST, FIRST + COUNT))
def test_no_bounds_cross(seed, record_property):
    generator = random.Random(seed)
    while True:
        inputs, _, rule, conditions = parts = small_formula(generator)
        text = f"{', '.join(inputs)} -> {rule}" + f" where {', '.join(conditions)}" * bool(conditions)
        classifier = Classifier(shatter.as_class(text))
        if counts := growth_at_least(*parts, generator, thresholded=classifier.thresholded):
            break
    require_hypothesis(Restriction(classifier, ()))
    ledgers = list(ledgers_of(classifier))
    reached = [
        *enumerate(counts, 1),
        *((m, sample.count) for ledger in ledgers for m, sample in ledger.samples.items()),
    ]
    bounds = [bound for ledger in ledgers for bound in ledger.bounds]
    for bound in bounds:
        theorem = derive(classifier.formula, bound.argument, bound.proof) if bound.basis == "checked" else bound.theorem
        assert all(count <= theorem.at_most(m) for m, count in reached), (text, bound.argument)
    record_property("arguments", " ".join({bound.argument for bound in bounds}))
