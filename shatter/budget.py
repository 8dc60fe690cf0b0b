"""What one question may spend: its time, its cores and its randomness."""

from __future__ import annotations

import math
import os
import random
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import TypeVar

from shatter.errors import InputError

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
T = TypeVar("T")
Progress = Callable[[float, str], None]


class OutOfTime(BaseException):
    """The time limit has passed. Like Ctrl-C, it is not for a plugin's `except Exception` to catch."""


class Budget:
    """The clock of a question. Solvers find the current one with `Budget.current()`.

    Methods take turns by `work`, an estimate in microseconds that does not depend on the machine, so that a run
    repeats. `effort` is the work that one call of a solver may take before it answers "unknown".
    """

    def __init__(
        self, *, time_limit: float | None = 10, seed: int = 0, jobs: int | None = None, progress: Progress | None = None
    ) -> None:
        if time_limit is not None and not time_limit >= 0:
            raise InputError(f"the time limit is a number of seconds, or 0 for none, not {time_limit}")
        if jobs is not None and jobs < 1:
            raise InputError(f"the number of jobs is at least 1, not {jobs}")
        self.limit = time_limit or math.inf
        self.jobs = jobs or _CORES
        self.random = random.Random(seed)
        self.status = "working"
        self.work = 0.0
        self.effort = 20_000.0
        self._progress = progress
        self._start = time.perf_counter()

    @staticmethod
    def current() -> Budget:
        return _CURRENT.get() or Budget(time_limit=None)

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._start

    @property
    def remaining(self) -> float:
        return self.limit - self.seconds

    def spend(self, work: float = 0) -> None:
        """Count work, report progress, and raise OutOfTime once the limit has passed."""
        self.work += work
        seconds = self.seconds
        if seconds > self.limit:
            raise OutOfTime
        if self._progress:
            self._progress(seconds, self.status)

    def wait(self, call: Callable[[], T], cancel: Callable[[], object], *, patience: float = math.inf) -> T:
        """Run a native solver beside this thread, which stays free to notice Ctrl-C and the time limit.

        It is also cancelled after `patience` seconds, for solvers that overrun their own measure of effort.
        """
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(call())
            except Exception as error:
                outcome.set_exception(error)

        self.spend()
        worker = threading.Thread(target=run, daemon=True)
        try:
            worker.start()
            until = self.seconds + patience
            while not wait([outcome], min(0.02, max(self.remaining, 0))).done:
                self.spend()
                if self.seconds > until:
                    cancel()
        finally:
            for _ in range(50):  # a solver that has not begun yet forgets a request to stop
                if not outcome.done():
                    cancel()
                    wait([outcome], 0.01)
        return outcome.result()

    @contextmanager
    def active(self) -> Iterator[None]:
        token = _CURRENT.set(self)
        try:
            yield
        finally:
            _CURRENT.reset(token)

    @contextmanager
    def extended(self, seconds: float) -> Iterator[None]:
        """For finishing touches: they get this much time beyond the limit, and are dropped when it runs out."""
        limit, self.limit = self.limit, max(self.limit, self.seconds + seconds)
        try:
            with suppress(OutOfTime):
                yield
        finally:
            self.limit = limit

    @contextmanager
    def share(self, part: float) -> Iterator[None]:
        """For a first phase: it gets this part of the time that remains, and is left where it is when that runs out."""
        limit, self.limit = self.limit, self.seconds + part * self.remaining
        try:
            with suppress(OutOfTime):
                yield
        finally:
            self.limit = limit

    @contextmanager
    def paused(self, notice: str = "") -> Iterator[None]:
        """Leave one-time work, such as loading a solver, off the clock. If it takes long, `notice` says why."""
        before, timer = time.perf_counter(), None
        if notice and self._progress:
            timer = threading.Timer(2, self._progress, (self.seconds + 2, notice))
            timer.start()
        try:
            yield
        finally:
            if timer:
                timer.cancel()
            self._start += time.perf_counter() - before


_CURRENT: ContextVar[Budget | None] = ContextVar("budget", default=None)
