"""Declaring a script's symbols."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NoReturn

from sympy import Idx

from prml_sym.claims import Context
from prml_sym.interop import scopes
from prml_sym.interop.symbols import (
    StockSymbol,
    assumptions_of,
    domain_of,
    is_only_nonzero,
    origins,
    unmarked,
)
from prml_sym.interop.to_sympy import stock_symbol
from prml_sym.latex.printing import to_latex
from prml_sym.latex.reader import Notation
from prml_sym.latex.syntax.names import canonical_name
from prml_sym.results import Place
from prml_sym.script.lines import calling_code, calling_place
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import INFINITY, ONE, SCALAR, ZERO, Operand, Shape, Symbol, Term, as_term
from prml_sym.terms.queries import extents, is_plain
from prml_sym.terms.substitution import NodeT

Within = tuple[Operand, Operand] | list[Operand] | set[int] | t.Domain
_NAME = re.compile(
    r"(?P<stem>[^_^']+)(?P<primes>'*)(?:_(?:\{(?P<long>[^^]*)\}|(?P<short>[^^]+)))?(?P<label>\^.+)?"
)
_LETTER = re.compile(r"\\?[A-Za-z]+(?=\}*$)")
_STYLED = re.compile(r"\\(math[a-z]+|boldsymbol|bm|operatorname)\b")
_DOMAIN = "_declared_domain"


@dataclass(frozen=True)
class Family:
    """A symbol that still waits for its indices, `x[n]`, or its arguments, `phi(x)`, or both."""

    head: Symbol

    def __getitem__(self, index: Operand | tuple[Operand, ...]) -> Any:
        indices = _fitted(self.head, self.head.indices, index if isinstance(index, tuple) else (index,))
        member = replace(self.head, indices=indices)
        return Family(member) if member.arguments else member

    def __call__(self, *arguments: Operand) -> Symbol:
        return replace(self.head, arguments=_fitted(self.head, self.head.arguments, arguments))

    def __repr__(self) -> str:
        waits_for = "indices, as in x[n]" if self.head.indices else "arguments, as in f(x)"
        return f"{to_latex(self.head)} without its {waits_for},"

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(name if name.startswith("_") or name == "head" else f"{self!r} is not a term")

    __iter__ = None


def _fitted(head: Symbol, formal: tuple[Term, ...], actual: Sequence[Operand]) -> tuple[Term, ...]:
    terms = tuple(map(as_term, actual))
    if [term.scalar for term in terms] != [term.scalar for term in formal]:
        raise TypeError(f"{to_latex(head)} cannot take ({', '.join(map(to_latex, terms))}) there")
    return terms


def declared_domain(symbol: Term) -> t.Domain | None:
    """The range of an index, or the interval of a variable, so that `Sum(body, n)` needs no limits."""
    if isinstance(symbol, StockSymbol):
        return domain_of(symbol.origin)
    domain: t.Domain | None = vars(symbol).get(_DOMAIN)
    return domain


def as_domain(within: Within) -> t.Domain:
    """A tuple is an open interval, a list a closed one, and a set lists the values."""
    if isinstance(within, t.Domain):
        return within
    if isinstance(within, set):
        return t.Finite(tuple(map(as_term, sorted(within))))
    lower, upper = map(as_term, within)
    closed = isinstance(within, list)
    return t.Interval(lower, upper, closed and lower != -INFINITY, closed and upper != INFINITY)


class Declarations:
    """Each method takes names in LaTeX, apart by spaces, and returns one symbol or a tuple of them.

    Vectors and matrices are made bold. A subscript of declared indices makes a family: `x_n`, `r_{nk}`,
    `\\mu_{ML,k}`. Any other subscript is part of the name. `of` lists the arguments of a function, and
    `given` more of them, which are printed after a bar. SymPy's symbols are declared by their first use.
    """

    def __init__(self) -> None:
        self.heads: dict[Key, Symbol] = {}
        self.ranges: dict[Symbol, t.Range] = {}
        self.subsets: list[t.Subset] = []
        self.properties: dict[t.Fact, Place] = {}
        self.domains: dict[Key, t.Domain | None] = {}
        self.origins: dict[Key, Any] = {}
        self.conditions: dict[Key, int] = {}
        """How many of a function's last arguments are printed after a bar."""
        self.continuous: set[str] = set()
        """The random variables over which a sum is printed as an integral."""
        self.limits: set[Key] = set()
        """The symbols that have served as sizes or limits."""
        self._notation = Notation(strict=True)
        self._home = calling_code()

    def declared_context(self) -> Context:
        return Context((), tuple(self.properties))

    def own(self, tree: NodeT) -> NodeT:
        """The tree over this exercise's symbols, among which any of SymPy's in it are now declared."""
        scopes.enter(self)
        plain, marked = unmarked(tree)
        origins(
            [each for each in marked if each.key in self.origins or each.key not in self.heads], self.origins
        )
        for symbol in reversed(marked):  # Sizes and indices first.
            if symbol.key not in self.heads:
                self._adopt(unmarked(symbol)[0], symbol.origin)
            elif symbol.key not in self.origins:
                self._recognise(unmarked(symbol)[0], symbol.origin)
        self.limits |= extents(plain)
        return plain

    def _term(self, value: object) -> Term:
        return self.own(as_term(value))

    def _adopt(self, use: Symbol, origin: Any) -> None:
        head = use
        parameters = (*use.indices, *use.arguments)
        if not all(map(is_plain, parameters)) or len(set(parameters)) < len(parameters):
            indices = (Symbol(f"i_{{{n + 1}}}") for n in range(len(use.indices)))
            arguments = (Symbol(f"u_{{{n + 1}}}", each.shape) for n, each in enumerate(use.arguments))
            head = replace(use, indices=tuple(indices), arguments=tuple(arguments))
        domain = domain_of(origin)
        domain = domain and self.own(domain)
        self.origins[head.key] = origin
        self._declare(head, domain)
        if isinstance(origin, Idx) and isinstance(domain, t.Range):
            self.ranges[head] = domain
        elif domain is not None:
            self._confine(head, domain)
        if is_only_nonzero(origin):
            self._note(head, t.Relation("!=", head, ZERO))

    def _recognise(self, use: Symbol, origin: Any) -> None:
        """SymPy's symbol is the one declared by its name, unless SymPy was told more of it."""
        head = self.heads[use.key]
        declared = assumptions_of(stock_symbol(head, self.domains[use.key]))
        if use.shape != head.shape or not assumptions_of(origin).items() <= declared.items():
            raise ValueError(
                f"{to_latex(head)} is already declared, and SymPy's {origin.name} has another shape or more "
                "assumptions: use one of them, or rename the other"
            )

    def sizes(self, names: str) -> Any:
        """Positive integers."""
        return self._declare_all(names, SCALAR, (), t.NATURALS)

    def indices(self, names: str, upper: Operand, start: Operand = 1) -> Any:
        """Integers from `start` to `upper`. Free in a fact, an index stands for each of its values."""
        span = t.Range(self._term(start), self._term(upper))
        heads = [self._declare(self._head(name, SCALAR, ()), span) for name in names.split()]
        self.ranges.update(dict.fromkeys(heads, span))
        return _handles(heads)

    def scalars(
        self,
        names: str,
        *,
        of: Sequence[Symbol] = (),
        given: Sequence[Symbol] = (),
        positive: bool = False,
        within: Within | None = None,
    ) -> Any:
        """`within` is (0, 1) for an open interval, [0, 1] for a closed one, {0, 1} for listed values."""
        domain = t.Interval(ZERO, INFINITY) if positive else None if within is None else as_domain(within)
        declared = self._declare_all(names, SCALAR, (*of, *given), domain and self.own(domain))
        for name in names.split() if given else ():
            self.conditions[self._head(name, SCALAR, (*of, *given)).key] = len(given)
        return declared

    def vectors(self, names: str, size: Operand, *, of: Sequence[Symbol] = ()) -> Any:
        """Columns."""
        return self._declare_all(names, (self._term(size), ONE), of, None)

    def matrices(
        self,
        names: str,
        rows: Operand,
        columns: Operand | None = None,
        *,
        of: Sequence[Symbol] = (),
        symmetric: bool = False,
        definite: bool = False,
    ) -> Any:
        """Square unless `columns` is given. `definite` means symmetric and positive definite."""
        shape = (self._term(rows), self._term(rows if columns is None else columns))
        heads = [self._declare(self._head(name, shape, of)) for name in names.split()]
        for head in heads if symmetric or definite else ():
            self._note(head, t.Definite(head) if definite else t.Relation("=", head.T, head))
        return _handles(heads)

    def subset(self, name: str, index: Symbol) -> t.Subset:
        """An arbitrary subset of an index's range, to sum over."""
        subset = t.Subset(Symbol(canonical_name(name)), self.ranges[index])
        self._notation.assume(rf"{name} \subseteq {to_latex(subset.whole)}")
        self.subsets.append(subset)
        return subset

    def _declare_all(self, names: str, shape: Shape, of: Sequence[Symbol], domain: t.Domain | None) -> Any:
        heads = [self._declare(self._head(name, shape, of), domain) for name in names.split()]
        for head in heads if domain is not None else ():
            assert domain is not None
            self._confine(head, domain)
        return _handles(heads)

    def _confine(self, head: Symbol, domain: t.Domain) -> None:
        self._note(head, head > 0 if domain == t.Interval(ZERO, INFINITY) else t.Member(head, domain))

    def _note(self, head: Symbol, fact: t.Fact) -> None:
        """A property holds for every member of a family and at every argument."""
        for parameter in reversed((*head.indices, *head.arguments)):
            assert isinstance(parameter, Symbol)
            fact = t.ForAll(fact, parameter, t.INTEGERS if parameter in head.indices else t.Space())
        self.properties[fact] = calling_place(self._home)

    def _declare(self, head: Symbol, domain: t.Domain | None = None) -> Symbol:
        if head.key in self.heads:
            raise ValueError(f"{to_latex(head)} is already declared")
        scopes.enter(self)
        self.heads[head.key], self.domains[head.key] = head, domain
        self._notation.declare(head)
        vars(head)[_DOMAIN] = domain
        return head

    def _head(self, name: str, shape: Shape, of: Sequence[Symbol]) -> Symbol:
        parts = _NAME.fullmatch(name)
        if parts is None:
            raise ValueError(f"{name} is not a name such as x, \\mu_0, x_n or w^*")
        arguments = tuple(self._term(each) for each in of if not isinstance(each, Family))
        if len(arguments) < len(of) or not all(map(is_plain, arguments)):
            raise TypeError(f"the arguments of {name} must be plain declared symbols")
        stem = parts["stem"]
        if shape != SCALAR and not _STYLED.search(stem):
            stem = _LETTER.sub(lambda letter: rf"\boldsymbol{{{letter[0]}}}", stem)
        label, indices = self._split_subscript(parts["long"] or parts["short"] or "")
        written = stem + parts["primes"] + (f"_{{{label}}}" if label else "") + (parts["label"] or "")
        return Symbol(canonical_name(written), shape, indices, arguments)

    def _split_subscript(self, subscript: str) -> tuple[str, tuple[Symbol, ...]]:
        known = {index.name: index for index in self.ranges}
        label, _, tail = subscript.partition(",")
        for kept, candidate in (("", subscript), (label, tail)):
            letters = re.findall(r"\\[A-Za-z]+|[^, ]", candidate)
            if letters and all(letter in known for letter in letters):
                return kept, tuple(known[letter] for letter in letters)
        return subscript, ()


def handle(head: Symbol) -> Any:
    return Family(head) if head.indices or head.arguments else head


def _handles(heads: Sequence[Symbol]) -> Any:
    return handle(heads[0]) if len(heads) == 1 else tuple(map(handle, heads))
