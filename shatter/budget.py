"""What one question may spend: its time, its cores and its randomness."""

from __future__ import annotations

import math
import os
import random
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from contextvars import ContextVar
from typing import Any, TypeVar

from shatter.errors import InputError

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
MAX_JOBS = 1024
DEFAULT_LIMIT = 10  # seconds
_OVERRUN = 0.3  # seconds past the limit, after which code that does not look at the clock is stopped
_LOADING = 1.0  # seconds of loading that may count toward the limit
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
        self,
        *,
        time_limit: float | None = DEFAULT_LIMIT,
        seed: int = 0,
        jobs: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        if time_limit is not None and not time_limit >= 0:
            raise InputError(f"the time limit is a number of seconds, or 0 for none, not {time_limit}")
        if jobs is not None and not 1 <= jobs <= MAX_JOBS:
            raise InputError(f"the number of jobs is at least 1 and at most {MAX_JOBS:,}, not {jobs}")
        self.limit = time_limit or math.inf
        self.jobs = jobs or _CORES
        self.random = random.Random(seed)
        self.status = "working"
        self.work = 0.0
        self.effort = 20_000.0
        self.client: Any = None  # of a cluster
        self.interrupted = False
        self._progress = progress
        self._start = time.perf_counter()
        self._pauses = 0
        self._allowance, self._absorbed = min(_LOADING, self.limit / 4), 0.0
        self._working: bool | None = None  # None before any work, and False while the result is being put together

    @staticmethod
    def current() -> Budget:
        return _CURRENT.get() or Budget(time_limit=None)

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._start

    @property
    def remaining(self) -> float:
        return self.limit - self.seconds - self._absorbed

    def spend(self, work: float = 0) -> None:
        """Count work, report progress, and raise OutOfTime once the limit has passed."""
        self.work += work
        if self.interrupted and self._working:  # a library swallowed the first one
            raise KeyboardInterrupt
        seconds = self.seconds
        if seconds + self._absorbed > self.limit:
            raise OutOfTime
        if self._progress:
            self._progress(seconds, self.status)

    def wait(self, call: Callable[[], T], cancel: Callable[[], object], *, patience: float = math.inf) -> T:
        """Run a native solver beside this thread, which stays free to notice Ctrl-C and the time limit.

        It is also cancelled after `patience` seconds, for solvers that overrun their own measure of effort.
        """
        self.spend()
        outcome: Future[T] = Future()
        try:
            _start(call, outcome)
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

    def compile(self, call: Callable[[], T]) -> T:
        """Run what may have to compile kernels: off the clock, and beside this thread, which stays free for Ctrl-C."""
        outcome: Future[T] = Future()
        with self.paused():
            _start(call, outcome)
            began = self.seconds
            while not wait([outcome], 0.1).done:
                if self._progress and self.seconds > began + 2:
                    self._progress(began + 2, "compiling, which happens once")
        return outcome.result()

    @contextmanager
    def active(self) -> Iterator[None]:
        with ExitStack() as stack:
            stack.callback(_CURRENT.reset, _CURRENT.set(self))
            if _may_handle(signal.SIGINT, signal.default_int_handler):
                stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, self._on_interrupt))
            yield

    @contextmanager
    def working(self) -> Iterator[None]:
        """For work that Ctrl-C or the time limit may end at any moment. After it, one Ctrl-C waits for the result."""
        with ExitStack() as stack:
            stack.callback(setattr, self, "_working", bool(self._working))
            if self.limit < math.inf and hasattr(signal, "SIGALRM") and _may_handle(signal.SIGALRM, signal.SIG_DFL):
                stack.callback(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, self._on_alarm))
                stack.callback(signal.setitimer, signal.ITIMER_REAL, 0)
                signal.setitimer(signal.ITIMER_REAL, _OVERRUN, _OVERRUN)
            self._working = True
            try:
                yield
            finally:
                self._working = False

    def _on_interrupt(self, *_: object) -> None:
        again, self.interrupted = self.interrupted, True
        if again or self._working is not False:
            raise KeyboardInterrupt

    def _on_alarm(self, *_: object) -> None:
        if self._working and not self._pauses and self.remaining < -_OVERRUN:
            raise OutOfTime

    def extended(self, seconds: float) -> AbstractContextManager[None]:
        """For finishing touches: they get this much time beyond the limit, and are dropped when it runs out."""
        return self._until(self.limit + max(0, seconds - self.remaining))

    def unlimited(self) -> AbstractContextManager[None]:
        return self._until(math.inf)

    def share(self, part: float, most: float = math.inf) -> AbstractContextManager[None]:
        """For a first phase: it gets this part of the time that remains, up to `most` seconds, and is then left."""
        return self._until(min(self.limit, self.seconds + self._absorbed + min(part * max(0, self.remaining), most)))

    @contextmanager
    def _until(self, seconds: float) -> Iterator[None]:
        limit, self.limit = self.limit, seconds
        try:
            with suppress(OutOfTime):
                yield
        finally:
            self.limit = limit

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Leave one-time work, such as loading a solver, out of `seconds`.

        A little of it counts toward the limit, so that the whole command ends near that.
        """
        before, self._pauses = self.seconds, self._pauses + 1
        try:
            yield
        finally:
            part = min(self.seconds - before, self._allowance) if self._pauses == 1 else 0
            self._start += self.seconds - before
            self._allowance, self._absorbed = self._allowance - part, self._absorbed + part
            self._pauses -= 1


def _may_handle(number: int, default: object) -> bool:
    """A program's own handler is left alone."""
    return threading.current_thread() is threading.main_thread() and signal.getsignal(number) == default


def _start(call: Callable[[], T], outcome: Future[T]) -> None:
    def run() -> None:
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()


_CURRENT: ContextVar[Budget | None] = ContextVar("budget", default=None)
