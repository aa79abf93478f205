"""How SymPy's symbols answer to ours: their names, and their assumptions."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import sympy

from prml_sym.latex.syntax.names import canonical_name, emboldened, is_bold
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node, distinct_parts, node
from prml_sym.terms.nodes import INFINITY, ONE, ZERO
from prml_sym.terms.substitution import NodeT

_FONT = re.compile(r"\\(?:mathbf|boldsymbol|mathrm)\{([^{}]*)\}")
_ACCENT = re.compile(r"\\(?:wide|over)(hat|tilde|line)\{([^{}]*)\}")
_UNMODELLED = ("prime", "composite", "odd", "even", "irrational", "noninteger", "imaginary", "infinite")


class Mark:
    """Its hash is kept: a node is hashed when it is freed, and at exit SymPy cannot hash a function."""

    def __init__(self, origin: Any) -> None:
        self.origin, self._hash = origin, hash(origin)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mark) and (self.origin is other.origin or self.origin == other.origin)


@node
class StockSymbol(t.Symbol):
    """A symbol that came from SymPy. It carries its origin, and so its assumptions, as far as an exercise.

    That takes the mark off, so no engine meets one.
    """

    mark: Mark = Mark(None)

    @property
    def origin(self) -> Any:
        """A `Symbol`, `Idx`, `MatrixSymbol`, `IndexedBase` or undefined function."""
        return self.mark.origin


def unmarked(tree: NodeT) -> tuple[NodeT, list[StockSymbol]]:
    """The tree over plain symbols, and the marked ones that it had."""
    marked = [part for part in distinct_parts(tree) if isinstance(part, StockSymbol)]

    def plain(part: Any) -> Any:
        part = part.map(plain)
        return t.Symbol(*part.field_values[:-1]) if isinstance(part, StockSymbol) else part

    # A bound variable that was renamed is no longer SymPy's symbol.
    own = [each for each in marked if each.name == latex_name(each.origin.name, bold=not each.scalar)]
    return (plain(tree) if marked else tree), own


def origins(marked: list[StockSymbol], earlier: Mapping[Key, Any]) -> dict[Key, Any]:
    """To SymPy, one name with two sets of assumptions is two symbols. Here that would silently be one."""
    found: dict[Key, Any] = {}
    for symbol in marked:
        known = found.setdefault(symbol.key, earlier.get(symbol.key, symbol.origin))
        if known != symbol.origin:
            raise ValueError(
                f"two different SymPy symbols, {sympy.srepr(known)} and {sympy.srepr(symbol.origin)}, "
                f"are both written {symbol.name}: use one of them, or rename the other"
            )
    return found


@lru_cache(maxsize=4096)
def latex_name(name: str, *, bold: bool = False) -> str:
    r"""`alpha_1` is `\alpha_{1}`, as SymPy prints it. A name with a backslash or a brace is LaTeX already."""
    latex = name
    if not re.search(r"[\\{]", name):
        latex = re.sub(r"^[A-Za-z]{2,}", r"\\mathrm{\g<0>}", sympy.latex(sympy.Symbol(name)))
    latex = canonical_name(latex)
    return emboldened(latex) if bold else latex


@lru_cache(maxsize=4096)
def plain_name(latex: str) -> str:
    r"""`\widehat{\boldsymbol{\mu}}_{0}` is `muhat_0`."""
    bare = _ACCENT.sub(lambda found: found[2] + found[1].replace("line", "bar"), _FONT.sub(r"\1", latex))
    return re.sub(r"\\math[a-z]+|[\\{} ]", "", bare)


def stock_name(symbol: t.Symbol) -> str:
    """The plain name if that leads back to the symbol, so that two symbols never get one name."""
    plain, bold = plain_name(symbol.name), not symbol.scalar and is_bold(symbol.name)
    return plain if plain and latex_name(plain, bold=bold) == symbol.name else symbol.name


def assumptions_of(origin: Any) -> dict[str, bool]:
    if isinstance(origin, sympy.MatrixSymbol):
        return {}
    if isinstance(origin, sympy.Idx):
        return {"integer": True, "real": True}
    stated = getattr(origin, "default_assumptions" if isinstance(origin, type) else "assumptions0")
    return {name: value for name, value in stated.items() if value is not None}


def refuse_unmodelled(origin: Any) -> None:
    """To drop an assumption would refute claims that are true."""
    known = assumptions_of(origin)
    beyond = [name for name in _UNMODELLED if known.get(name) and not known.get("zero")]
    beyond += [name for name in ("rational", "algebraic") if known.get(name) and not known.get("integer")]
    beyond += ["complex"] if known.get("complex") and not known.get("real") else []
    beyond += [f"not {name}" for name in ("real", "commutative", "integer") if known.get(name) is False]
    if beyond:
        raise TypeError(
            f"SymPy's {origin.name} is assumed to be {beyond[0]}, which prml-sym does not model: "
            "a symbol is real or an integer, perhaps with a sign"
        )


def domain_of(origin: Any) -> t.Domain | None:
    """None for any real number."""
    known = assumptions_of(origin)
    if isinstance(origin, sympy.Idx) and origin.upper is not None:
        return t.Range(t.as_term(origin.lower), t.as_term(origin.upper))
    if known.get("zero"):
        return t.Finite((ZERO,))
    above, below = known.get("negative") is False, known.get("positive") is False
    strict = known.get("zero") is False
    if known.get("integer"):
        lower = (ONE if strict else ZERO) if above else -INFINITY
        return t.Range(lower, t.as_term(-strict) if below else INFINITY)
    if above:
        return t.Interval(ZERO, INFINITY, not strict)
    return t.Interval(-INFINITY, ZERO, False, not strict) if below else None


def is_only_nonzero(origin: Any) -> bool:
    """It is not 0, which its domain does not show."""
    known = assumptions_of(origin)
    return known.get("zero") is False and "positive" not in known and "negative" not in known


def assumptions_for(domain: Node | None) -> dict[str, bool]:
    """What SymPy can be told of a member of the domain."""
    found = {"real": True}
    match domain:
        case t.Range(lower, upper):
            found, ends = {"integer": True}, [(lower, True), (upper, True)]
        case t.Interval(lower, upper, lower_closed, upper_closed):
            ends = [(lower, lower_closed), (upper, upper_closed)]
        case t.Finite(elements) if all(_is_whole(element) for element in elements):
            return {"integer": True}
        case _:
            return found
    signs = (("positive", "nonnegative", 1), ("negative", "nonpositive", -1))
    for (end, closed), (strict, weak, direction) in zip(ends, signs, strict=True):
        if isinstance(end, t.Number) and end.value * direction >= 0:
            found[weak if closed and end.value == 0 else strict] = True
    return found


def _is_whole(term: t.Term) -> bool:
    return isinstance(term, t.Number) and term.value.denominator == 1
