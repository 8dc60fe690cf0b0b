"""Every command and public function, on a small input and on one about ten times the usual size."""

from __future__ import annotations

import compileall
import contextlib
import re
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import hypothesis_classes
import shatter
from benchmarks.jobs import JOBS
from benchmarks.timing import SHATTER, race, report, run

MODULES = {
    "GLOP": "ortools.linear_solver.pywraplp",
    "CP-SAT": "ortools.sat.python.cp_model",
    "matplotlib": "matplotlib.figure",
}
COMMANDS = [
    ("vc halfspaces", "GLOP, flint"),
    ("pdim relu_units", "GLOP, flint"),
    ("fat affine_functions --margin 1", "GLOP, flint"),
    ("check halfspaces --points 0,0;1,0;0,1", "GLOP, flint"),
    ("count halfspaces --points 0,0;1,0;0,1;2,3", "numpy"),
    ("growth halfspaces --up-to 5", "GLOP, flint"),
    ("verify result.json", "click, json, fractions"),
    ("classes", "click, importlib.metadata"),
    ("vc --table small.csv", "numba"),
    ("littlestone --table small.csv", "numpy"),
    ("natarajan --table small.csv", "numba"),
    ("cover --table small.csv --epsilon 0.3", "sympy, CP-SAT"),
    ("rademacher --table small.csv", "numpy, sympy"),
    ("entropy halfspaces --samples 8 --trials 20", "numpy, GLOP, flint"),
    ("bounds --dimension 10 --epsilon 0.1", "sympy"),
    ("learn rays --samples 16 --trials 5", "numpy, sympy"),
    ("count balls --points 0,0;4,1;1,3 --figure f.png", "matplotlib, numba"),
]


def main(options) -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        _commands(np.random.default_rng(options.seed))
        header = ["function", "small input", "ms", "large input", "s", "baseline", "s", "ratio"]
        report("Functions", [header, *(timed(job, np.random.default_rng(options.seed)) for job in JOBS)])


def timed(job, random) -> list[str]:
    small, _ = job.make(job.sizes[0], random)
    small()  # loads what it needs
    brief = race(small, rounds=3)[0]
    ours, theirs = race(*job.make(job.sizes[1], random), rounds=2)
    first, second = map(job.unit.format, job.sizes)
    return [
        job.name,
        first,
        f"{1000 * brief:.1f}",
        second,
        f"{ours:.3f}",
        job.baseline,
        f"{theirs:.3f}",
        f"{ours / theirs:.2g}",
    ]


def _commands(random) -> None:
    for package in (shatter, hypothesis_classes):  # as an install does, which an editable one may not
        compileall.compile_dir(Path(package.__file__).parent, quiet=1)
    np.savetxt("small.csv", random.integers(0, 2, (12, 6)), fmt="%d", delimiter=",")
    Path("result.json").write_text(shatter.vc_dimension("boxes").to_json())
    rows = [["command", "s", "importing", "s", "ratio"]]
    for words, libraries in COMMANDS:
        modules = ", ".join(MODULES.get(name, name) for name in libraries.split(", "))
        commands = [*SHATTER, *words.split()], [sys.executable, "-c", f"import {modules}"]
        ours, theirs = race(*(partial(run, command) for command in commands), rounds=3)
        shown = re.sub(r" --points \S+", "", words)
        rows.append([shown, f"{ours:.2f}", libraries, f"{theirs:.2f}", f"{ours / theirs:.1f}"])
    report("Commands on small inputs, as whole processes", rows)
