"""What the checker needs of a class that is given as data, and how it checks witnesses against that."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Protocol

from shatter.certificate.claims import require
from shatter.certificate.result import Lower
from shatter.formula.definition import HALF
from shatter.formula.numbers import Rational


class Data(Protocol):
    size: int  # the number of hypotheses
    real_valued: bool
    about: Mapping[str, Any]  # what kind of data it is

    @property
    def kind(self) -> str:
        """What a hypothesis is called."""

    def describe(self) -> str: ...

    def lookup(self, hypothesis: Mapping[str, Any], point: str) -> Rational:
        """The value of a named hypothesis at a named point. Raises InputError for a name that the data lacks."""


def require_in_data(data: Data, lower: Lower, count: int, margin: Rational | None = None) -> None:
    points, witnesses = list(map(str, lower.points or ())), lower.witnesses or {}
    require(lower.thresholds is not None or not data.real_valued, "the thresholds are missing")
    thresholds = [HALF] * len(points) if lower.thresholds is None else lower.thresholds
    require(len(thresholds) == len(points), "there must be one threshold a point")
    require(len(witnesses) >= count, f"there are only {len(witnesses)} witnesses")
    for labeling, witness in witnesses.items():
        heights = [data.lookup(witness, point) - r for point, r in zip(points, thresholds, strict=True)]
        found = "".join("?" if margin and -margin < height < margin else "01"[height > 0] for height in heights)
        require(found == labeling, f"the witness of {labeling} gives {found}")
