"""The binary class that the search works on: a class itself, or its subgraph on pairs (point, threshold)."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache, partial
from numbers import Integral
from typing import Any

from shatter.budget import Budget
from shatter.classes.contract import HypothesisClass
from shatter.errors import InputError, PluginError, ShatterError
from shatter.formula.domains import Range
from shatter.formula.evaluation import evaluator
from shatter.formula.numbers import Point, Rational, exact
from shatter.formula.reals import Undecided, approximate
from shatter.formula.tree import assign
from shatter.oracles.answers import Answer, Hypothesis, Labels, Obstruction, Oracle
from shatter.oracles.derived import ParameterSpace


class Classifier:
    """If `thresholded`, a point's last coordinate is its threshold, and label 1 means a value above it.

    With a `margin`, a value gets a label only if it is at least that far from the threshold.
    """

    def __init__(
        self, source: HypothesisClass, *, thresholded: bool | None = None, margin: Rational | None = None
    ) -> None:
        self.source, self.margin, definition = source, margin, source.definition
        self.binary = definition.binary if definition else not source.real_valued
        self.thresholded = not self.binary if thresholded is None else thresholded
        if self.thresholded and self.binary and not definition:
            raise InputError(f"{source} is binary, so its points take no thresholds")
        self.formula = definition and (definition.subgraph if self.thresholded else definition.classifier)
        if definition and margin:
            self.formula = definition.with_margin(margin)
        self.dimension = len(source.outline.inputs)
        self.spans = [source.outline.ranges[name] for name in source.outline.inputs] + [Range()] * self.thresholded
        self.has_own_oracle = False  # known once an oracle has been built
        self._has_counted = False
        self.test = lru_cache(maxsize=4096)(self._test)

    @cached_property
    def space(self) -> ParameterSpace:
        assert self.formula
        return ParameterSpace(self.formula)

    def _test(self, point: Point) -> Any:
        assert self.formula
        Budget.current().spend(8 * self.formula.rule.size)
        return self.formula.at(point)

    def contains(self, point: Point) -> bool | None:
        """The point may lack its threshold. None if enclosures do not decide."""
        try:
            inside = self.source.outline.contains(point[: self.dimension])
        except Undecided:
            return None
        return inside and (self.formula is not None or bool(self._own(self.source.contains, point[: self.dimension])))

    def admits(self, hypothesis: Hypothesis) -> bool:
        return self.formula.admits(hypothesis) if self.formula else bool(self._own(self.source.admits, hypothesis))

    def exact(self, hypothesis: Hypothesis) -> Hypothesis:
        """A formula's parameters as exact numbers, whatever a class's own oracle made of them."""
        if not (self.formula and self.has_own_oracle):
            return hypothesis
        return {name: self._own(exact, hypothesis[name]) for name in self.formula.parameters if name in hypothesis}

    def fault(self, message: str) -> Exception:
        """An inconsistency, which is a plugin's if its own code gave answers, and otherwise this program's."""
        if self.has_own_oracle or self._has_counted:
            return PluginError(f"{self.source} is inconsistent: {message}")
        return RuntimeError(message)

    def labeler(self, point: Point) -> Callable[[Hypothesis], Any]:
        """The function from a hypothesis to its label at this point."""
        if not self.formula:
            return partial(self._label, point)
        one = self.space.evaluator(self.test(point))
        if not self.formula.contrary:
            return one
        zero = self.space.evaluator(self.formula.contrary.at(point))
        return lambda hypothesis: _side(one(hypothesis), zero(hypothesis))

    def rule_of(self, hypothesis: Hypothesis) -> Callable[[Point], Any]:
        """The function from a point to this hypothesis's label. It serves many points as `labeler` many hypotheses."""
        if not (formula := self.formula) or formula.contrary:
            return lambda point: self.labeler(point)(hypothesis)
        Budget.current().spend(8 * formula.rule.size)
        rule = evaluator(assign(formula.rule, hypothesis))
        return lambda point: rule(dict(zip(formula.inputs, point, strict=True)))

    def _label(self, point: Point, hypothesis: Hypothesis) -> bool:
        value = self._own(self.source.value, hypothesis, point[: self.dimension])
        if self.margin:
            height = 0 if value is None else self._own(exact, value) - point[-1]
            return _side(height >= self.margin, height <= -self.margin)
        if self.thresholded:
            return value is not None and self._own(exact, value) > point[-1]
        if value is None and self.source.partial:
            raise Undecided("the hypothesis gives this point no label")
        if value not in (0, 1):
            raise PluginError(f"{self.source} gave the value {value!r}; for numbers, set `real_valued = True`")
        return bool(value)

    def valuer(self, point: Point) -> Callable[[Hypothesis], Any]:
        """The function from a hypothesis to its exact value at this point. Without one it raises, or gives None."""
        if self.source.definition:
            return evaluator(self.source.definition.at(point))
        return lambda h: None if (value := self._own(self.source.value, h, point)) is None else self._own(exact, value)

    def height(self, hypothesis: Hypothesis, point: Point) -> Rational | None:
        """About the value of a real-valued hypothesis at a point, if it has one."""
        try:
            value = self.source.value(hypothesis, point[: self.dimension])
            return exact(approximate(value, 6) if self.formula else value)
        except (ArithmeticError, InputError):
            return None

    def oracle(self, points: Sequence[Point]) -> Oracle:
        if self.margin:
            return self._margin_oracle(points, self.margin)
        return self._plain_oracle(points)

    def _margin_oracle(self, points: Sequence[Point], margin: Rational) -> Oracle:
        """Each point stands twice: for its test for label 0, and for that for label 1."""
        if self.formula and (contrary := self.formula.contrary):
            both = self.space.oracle([test for point in points for test in (contrary.at(point), self.test(point))])
        else:
            both = self._plain_oracle([(*p[:-1], p[-1] + shift) for p in points for shift in (-margin, margin)])

        def ask(labels: Labels) -> Answer:
            answer = both({2 * place + label: label or bool(self.formula) for place, label in labels.items()})
            if not isinstance(answer, Obstruction):
                return answer
            if not self.formula and any(place % 2 for place in answer.points):
                return None  # a plugin's oracle asks for more than the margin
            return Obstruction(place // 2 for place in answer.points)

        return ask

    def _plain_oracle(self, points: Sequence[Point]) -> Oracle:
        own = None if self.binary and self.thresholded else self._own(self.source.oracle, points)
        if own is None:
            return self.space.oracle([self.test(point) for point in points])

        self.has_own_oracle = True

        def ask(labels: Labels) -> Answer:
            answer: Answer = self._own(own, labels)
            return answer

        return ask

    def witness_by_formula(self, points: Sequence[Point], labels: Labels) -> Hypothesis | None:
        """A second opinion on a class's own oracle."""
        answer = self.space.oracle([self.test(point) for point in points])(labels)
        return None if isinstance(answer, Obstruction) else answer

    def own_count(self, points: Sequence[Point]) -> int | None:
        if (self.binary and self.thresholded) or (count := self._own(self.source.count, points)) is None:
            return None
        self._has_counted = True
        if not isinstance(count, Integral) or not 1 <= int(count) <= 1 << len(points):
            raise self.fault(f"its count of {len(points)} points is {count!r}, not an int from 1 to 2^{len(points)}")
        return int(count)

    def seeds(self, size: int) -> list[list[Point]]:
        with blamed(str(self.source)):
            return [[tuple(map(exact, point)) for point in seed] for seed in self.source.seeds(size)]

    def _own(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Call the class's own code."""
        try:
            return function(*arguments)
        except Exception:
            with blamed(str(self.source)):
                raise


def _side(above: bool, below: bool) -> bool:
    if not (above or below):
        raise Undecided("the value is within the margin")
    return above


@contextmanager
def blamed(name: str) -> Iterator[None]:
    """Reports a failure of a plugin's code as that plugin's, with its file and line."""
    try:
        yield
    except ShatterError:
        raise
    except (Exception, SystemExit) as error:
        import traceback
        from pathlib import Path

        package = str(Path(__file__).parents[1])
        frames = [
            f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith((package + "/", "<"))
        ]
        frames = [frame for frame in frames if "contextlib" not in frame.filename]
        place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
        raise PluginError(f"{name} failed{place}: {type(error).__name__}: {error}") from error
