"""Keeps a result in a file that is whole at every moment, and takes up a search from one."""

from __future__ import annotations

import itertools
import math
import os
import tempfile
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from shatter.certificate.arguments import derive
from shatter.certificate.claims import Rejected
from shatter.certificate.measurements import KINDS
from shatter.certificate.result import Bounds, Growth, Lower, Result, Upper
from shatter.classes.classifier import Classifier
from shatter.errors import InputError
from shatter.formula.numbers import exact
from shatter.oracles.answers import Hypothesis
from shatter.questions.arguments import read_points, with_thresholds
from shatter.questions.scheduler import Interrupted
from shatter.questions.verifying import load, verify
from shatter.search.ledger import Bound, Ledger
from shatter.search.restriction import Restriction
from shatter.search.spanning import shattered_by_rank
from shatter.upper.theorems import apply_theorems

R = TypeVar("R", bound=Result)
Place = str | os.PathLike[str]


class SaveFile:
    """Made before the search, so that it finds what would go wrong. `old` is the result that the file holds."""

    def __init__(self, place: Place) -> None:
        self.name, self.path, self.old = os.fspath(place), Path(os.path.realpath(place)), None
        try:
            if self.path.exists() and not (self.path.is_file() and os.access(self.path, os.W_OK)):
                raise InputError(f"cannot write {self.name}: it is read-only, or is not a plain file")
            tempfile.TemporaryFile(dir=self.path.parent).close()
            content = self.path.read_bytes() if self.path.exists() else b""
        except OSError as error:
            raise InputError(f"cannot write {self.name}: {error.strerror}") from None
        try:
            self.old = load(content) if content else None
        except InputError:
            raise InputError(f"{self.name} holds something other than one result, so it is not overwritten") from None

    def set_aside(self) -> None:
        """The old result moves to the first free name, so that none is lost."""
        if self.old is not None:
            names = (Path(f"{self.path}.{number}") for number in itertools.count(1))
            aside = next(name for name in names if not name.exists())
            aside.write_bytes(self.path.read_bytes())
            warnings.warn(f"{self.name} held another result, which is now in {aside.name}", stacklevel=1)
            self.old = None

    def write(self, result: Result) -> None:
        draft = self.path.with_name(f".{self.path.name}.{os.getpid()}.tmp")
        try:
            with draft.open("w", encoding="utf-8") as file:
                file.write(result.to_json() + "\n")
                file.flush()
                os.fsync(file.fileno())
            if self.path.exists():
                draft.chmod(self.path.stat().st_mode)
            draft.replace(self.path)
        except OSError as error:  # the search is worth more than the file
            warnings.warn(f"cannot write {self.name}: {error.strerror}", stacklevel=1)
        finally:
            with suppress(OSError):
                draft.unlink(missing_ok=True)


def same_question(first: Result, second: Result) -> bool:
    def question(result: Result) -> tuple[Any, ...]:
        definition = result.hypothesis_class
        asked = (getattr(result, name, None) for name in ("quantity", "margin", "points", "thresholds", "labels"))
        return (definition.get("formula") or dict(definition), *asked)

    return question(first) == question(second)


def saving(ask: Callable[..., R], place: Place) -> Callable[..., R]:
    """A question that saves its result once, at its end."""
    file = SaveFile(place)

    def keep(result: Result) -> None:
        if file.old is not None and not (
            same_question(result, file.old) and result.stopped == "settled" and result.quantity not in KINDS
        ):
            file.set_aside()
        file.write(result)

    def ask_and_save(**arguments: Any) -> R:
        try:
            keep(result := ask(**arguments))
        except Interrupted as interruption:
            keep(interruption.result)
            raise
        return result

    return ask_and_save


class Keeper:
    """Saves a ledger's result at each improvement. `report` builds that result."""

    def __init__(self, ledger: Ledger, report: Callable[[], Result], save: Place | None, resume: Any) -> None:
        self.ledger, self.report = ledger, report
        self.file = None if save is None else SaveFile(save)
        self.resumed = None if resume is None else load(resume)
        self._standing: object = None
        self._rested = 0.0
        if self.resumed is not None and not same_question(self.resumed, report()):
            about = self.resumed.hypothesis_class
            raise InputError(
                f"the result to resume is for another question: `{self.resumed.quantity}` of "
                f"{about.get('name') or about.get('formula') or about.get('reading')}"
            )

    def begin(self) -> None:
        """A file that is about the same question is resumed too, so that a better result is never replaced."""
        if self.resumed is not None:
            _restore(self.ledger, self.resumed)
        if self.file and (old := self.file.old) is not None:
            try:
                if not same_question(old, self.report()) or len(getattr(old, "rows", ())) > self.ledger.up_to:
                    raise InputError("it is about something else")
                if self.resumed is None or old.to_dict() != self.resumed.to_dict():
                    _restore(self.ledger, old)
            except InputError:
                self.file.set_aside()
        self.ledger.on_change = self._improved if self.file else None

    def _improved(self) -> None:
        """A growth function is large and improves in bursts, so writing it takes at most a fifth of the time."""
        ledger, start = self.ledger, time.monotonic()
        if start < self._rested:
            return
        counts = [sample.count for sample in ledger.samples.values()] + [len(ledger.bounds)] if ledger.up_to else []
        standing = ledger.lower, ledger.upper, ledger.ceiling and ledger.ceiling.basis, counts
        if standing != self._standing and ledger.largest.count:
            self._standing = standing
            self.keep(self.report())
            self._rested = start + 5 * (time.monotonic() - start) * bool(ledger.up_to)

    def keep(self, result: Result) -> None:
        """A computed upper bound cannot be resumed. Its result stays until it is outdone, or else is set aside."""
        if not self.file or self.ledger.on_change is None:
            return
        if (old := self.file.old) is not None:
            news, olds = (each.rows if isinstance(each, Growth) else [each] for each in (result, old))
            gains = [gain for pair in zip(news, olds, strict=False) for gain in _gains(*pair)]
            if min(gains) < 0:
                if max(gains) <= 0 and len(news) == len(olds):
                    return
                self.file.set_aside()
            self.file.old = None
        self.file.write(result)


def _gains(new: Any, old: Any) -> tuple[int, int]:
    tops = [float("inf") if side.upper.value is None else side.upper.value for side in (new, old)]
    return new.lower.value - old.lower.value, (tops[0] < tops[1]) - (tops[0] > tops[1])


def _restore(ledger: Ledger, result: Result) -> None:
    """Nothing in the file is trusted: witnesses are evaluated again, and only what the checker derives is kept."""
    assert isinstance(result, Bounds | Growth)
    classifier = ledger.classifier
    if failed := [claim for claim in verify(result, classifier.source.data).claims if claim.fate == "fails"]:
        raise InputError(f"the result to resume is not valid: {failed[0].statement}, but {failed[0].reason}")
    apply_theorems(ledger)
    uppers = [result.upper] if isinstance(result, Bounds) else [result.dimension, *(row.upper for row in result.rows)]
    for lower in [result.lower] if isinstance(result, Bounds) else [row.lower for row in result.rows]:
        _restore_lower(ledger, lower, shattered=isinstance(result, Bounds))
    for upper in uppers:
        if upper and upper.basis == "checked" and upper.proof and classifier.formula:
            _restore_upper(ledger, upper)


def _restore_lower(ledger: Ledger, lower: Lower, *, shattered: bool) -> None:
    classifier = ledger.classifier
    thresholds = lower.thresholds if classifier.thresholded else None
    points = with_thresholds(classifier, read_points(classifier, lower.points or ()), thresholds)
    if lower.argument == "rank" and (sample := shattered_by_rank(classifier, points)):
        ledger.offer(sample)
    elif lower.witnesses:
        restriction = Restriction(classifier, points, (_hypothesis(classifier, w) for w in lower.witnesses.values()))
        if shattered and any(failure and failure.obstruction for failure in restriction.failures()):
            raise InputError(f"the result to resume is not valid: its {len(points)} points are not shattered")
        ledger.offer(restriction)
    elif not shattered and lower.value >= ledger.targets.get(len(points), math.inf):
        from shatter.search.tallying import recount

        recount(ledger, points)


def _hypothesis(classifier: Classifier, saved: Hypothesis) -> Hypothesis:
    """A plugin's numbers were saved as text."""

    def thawed(value: Any) -> Any:
        with suppress(InputError):
            return tuple(map(thawed, value)) if isinstance(value, tuple) else exact(value)
        return value

    if data := classifier.source.data:
        return {"row": data.hypotheses.place(saved.get(data.kind))}
    return {name: thawed(value) for name, value in saved.items()}


def _restore_upper(ledger: Ledger, upper: Upper) -> None:
    assert ledger.classifier.formula and upper.argument
    if not any(bound.proof == upper.proof for bound in ledger.bounds):
        with suppress(Rejected):
            theorem = derive(ledger.classifier.formula, upper.argument, upper.proof)
            ledger.prove(Bound(theorem, "checked", upper.argument, upper.proof))
