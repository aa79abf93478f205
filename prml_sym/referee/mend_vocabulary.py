"""What a formula offers to a mend: its terms and factors, and the symbols that its author types."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from prml_sym.referee.mend_outline import Factor, Group, Outline, Role, Term

VALUES: tuple[Role, ...] = ("side", "bracket", "numerator", "denominator")
TRANSPOSE = re.compile(
    r"\^[{ ]*(?:\\(?:math|text)?(?:rm|sf|bf|bm|operatorname)?[{ ]*)?(?:T|\\top|\\intercal)[} ]*"
)
_SIZES = ("N", "M", "D", "K", "L")
_MOST_NAMES = 12


@dataclass(frozen=True)
class Vocabulary:
    """What the author has typed nearby, and so might have meant. Each list is in order of first use."""

    symbols: tuple[str, ...]
    bold: tuple[str, ...]
    scalars: tuple[str, ...]
    """Plain symbols with their subscripts."""
    primed: tuple[str, ...]
    indices: tuple[str, ...]
    sizes: tuple[str, ...]
    labels: tuple[tuple[str, str], ...]
    """Each symbol that has a subscript, with that subscript."""
    transpose: str | None
    """How a transpose is typed, or None where nothing looks like a vector or a matrix."""


def vocabulary(outlines: Sequence[Outline]) -> Vocabulary:
    values = [(o, factor) for o in outlines for _, factor in factors_of(o, *VALUES, "argument", "exponent")]
    named = [(o, factor) for o, factor in values if factor.kind == "symbol"]
    letters = [
        o.text(factor.base) for o in outlines for _, factor in factors_of(o, "subscript", "limit", "exponent")
    ]
    letters = [name for name in letters if len(name) == 1 and name.isalpha()]
    symbols = _distinct(o.text(factor.base) for o, factor in named if not factor.bold)
    bold = _distinct(o.text(factor.base) for o, factor in named if factor.bold)
    transposes = (power for o, factor in values if TRANSPOSE.fullmatch(power := script_of(o, factor, "^")))
    return Vocabulary(
        symbols=symbols,
        bold=bold,
        scalars=_distinct(o.text(f.base) + script_of(o, f, "_") for o, f in named if not f.bold),
        primed=_distinct(
            o.text(f.base) for o, f in named if "'" in f.scripts or r"\prime" in script_of(o, f, "^")
        ),
        indices=_distinct(filter(str.islower, letters)),
        sizes=_distinct([*filter(str.isupper, letters), *(name for name in symbols if name in _SIZES)]),
        labels=tuple(
            dict.fromkeys((o.text(f.base), script_of(o, f, "_")) for o, f in named if "_" in f.scripts)
        ),
        transpose=next(transposes, r"^\top" if bold else None),
    )


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))[:_MOST_NAMES]


def script_of(outline: Outline, factor: Factor, mark: str) -> str:
    return outline.text(factor.scripts[mark]) if mark in factor.scripts else ""


def terms_of(outline: Outline, *roles: Role) -> Iterator[tuple[Group, Term]]:
    """Those that hold a value: not a transpose's T, nor the bottom of a derivative."""
    for group in outline.groups:
        text = outline.text(group.span)
        is_mark = group.role == "exponent" and (TRANSPOSE.fullmatch("^" + text) or text in (r"\prime", "*"))
        if group.role in roles and not is_mark and not text.startswith((r"\partial", r"\mathrm{d}")):
            for term in group.terms:
                yield group, term


def factors_of(outline: Outline, *roles: Role) -> Iterator[tuple[Group, Factor]]:
    return ((group, factor) for group, term in terms_of(outline, *roles) for factor in term.factors)
