import importlib.metadata
import itertools
import random

import pytest

import shatter
from shatter.classes import discovery


class Rays(shatter.HypothesisClass):
    def value(self, hypothesis, point):
        return point[0] <= hypothesis["a"]

    def fit(self, points, labels):
        a = max(
            (x for (x,), label in zip(points, labels, strict=True) if label), default=min(points, default=(0,))[0] - 1
        )
        clash = [place for place, (x,) in enumerate(points) if x <= a and not labels[place]]
        return (
            shatter.Obstruction([clash[0], list(zip(points, labels, strict=True)).index(((a,), True))])
            if clash
            else {"a": a}
        )


class Parabolas(shatter.FeatureClass):
    def features(self, point):
        return [1, point[0], point[0] ** 2]


class Quadratics(Parabolas):
    real_valued = True


class Grid(shatter.ConstraintClass):
    inputs = (range(5),)
    parameters = {"a": range(-1, 10**8), "b": shatter.INTEGER}  # noqa: RUF012

    def constraints(self, hypothesis, point):
        return [hypothesis["a"] <= point[0], point[0] <= hypothesis["b"]]


def test_a_closed_form_gives_a_computed_lower_bound_and_no_upper_one():
    result = shatter.vc_dimension(Rays, time_limit=0.3)
    assert (result.lower.value, result.lower.basis, result.upper.value) == (1, "computed", None)
    assert shatter.verify(result.to_json()).valid is None


@pytest.mark.parametrize(("plugin", "dimension"), [(Parabolas, 3), (Quadratics, 3), (Grid, 2)])
def test_linear_plugins_settle_as_computed(plugin, dimension):
    result = shatter.pseudo_dimension(plugin)
    assert (result.value, result.lower.basis, result.upper.basis) == (dimension, "computed", "computed")


@pytest.mark.parametrize("operand", [Rays, "x <= a", "rays"])
def test_combinations_give_the_labelings_of_their_definition(operand):
    generator = random.Random(0)
    for _ in range(4):
        points = [generator.randint(0, 5) for _ in range(6)]
        left = {frozenset(i for i, x in enumerate(points) if x <= a) for a in range(-1, 6)}
        right = {frozenset(range(6)) - ray for ray in left}
        other = shatter.complement(operand)
        for combined, sets in [
            (other, right),
            (shatter.signed(operand), left | right),
            (shatter.union(operand, other), {p | q for p, q in itertools.product(left, right)}),
            (shatter.intersection(operand, other), {p & q for p, q in itertools.product(left, right)}),
        ]:
            result = shatter.count(combined, points)
            assert (
                set(result.lower.witnesses) == {"".join("01"[i in s] for i in range(6)) for s in sets}
                and result.settled
            )


@pytest.mark.parametrize(
    ("name", "settings", "dimension"),
    [
        ("union(intervals, intervals)", {}, 4),
        ("union(x <= a, 't -> t >= x')", {}, 2),
        ("signed(intervals)", {}, 3),
        ("complement(halfspaces(d=k))", {"k": 3}, 4),
        ("halfspaces", {"d": 4}, 5),
        ("halfspaces(3)", {}, 4),
    ],
)
def test_names_and_settings(name, settings, dimension):
    assert shatter.vc_dimension(name, settings=settings).value == dimension


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("halfspace(d=2)", "did you mean halfspaces"),
        ("halfspaces(k=2)", "unexpected keyword argument 'k'"),
        ("halfspaces(d=0)", "at least 1"),
        ("union(intervals, boxes(d=2))", "one domain"),
        ("union(intervals, 'x <= a where x > 0')", "one domain"),
        ("complement(a*x)", "real-valued"),
        ("missing.py:Rays", "no file missing.py"),
    ],
)
def test_bad_names_get_advice(name, words):
    with pytest.raises(shatter.InputError, match=words):
        shatter.as_class(name)


@pytest.mark.parametrize(
    ("fit", "words"),
    [
        (lambda self, points, labels: {"a": 100}, "which gives 11"),
        (lambda self, points, labels: True, "not a dict"),
        (lambda self, points, labels: shatter.Obstruction([7]), "names the places"),
        (lambda self, points, labels: 1 / 0, r"test_plugins.py, line \d+\): ZeroDivisionError"),
    ],
)
def test_a_faulty_oracle_is_reported_as_the_plugins(fit, words):
    with pytest.raises(shatter.PluginError, match=words):
        shatter.count(type("Faulty", (Rays,), {"fit": fit}), [1, 2])


def test_an_oracle_that_contradicts_its_formula_is_caught():
    def fit(self, points, labels):
        return shatter.Obstruction(range(len(points)))

    with pytest.raises(shatter.PluginError, match="its formula gives"):
        shatter.check(type("Timid", (Rays,), {"formula": "x <= a", "fit": fit}), [1, 2], labels="10")


def test_unknown_is_never_no():
    shy = type("Shy", (Rays,), {"fit": lambda self, points, labels: None})
    assert shatter.check(shy, [1, 2]).verdict == "unknown"
    assert shatter.count(shy, [1, 2]).upper.value == 4


def test_a_broken_plugin_is_reported_and_stops_no_other(tmp_path, monkeypatch, command):
    (tmp_path / "good_plugin.py").write_text("def wedges():\n    return 'abs(x) <= a'\n")
    (tmp_path / "bad_plugin.py").write_text("raise SystemExit('oops')\n")
    (tmp_path / "outside-1.0.dist-info").mkdir()
    (tmp_path / "outside-1.0.dist-info/METADATA").write_text("Name: outside\nVersion: 1.0\n")
    (tmp_path / "outside-1.0.dist-info/entry_points.txt").write_text(
        "[shatter.classes]\nwedges = good_plugin:wedges\nawry = bad_plugin:Awry\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert importlib.metadata.version("outside") == "1.0"
    discovery.installed.cache_clear()
    try:
        listing, good, bad = command("classes"), command("vc", "wedges", "--expect", 1), command("vc", "awry")
    finally:
        discovery.installed.cache_clear()
    assert "wedges" in listing.out and "intervals" in listing.out and "bad_plugin.py, line 1" in listing.err
    assert (listing.status, good.status, bad.status) == (0, 0, 2) and "oops" in bad.err


@pytest.mark.parametrize("counted", [lambda n: 2**n - 1, lambda n: 10.0, lambda n: 0])
def test_a_wrong_count_is_the_plugins_fault(counted):
    class Miscounted(shatter.HypothesisClass):
        formula = "x[5] -> dot(w, x) > 0"

        def count(self, points):
            return counted(len(points))

    with pytest.raises(shatter.PluginError, match="inconsistent"):
        shatter.growth_function(Miscounted(), up_to=20, time_limit=0)
