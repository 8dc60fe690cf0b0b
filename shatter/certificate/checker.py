"""`verify`: re-derives each claim of a result from the class's definition in it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from shatter.certificate import finite
from shatter.certificate.arguments import derive
from shatter.certificate.claims import MAX_SIZE, Rejected, Theorem, require, sauer
from shatter.certificate.counting import at_most_hypotheses, trivial
from shatter.certificate.data import Data, require_in_data
from shatter.certificate.measurements import Cover, Size
from shatter.certificate.obstructions import require_impossible
from shatter.certificate.result import DIMENSIONS, Bounds, Check, Growth, Lower, Result, Upper
from shatter.certificate.shattering import require_full_rank, require_in_domain, require_witnesses
from shatter.errors import InputError, UndecidedError, printable
from shatter.formula.definition import HALF, Formula
from shatter.formula.numbers import Point, Rational, spell
from shatter.formula.polynomials import TooComplex
from shatter.formula.reading import read_formula
from shatter.formula.reals import Undecided

Fate = Literal["holds", "fails", "not re-derived", "passed over"]
_NO_PROOF = "it was computed, and the file holds no proof"


class Claim(NamedTuple):
    statement: str
    fate: Fate
    reason: str = ""


@dataclass(frozen=True)
class Report:
    """As a Boolean it tells whether the result is valid, and raises UndecidedError if that is open."""

    definition: str
    claims: tuple[Claim, ...]

    @property
    def valid(self) -> bool | None:
        fates = {claim.fate for claim in self.claims}
        return False if "fails" in fates else None if "not re-derived" in fates else True

    def __bool__(self) -> bool:
        if self.valid is None:
            raise UndecidedError("a claim could not be re-derived, which is neither yes nor no; look at .claims")
        return self.valid

    def __str__(self) -> str:
        head = {True: "Valid", False: "NOT valid", None: "Not fully verified"}[self.valid]
        lines = [f"{c.statement}: {c.fate}" + (f" ({c.reason})" if c.reason else "") for c in self.claims]
        return "\n  ".join(map(printable, [head, f"class {self.definition}", *lines]))

    __repr__ = __str__


def check_result(result: Result, data: Data | None = None) -> Report:
    """A result about a graph, a table or a family needs that `data` again."""
    definition, text = result.hypothesis_class, result.hypothesis_class.get("formula")
    if data is not None and (text is not None or "data" not in definition):
        raise InputError("this result is not about a graph, a table or a family")
    if data is None and text is None and "data" in definition:
        return Report(
            str(definition.get("reading")),
            (Claim("every claim", "not re-derived", f"give the data again with --{definition['data']}"),),
        )
    if data is not None and any(
        data.about.get(key) != definition.get(key) for key in ("data", "neighborhoods", "dual")
    ):
        raise InputError(f"the result is about {definition.get('reading')}, and the data given is {data.describe()}")
    name = text or (data.describe() if data else f"{definition.get('name')}, which its own code defines")
    return Report(name, tuple(_Checker(None if text is None else read_formula(text), data).claims(result)))


class _Checker:
    def __init__(self, formula: Formula | None, data: Data | None) -> None:
        self._formula, self._data = formula, data
        self._margin: Rational | None = None
        self._theorems: list[tuple[object, Theorem]] = []

    @property
    def formula(self) -> Formula:
        if self._formula is None:
            raise Rejected("the result has no formula to check it against")
        return self._formula

    @property
    def _binary(self) -> bool:
        return not self._data.real_valued if self._data else self.formula.binary

    def claims(self, result: Result) -> Iterator[Claim]:
        if result.published or result.note:
            yield Claim("the published value" if result.published else "the note", "passed over", "it only informs")
        if isinstance(result, Check):
            yield self._verdict(result)
        elif isinstance(result, Growth):
            for row in result.rows:
                yield from self._labelings(f"the growth function at m = {row.m}", row.m, row.lower, row.upper, None)
            if result.dimension:
                yield from self._no_larger("the dimension", result.dimension)
            yield from _sauer_column(result)
        elif isinstance(result, Bounds) and result.quantity == "count":
            if result.points is None:
                raise InputError("the result is damaged: points is missing")
            name = f"the number of labelings of {len(result.points)} points"
            yield from self._labelings(name, len(result.points), result.lower, result.upper, result)
        elif isinstance(result, Bounds) and result.quantity in ("littlestone", "natarajan"):
            yield from self._finite_dimension(result)
        elif isinstance(result, Bounds):
            yield from self._dimension(result)
        elif isinstance(result, Cover):
            yield from self._cover(result)
        else:
            yield Claim(f"what `{result.quantity}` found", "not re-derived", _NO_PROOF)

    def _dimension(self, result: Bounds) -> Iterator[Claim]:
        name = f"the {DIMENSIONS[result.quantity]}"
        if result.quantity == "fat":
            if result.margin is None or result.margin <= 0:
                raise InputError("the result is damaged: margin should be above 0")
            self._margin, name = result.margin, f"{name} at margin {spell(result.margin)}"

        def shattered() -> None:
            require(result.quantity != "vc" or self._binary, "the class is not binary")
            require(result.lower.thresholds is not None or not self._margin, "the thresholds are missing")
            require(result.lower.value == len(result.lower.points or ()), "the value is not the number of points")
            self._require_labelings(result.lower, 1 << result.lower.value)

        yield _judge(f"{name} is at least {result.lower.value}", result.lower.basis, shattered)
        yield from self._no_larger(name, result.upper)
        yield from _crossing(result.lower, result.upper)
        if result.growth:
            yield Claim("the growth seen on the way", "passed over", "it only informs")

    def _finite_dimension(self, result: Bounds) -> Iterator[Claim]:
        name, lower, upper = f"the {DIMENSIONS[result.quantity]}", result.lower, result.upper
        name += "" if result.points is None else f" on {len(result.points)} points"

        def reached() -> None:
            lookup = self._data.lookup if self._data else finite.lookup_in(self.formula)
            used = {*(lower.points or ()), *(lower.tree or {}).values()}
            require(result.points is None or used <= set(result.points), "it takes other points")
            require(result.quantity == "natarajan" or self._binary, "the class is not binary")
            (finite.require_pairs if result.quantity == "natarajan" else finite.require_tree)(lookup, lower)

        def bounded() -> None:
            require(upper.argument == "class-size", "only the size of the class bounds this dimension")
            require(self._theorem(upper).forbids((upper.value or 0) + 1), "the class is larger than that")

        yield _judge(f"{name} is at least {lower.value}", lower.basis, reached)
        if upper.value is not None:
            yield _judge(f"{name} is at most {upper.value}", upper.basis, bounded)
        yield from _crossing(lower, upper)

    def _cover(self, result: Cover) -> Iterator[Claim]:
        def test(check: Callable[[Data, Sequence[str], Size, Rational], None], size: Size, radii: Rational) -> None:
            if self._data is None or result.epsilon <= 0:
                raise Rejected("it needs data, and a distance above 0")
            check(self._data, result.points, size, radii * result.epsilon)

        shown = (
            ", ".join(map(str, result.points))
            if self._data and len(result.points) <= 8
            else f"{len(result.points)} points"
        )
        place = f"at {spell(result.epsilon)}, on {shown},"
        for name, sizes, radii in (("packing", result.packing, 1), ("covering", result.covering, 2)):
            name, lower, upper = f"the {name} number {place}", sizes.lower, sizes.upper
            separated = partial(test, finite.require_separated, lower, radii)
            yield _judge(f"{name} is at least {lower.value}", lower.basis, separated)
            if upper.value is not None:  # a ball of half the distance holds at most one row of a packing
                covered = partial(test, finite.require_covered, upper, HALF * radii)
                yield _judge(f"{name} is at most {upper.value}", upper.basis, covered)
            yield from _crossing(lower, upper)
        yield Claim("the other scales and the theorems", "passed over", "they only inform")

    def _no_larger(self, name: str, upper: Upper) -> Iterator[Claim]:
        def bounded() -> None:
            require(self._theorem(upper).forbids((upper.value or 0) + 1), "the argument gives no bound this low")

        if upper.value is not None:
            yield _judge(f"{name} is at most {upper.value}", upper.basis, bounded)

    def _labelings(self, name: str, m: int, lower: Lower, upper: Upper, count: Bounds | None) -> Iterator[Claim]:
        def reached() -> None:
            if count is not None:
                require((lower.points, lower.thresholds) == (count.points, count.thresholds), "it is for other points")
            require(len(lower.points or ()) <= m, "it takes more points")  # more points never get fewer labelings
            self._require_labelings(lower, lower.value)

        def bounded() -> None:
            require(0 <= m <= MAX_SIZE, "the number of points is out of range")
            require(self._theorem(upper).at_most(m) <= (upper.value or 0), "the argument gives more")

        yield _judge(f"{name} is at least {lower.value}", lower.basis, reached)
        if upper.value is not None:
            yield _judge(f"{name} is at most {upper.value}", upper.basis, bounded)
        yield from _crossing(lower, upper)

    def _verdict(self, result: Check) -> Claim:
        lower, size = result.lower, len(result.points)

        def yes() -> None:
            if lower is None or (lower.points != result.points):
                raise Rejected("the evidence is for other points")
            searched = result.thresholds is None and result.labels is None
            require(searched or result.thresholds == lower.thresholds, "the evidence is for other thresholds")
            require(result.labels is not None or lower.value == size, "the value is not the number of points")
            require(result.labels is None or result.labels in (lower.witnesses or ()), "the labeling has no witness")
            self._require_labelings(lower, 1 << size if result.labels is None else lower.value)

        def no() -> None:
            if result.obstruction is None:
                raise Rejected("there is no obstruction")
            require(result.labels is None or len(result.labels) == size, "there must be one label a point")
            formula, points = self._sample(result.points, result.thresholds)
            require_impossible(formula, points, result.labels, result.obstruction)

        what = f"the labeling {result.labels} is" if result.labels is not None else f"the {size} points are"
        outcome = "possible" if result.labels is not None else "shattered"
        outcome += " at the given thresholds" * (result.thresholds is not None)
        if result.verdict == "unknown":
            return Claim(f"whether {what} {outcome}", "not re-derived", "the result does not say")
        negation = "not " * (result.verdict == "no")
        return _judge(f"{what} {negation}{outcome}", result.basis, no if negation else yes)

    def _sample(self, points: Sequence[Point], thresholds: Sequence[Rational] | None) -> tuple[Formula, list[Point]]:
        """The binary class and its points, which end in their thresholds if there are any."""
        require_in_domain(self.formula, points)
        if thresholds is None:
            return self.formula.classifier, list(points)
        require(len(thresholds) == len(points), "there must be one threshold a point")
        if self._margin and self._margin <= HALF and self.formula.binary and set(thresholds) <= {HALF}:
            return self.formula.classifier, list(points)  # both 0 and 1 keep the margin
        formula = self.formula.with_margin(self._margin) if self._margin else self.formula.subgraph
        return formula, [(*point, r) for point, r in zip(points, thresholds, strict=True)]

    def _require_labelings(self, lower: Lower, count: int) -> None:
        if self._data:
            require_in_data(self._data, lower, count, self._margin)
            return
        require(lower.thresholds is not None or self.formula.binary, "the thresholds are missing")
        formula, points = self._sample(lower.points or (), lower.thresholds)
        if lower.witnesses is None and lower.argument == "rank":
            require(points and count <= 1 << len(points), "there are not that many labelings")
            require_full_rank(formula, points, lower.hypothesis)
        else:
            require(len(lower.witnesses or ()) >= count, f"there are only {len(lower.witnesses or ())} witnesses")
            require_witnesses(formula, points, lower.witnesses or {})

    def _theorem(self, upper: Upper) -> Theorem:
        """Rows often share one proof, which is checked once."""
        if self._data and upper.argument in ("trivial", "class-size"):
            return trivial(None) if upper.argument == "trivial" else at_most_hypotheses(self._data.size)
        key = (upper.argument, upper.proof)
        if not (theorem := next((theorem for known, theorem in self._theorems if known == key), None)):
            formula = self.formula.classifier  # a margin never raises the dimension
            if self._margin and (not self.formula.binary or self._margin > HALF):
                formula = self.formula.with_margin(self._margin)
            theorem = derive(formula, upper.argument, upper.proof)
            self._theorems.append((key, theorem))
        return theorem


def _judge(statement: str, basis: str | None, test: Callable[[], None]) -> Claim:
    if basis != "checked":
        return Claim(statement, "not re-derived", _NO_PROOF)
    try:
        test()
    except (Rejected, InputError, Undecided) as error:
        return Claim(statement, "fails", str(error))
    except TooComplex:
        return Claim(statement, "fails", "the formula is too large for this argument")
    return Claim(statement, "holds")


def _sauer_column(result: Growth) -> Iterator[Claim]:
    """It follows from the bound on the dimension, whose own claim says how that fared."""
    dimension = result.dimension and result.dimension.value
    for row in (row for row in result.rows if row.sauer is not None):
        if not isinstance(dimension, int) or not 0 <= row.m <= MAX_SIZE or (row.sauer or 0) < sauer(dimension, row.m):
            yield Claim(f"Sauer's bound at m = {row.m} is {row.sauer}", "fails", "the dimension gives no such bound")


def _crossing(lower: Lower | Size, upper: Upper | Size) -> Iterator[Claim]:
    if upper.value is not None and (lower.value or 0) > upper.value:
        yield Claim(f"the bounds {lower.value} and {upper.value} agree", "fails", "they cross")
