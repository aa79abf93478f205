"""One side's syntax tree as sums of products: the places where an edit could go.

Whether an edited side means anything is for the reader to say.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal

from prml_sym.latex.syntax import tree
from prml_sym.latex.syntax.cleaning import Tokens
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.names import is_bold
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.spans import Span, Spanned, SpannedRow, spanned
from prml_sym.latex.syntax.vocabulary import SIGN_KINDS
from prml_sym.latex.tex.tokens import spell, tokenize

Kind = Literal["symbol", "number", "bracket", "fraction", "root", "function", "operator", "differential"]
Role = Literal[
    "side", "bracket", "argument", "numerator", "denominator", "subscript", "exponent", "limit", "notation"
]
"""`argument` is a list of single symbols after a name. `notation` holds no value, as a transpose's T."""

VALUES: tuple[Role, ...] = ("side", "bracket", "numerator", "denominator")
SCRIPTS: tuple[Role, ...] = ("exponent", "subscript", "limit")
BINDERS = (r"\sum", r"\prod", r"\int")
TRANSPOSES = ("T", r"\top", r"\mathsf{T}", r"\mathbf{T}")
_SEPARATORS = SIGN_KINDS | {",", ";", ":", "|", r"\mid", r"\|"}
_TIMES = (r"\cdot", r"\times")
_LONGEST_SIDE = 1500


@dataclass(frozen=True, eq=False)
class Factor:
    kind: Kind
    node: tree.Scripted
    base: Span
    span: Span
    """With its scripts."""
    scripts: dict[str, Span]
    parts: tuple[Sum, ...]
    """What a bracket, a root or a fraction holds."""

    @property
    def name(self) -> str:
        """Of its base, in the one spelling."""
        return self.node.base.latex

    @property
    def bold(self) -> bool:
        return self.kind == "symbol" and is_bold(self.name)


@dataclass(eq=False)
class Term:
    before: Spanned | None = None
    """The plus, minus or separator that it follows."""
    leading: bool = True
    factors: list[Factor] = field(default_factory=list)

    @property
    def mark(self) -> str:
        return tree.mark(self.before.node) if self.before else ""

    @property
    def sign(self) -> Span | None:
        return self.before.span if self.before and self.mark in ("+", "-") else None

    @property
    def span(self) -> Span:
        return Span(self.factors[0].span.start, self.factors[-1].span.end)

    @property
    def latex(self) -> str:
        return tree.spelled(tuple(factor.node for factor in self.factors))


@dataclass(frozen=True, eq=False)
class Sum:
    """A row of the tree, cut into terms. Commas and bars cut it too."""

    role: Role
    span: Span
    bare: bool
    terms: list[Term]


class Side:
    """It has no sums if it cannot be parsed, or is too long to search."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.sums: list[Sum] = []
        """The whole side first."""
        self.row: tree.Row = ()
        if 0 < len(tokens) <= _LONGEST_SIDE:
            try:
                whole = spanned(tokens)
            except Unreadable:
                return
            self.row = tuple(item.node for item in whole.items)
            self._sum(whole, "side")

    def text(self, span: Span) -> str:
        return spell(self.tokens[span.start : span.end]).strip()

    def symbol(self, factor: Factor) -> str:
        r"""Its base as typed, unless it shares its font with others, as in \mathbf{Ax}."""
        typed = self.text(factor.base)
        return typed if _parsed(typed) == (factor.node.base,) else factor.name

    def script(self, factor: Factor, sign: str) -> str:
        return self.text(factor.scripts[sign]) if sign in factor.scripts else ""

    def is_called(self, factor: Factor) -> bool:
        """Its arguments follow it."""
        return factor in self._called

    @cached_property
    def _called(self) -> set[Factor]:
        pairs = (pair for row in self.sums for term in row.terms for pair in pairwise(term.factors))
        return {name for name, after in pairs if [part.role for part in after.parts] == ["argument"]}

    def terms(self, *roles: Role) -> Iterator[tuple[Sum, Term]]:
        return ((row, term) for row in self.sums if row.role in roles for term in row.terms)

    def factors(self, *roles: Role) -> Iterator[tuple[Sum, Factor]]:
        return ((row, factor) for row, term in self.terms(*roles) for factor in term.factors)

    def operands(self, *more: Role) -> Iterator[Factor]:
        """The factors that can take a power."""
        return (f for _, f in self.factors(*VALUES, *more) if f.kind in ("symbol", "bracket"))

    def _sum(self, row: SpannedRow, role: Role) -> Sum:
        found = Sum(role, row.span, row.bare, [])
        self.sums.append(found)
        terms = [Term()]
        for item in row.items:
            mark = item.node.text if isinstance(item.node, tree.Mark) else ""
            if mark in ("+", "-"):
                terms.append(Term(item, leading=not terms[-1].factors))
            elif mark in _SEPARATORS:
                terms.append(Term(item))
            elif mark not in _TIMES:
                factors = terms[-1].factors
                factors.append(self._factor(item, factors[-1] if factors else None))
        found.terms.extend(term for term in terms if term.factors)
        return found

    def _factor(self, item: Spanned, before: Factor | None) -> Factor:
        node = tree.scripted(item.node)
        base = item.rows[0].items[0] if isinstance(item.node, tree.Scripted) else item
        kind = _kind(node.base, before)
        parts: tuple[Sum, ...]
        if isinstance(base.node, tree.Scripted):
            parts = (self._sum(item.rows[0], "bracket"),)
        else:
            parts = tuple(map(self._sum, base.rows, _roles(base.node, before)))
        if base is not item:
            limits = tree.mark(node) in BINDERS
            is_mark = tree.spelled(node.above) in (*TRANSPOSES, "*", r"\dagger")
            if node.below:
                self._sum(item.rows[1], "limit" if limits else "subscript")
            if node.above:
                self._sum(item.rows[2], "limit" if limits else "notation" if is_mark else "exponent")
        return Factor(kind, node, base.span, item.span, item.scripts, parts)


@lru_cache(maxsize=256)
def side_of(tokens: Tokens) -> Side:
    return Side(tokens)


@lru_cache(maxsize=1024)
def _parsed(latex: str) -> tree.Row:
    try:
        return parse(tokenize(latex))
    except Unreadable:
        return ()


def _is_d(node: tree.Syntax) -> bool:
    return tree.mark(node) == r"\partial" or (isinstance(node, tree.Letter) and node.latex == "d")


def _kind(node: tree.Syntax, before: Factor | None) -> Kind:
    match node:
        case tree.Letter(font="upright") if _is_d(node):
            return "differential"
        case tree.Letter():
            return "differential" if before and before.kind == "differential" else "symbol"
        case tree.Numeral():
            return "number"
        case tree.Command(name=r"\frac"):
            return "operator" if _is_derivative(node) else "fraction"
        case tree.Command(name=r"\sqrt"):
            return "root"
        case tree.Word():
            return "function"
        case tree.Mark():
            return "operator"
    return "bracket"


def _is_derivative(fraction: tree.Command) -> bool:
    above, below = fraction.operands
    return bool(above) and len(below) > 1 and _is_d(tree.core(above[0])) and _is_d(tree.core(below[0]))


def _roles(node: tree.Syntax, before: Factor | None) -> list[Role]:
    if isinstance(node, tree.Command) and len(node.operands) == 2 and node.name != r"\sqrt":
        return ["argument", "argument"] if _is_derivative(node) else ["numerator", "denominator"]
    if isinstance(node, tree.Group) and before and before.kind in ("symbol", "function"):
        listed = tree.split(node.items, _SEPARATORS)
        if all(len(part) == 1 and isinstance(tree.core(part[0]), tree.Letter) for part in listed):
            return ["argument"]
    return ["bracket"] * len(node.rows)
