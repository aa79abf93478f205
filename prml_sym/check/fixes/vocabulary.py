"""The symbols that an author types nearby, sorted by how the formulas use them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from prml_sym.check.fixes.side import BINDERS, TRANSPOSES, VALUES, Factor, Side
from prml_sym.latex.syntax import tree
from prml_sym.latex.syntax.names import is_capital

_MOST_NAMES = 12
_Name = TypeVar("_Name")


@dataclass(frozen=True)
class Vocabulary:
    """What the author might have meant, as typed. Each list is in order of first use."""

    plain: tuple[str, ...]
    called: tuple[str, ...]
    """The plain names of functions."""
    bold: tuple[str, ...]
    members: tuple[str, ...]
    """Plain symbols with their subscripts."""
    primed: tuple[str, ...]
    indices: tuple[str, ...]
    sizes: tuple[str, ...]
    subscripts: tuple[tuple[str, str], ...]
    """The name of each symbol that has a subscript, with that subscript."""
    transpose: str | None
    """How a transpose is typed, or None where nothing looks like a vector or a matrix."""
    logarithm: str | None


def vocabulary(sides: Sequence[Side], transpose: str | None) -> Vocabulary:
    """`transpose` serves where the sides have none to copy."""
    factors = [(side, f) for side in sides for _, f in side.factors(*VALUES, "argument", "exponent")]
    named = [(side, f) for side, f in factors if f.kind == "symbol"]
    called = _distinct(side.symbol(f) for side, f in named if not f.bold and side.is_called(f))
    named_only = [(side, f) for side, f in named if not side.is_called(f)]
    bold = _distinct(side.symbol(f) for side, f in named if f.bold)
    sizes = _distinct(size for side in sides for size in _sizes(side))
    scripts = (f for side in sides for _, f in side.factors("subscript", "limit") if f.kind == "symbol")
    transposes = (side.script(f, "^") for side, f in factors if tree.spelled(f.node.above) in TRANSPOSES)
    return Vocabulary(
        plain=_distinct(side.symbol(f) for side, f in named_only if not f.bold),
        called=called,
        bold=bold,
        members=_distinct(
            side.symbol(f) + side.script(f, "_") for side, f in named_only if f.node.below and not f.bold
        ),
        primed=_distinct(f.name for _, f in named if f.node.primes),
        indices=_distinct(f.name for f in scripts if _is_count(f.node.base) and f.name not in sizes),
        sizes=sizes,
        subscripts=tuple({(f.name, side.script(f, "_")): None for side, f in named if f.node.below}),
        transpose=next(transposes, transpose or (r"^\top" if bold else None)),
        logarithm=next((s.text(f.base) for s, f in factors if tree.word(f.node) in ("ln", "log")), None),
    )


def _distinct(names: Iterable[_Name]) -> tuple[_Name, ...]:
    return tuple(dict.fromkeys(names))[:_MOST_NAMES]


def _is_count(node: tree.Syntax) -> bool:
    return isinstance(node, tree.Letter) and len(node.latex) == 1


def _sizes(side: Side) -> Iterator[str]:
    for _, factor in side.factors(*VALUES, "argument", "exponent"):
        yield from (item.latex for item in _counted(factor) if _is_count(item))


def _counted(factor: Factor) -> tree.Row:
    """Where a size stands: ending a range, as a space's dimension, or as a capital in a script."""
    node = factor.node
    if (tree.mark(node) in BINDERS and factor.name != r"\int") or factor.name == r"\mathbb{R}":
        return node.above
    if isinstance(node.base, tree.Group) and tree.has(node.base.items, (r"\dots",)):
        return tree.split(node.base.items)[-1]
    above = () if tree.spelled(node.above) in TRANSPOSES else node.above
    return tuple(item for row in tree.walk((*node.below, *above)) for item in row if is_capital(item.latex))
