"""Reads a saved result, and names the place of any damage."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import reduce
from operator import or_
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from shatter.certificate.measurements import KINDS
from shatter.certificate.result import (
    DIMENSIONS,
    FORMAT,
    Basis,
    Bounds,
    Check,
    Growth,
    Impossibility,
    Json,
    Lower,
    Points,
    Published,
    Result,
    Row,
    Stopped,
    Upper,
)  # fmt: skip
from shatter.errors import InputError
from shatter.formula.numbers import Rational, exact

Reader = Callable[[Any, str], Any]


def load_results(saved: bytes) -> list[Result]:
    """One result, or the results of a sweep, which stand a line each."""
    lines = saved.decode(json.detect_encoding(saved), "replace").strip().splitlines()
    is_sweep = len(lines) > 1 and all(line.startswith("{") and line.rstrip().endswith("}") for line in lines)
    return [load_result(line) for line in lines] if is_sweep else [load_result(saved)]


def load_result(source: str | bytes | Mapping[str, Any]) -> Result:
    """The result in a JSON text, or in the object that it parses to."""
    try:
        data = source if isinstance(source, Mapping) else json.loads(source)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the result is not JSON: {error}") from None
    if not isinstance(data, Mapping) or "format" not in data:
        raise InputError("this is not a result: it has no `format`; save one with --json")
    if data["format"] != FORMAT:
        raise InputError(f"the result has format {data['format']!r}, and this version reads format {FORMAT}")
    quantity = _one_of(*_KINDS)(data.get("quantity"), "quantity")
    definition = _object(data.get("class"), "class")
    if has_formula := "formula" in definition:
        _text(definition["formula"], "class.formula")
    # A plugin's hypotheses may hold anything, while a formula's are numbers. The points of data have names.
    witnesses = _keyed(_keyed(_number if has_formula else lambda value, _: value))
    point = _text if "data" in definition and not has_formula else _each(_number)
    sample = {"points": _each(point), "thresholds": _each(_number)}
    lower = _record(
        Lower,
        {"value": _integer, "basis": _basis},
        **sample,
        witnesses=witnesses,
        argument=_text,
        hypothesis=_keyed(_number),
        pairs=_each(_each(_number)),
        tree=_keyed(point),
    )
    result: Result = _KINDS[quantity](lower, sample)({**data, "hypothesis_class": definition}, "")
    return result


def _damaged(place: str, wanted: str, value: object) -> InputError:
    found = "is missing" if value is None else f"should be {wanted}, not {value!r:.40}"
    return InputError(f"the result is damaged: {place} {found}")


def _typed(kinds: Any, wanted: str) -> Reader:
    def read(value: Any, place: str) -> Any:
        if not isinstance(value, kinds) or isinstance(value, bool):
            raise _damaged(place, wanted, value)
        return value

    return read


_text, _integer = _typed(str, "a string"), _typed(int, "a whole number")
_object, _list = _typed(Mapping, "an object"), _typed(list | tuple, "a list")


def _number(value: Any, place: str) -> Any:
    try:
        return exact(_typed(str | int, "")(value, place))
    except InputError:
        raise _damaged(place, 'an exact number such as "-7/2"', value) from None


def _flag(value: Any, place: str) -> bool:
    if not isinstance(value, bool):
        raise _damaged(place, "true or false", value)
    return value


def _one_of(*choices: str) -> Reader:
    def read(value: Any, place: str) -> Any:
        if value not in choices:
            raise _damaged(place, f"one of {', '.join(choices)}", value)
        return value

    return read


def _each(reader: Reader) -> Reader:
    return lambda value, place: tuple(reader(entry, f"{place}[{i}]") for i, entry in enumerate(_list(value, place)))


def _keyed(reader: Reader) -> Reader:
    return lambda value, place: {key: reader(entry, f"{place}.{key}") for key, entry in _object(value, place).items()}


def _optional(reader: Reader) -> Reader:
    return lambda value, place: None if value is None else reader(value, place)


def _record(kind: type, required: dict[str, Reader], **optional: Reader) -> Reader:
    readers = required | {name: _optional(reader) for name, reader in optional.items()}

    def read(value: Any, place: str) -> Any:
        data = _object(value, place)
        return kind(**{name: reader(data.get(name), f"{place}.{name}".lstrip(".")) for name, reader in readers.items()})

    return read


_basis = _one_of(*get_args(Basis))
_upper = _record(
    Upper, {}, value=_integer, basis=_basis, argument=_text, explanation=_text, theorem=_text, proof=_object
)
_COMMON = {
    "quantity": _text,
    "hypothesis_class": _object,
    "published": _optional(_record(Published, {"value": _typed(int | str, "a value"), "source": _text}, refuted=_flag)),
    "note": _optional(_text),
    "stopped": _one_of(*get_args(Stopped)),
    "seconds": _typed(int | float, "a number"),
}


def _rows(lower: Reader) -> Reader:
    return _each(_record(Row, {"m": _integer, "lower": lower, "upper": _upper}, sauer=_integer))


def _bounds(lower: Reader, sample: dict[str, Reader]) -> Reader:
    return _record(Bounds, _COMMON | {"lower": lower, "upper": _upper}, **sample, margin=_number, growth=_rows(lower))


def _check(lower: Reader, sample: dict[str, Reader]) -> Reader:
    obstruction = _record(Impossibility, {"argument": _text, "explanation": _text}, labels=_text, proof=_object)
    required = _COMMON | {"points": sample["points"], "verdict": _one_of("yes", "no", "unknown")}
    optional = {"thresholds": sample["thresholds"], "labels": _text, "basis": _basis}
    return _record(Check, required, lower=lower, obstruction=obstruction, **optional)


def _growth(lower: Reader, _: dict[str, Reader]) -> Reader:
    return _record(Growth, _COMMON | {"rows": _rows(lower)}, dimension=_upper)


def _by_type(kind: Any, points: Reader) -> Reader:
    """The reader that a field's annotation calls for."""
    plain = {int: _integer, float: _typed(int | float, "a number"), str: _text, bool: _flag, Rational: _number}
    parts, origin = get_args(kind), get_origin(kind)
    if reader := (plain | {Points: points, Json: _object}).get(kind):
        return reader
    if NoneType in parts:
        return _optional(_by_type(reduce(or_, (part for part in parts if part is not NoneType)), points))
    if origin is Literal:
        return _one_of(*parts)
    if origin:
        return _each(_by_type(parts[0], points)) if origin is tuple else _keyed(_by_type(parts[1], points))
    hints = get_type_hints(kind)
    own = (entry.name for entry in fields(kind) if entry.compare)
    return _record(kind, {name: _COMMON.get(name) or _by_type(hints[name], points) for name in own})


def _measurement(kind: type) -> Callable[[Reader, dict[str, Reader]], Reader]:
    return lambda _, sample: _by_type(kind, sample["points"])


_KINDS = (
    dict.fromkeys([*DIMENSIONS, "count"], _bounds)
    | {"check": _check, "growth": _growth}
    | {quantity: _measurement(kind) for quantity, kind in KINDS.items()}
)
