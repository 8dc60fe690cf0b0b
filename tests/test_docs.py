"""The examples in the docs and in docstrings run and print what they are said to, and the records hold."""

import doctest
import importlib
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import shatter

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(console|pycon|python)\n(.*?)^```", re.M | re.S)
PAGES = [page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if BLOCK.search(page.read_text())]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
DOCUMENTED = [path for path in sorted(ROOT.glob("shatter/**/*.py")) if ">>> " in path.read_text()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_pages(page, tmp_path, monkeypatch):
    """A `python` block is saved under the name in its first line."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    names = {}
    for kind, text in BLOCK.findall(page.read_text()):
        if kind == "python":
            Path(re.match(r"# (\S+\.py)\n", text)[1]).write_text(text)
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs
        else:
            for line, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                run = subprocess.run(line, shell=True, capture_output=True, text=True)
                printed = run.stdout + re.sub(r"(?m)^\d+ s: .*\n", "", run.stderr)
                assert doctest.OutputChecker().check_output(expected, printed, FLAGS), f"{line}\n{printed}"


@pytest.mark.parametrize("path", DOCUMENTED, ids=lambda path: path.stem)
def test_docstrings(path):
    module = importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    outcome = doctest.testmod(module, optionflags=FLAGS)
    assert outcome.attempted and not outcome.failed


RECORDS = re.findall(
    r"(?m)^\| `(.+)` \| (\d+) \| (\d+) \| (\w+), `.+` \| \[(.+\.json)\]", (ROOT / "docs/records.md").read_text()
)


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/records/*.json")), ids=lambda path: path.stem)
def test_records(path):
    """Each is about the class that its row names, and holds on the basis that the row gives."""
    ((name, lower, upper, basis, _),) = (row for row in RECORDS if row[-1] == path.name)
    result = shatter.load(path)
    assert result.hypothesis_class["formula"] == shatter.as_class(name).definition.text
    assert (result.lower.value, result.upper.value, result.upper.basis) == (int(lower), int(upper), basis)
    fates = [claim.fate for claim in shatter.verify(result).claims if claim.fate != "passed over"]
    assert fates == ["holds", "holds" if basis == "checked" else "not re-derived"]
    assert path.stat().st_size < 10**6


@pytest.mark.slow
def test_the_computed_record_is_found_again():
    assert (
        shatter.vc_dimension(
            "union(boxes, boxes)", resume=ROOT / "examples/records/two-rectangles.json", time_limit=0
        ).value
        == 10
    )
