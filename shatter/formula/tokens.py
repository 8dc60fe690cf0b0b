"""Splits a formula's text into tokens that remember their place."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from shatter.errors import FormulaError, InputError
from shatter.formula.numbers import DECIMAL

MAX_LENGTH = 1_000_000
KEYWORDS = frozenset({"and", "or", "not", "if", "else", "for", "in", "where", "True", "False"})
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_FRACTIONS = "¼-¾⅐-⅞"
_SPELLINGS = {
    "**": "^", "≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "≠": "!=", "−": "-", "–": "-", "·": "*", "⋅": "*", "×": "*",
    "→": "->", "↦": "->", "∧": "and", "∨": "or", "¬": "not", "∈": "in", "π": "pi",
}  # fmt: skip
_ADVICE = {
    "&&": "write `and`", "&": "write `and`", "||": "write `or`", "!": "write `not`", "~": "write `not`",
    "|": "write abs(...) for an absolute value, or `or`", "=": "write == to compare, or := to name a subexpression",
    "=<": "write <=", "=>": "write >=", "<>": "write !=", "√": "write sqrt(...)",
}  # fmt: skip
_TOKEN = re.compile(
    rf"(?P<number>{DECIMAL})|(?P<power>[{_SUPERSCRIPTS}]+)|(?P<fraction>[{_FRACTIONS}])"
    rf"|(?P<name>[^\W\d{_SUPERSCRIPTS}][^\W{_SUPERSCRIPTS}{_FRACTIONS}]*)"
    r"|(?P<sign>\*\*|//|->|:=|[<>=!]=|&&|\|\||=[<>]|<>|\S)"
)
_SIGNS = frozenset([*"+-*/%^<>()[]{},", "//", "->", ":=", "<=", ">=", "==", "!="])


class Token(NamedTuple):
    kind: str  # "number", "name", "end", or the sign or keyword itself
    text: str
    start: int
    end: int


def _spelled(word: str) -> str:
    """An italic x, as papers set it, is the input x."""
    plain = word if word.isascii() else unicodedata.normalize("NFKC", word)
    word = plain if plain in ("x", "y", "z", "π") and not _raised(word) else word
    return _SPELLINGS.get(word, word)


def _raised(name: str) -> str | None:
    """A superscript letter would otherwise be part of a parameter's name."""
    return None if name.isascii() else next((c for c in name if "<super>" in unicodedata.decomposition(c)), None)


def tokenize(text: str) -> list[Token]:
    if len(text) > MAX_LENGTH:
        raise InputError(f"the formula is longer than {MAX_LENGTH:,} characters")
    tokens = []
    for match in _TOKEN.finditer(text):
        word, place = _spelled(match[0]), match.span()
        if match.lastgroup == "power":
            digits = word.translate(str.maketrans(_SUPERSCRIPTS, "0123456789-"))
            tokens += [Token("^", "^", *place), Token("number", digits, *place)]
        elif match.lastgroup == "fraction":
            top, bottom = unicodedata.normalize("NFKC", word).split("⁄")
            tokens += [
                Token("number" if part.isdigit() else part, part, *place) for part in ("(", top, "/", bottom, ")")
            ]
        elif match.lastgroup == "name" and (raised := _raised(word)):
            raise FormulaError(f"{raised!r} is not in the language; write ^ for a power, or dot(w, x)", text, place[0])
        elif word in KEYWORDS or word in _SIGNS:
            tokens.append(Token(word, word, *place))
        elif match.lastgroup != "sign":
            tokens.append(Token(str(match.lastgroup), word, *place))
        else:
            advice = f"; {_ADVICE[word]}" if word in _ADVICE else ""
            raise FormulaError(f"{word!r} is not in the language{advice}", text, place[0])
    return [*tokens, Token("end", "", len(text), len(text))]
