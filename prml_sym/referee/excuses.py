"""Hypotheses that an author may have had in mind and not written down.

A step that holds under one of them is not refuted. It is not proved either: its message offers the directive.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice
from typing import NamedTuple

from prml_sym.claims import Premise
from prml_sym.latex.printing import to_latex
from prml_sym.latex.syntax.names import letter_of
from prml_sym.referee import forms
from prml_sym.referee.grounds import Case
from prml_sym.referee.inquiry import Inquiry, holds
from prml_sym.referee.strays import plainly_fails
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node
from prml_sym.terms.substitution import definitions_used

_MOST_MENTIONS = _MOST_SIZE_PAIRS = 4
_BINARY_TARGETS = ("t", "z")
_NO_WEIGHTS = ("a", "b", "x", r"\sigma", r"\epsilon", r"\phi")
_BASES = ("u", "v", "e")


class Excuse(NamedTuple):
    premises: tuple[Premise, ...]

    @property
    def directives(self) -> list[str]:
        return [directive(premise) for premise in self.premises]


def directive(premise: Premise) -> str:
    """Free indices range over all their values, so no quantifier is needed."""
    while isinstance(premise, t.ForAll):
        premise = premise.body
    return f"{'define' if isinstance(premise, t.Definition) else 'assume'} {to_latex(premise)}"


def find_excuse(inquiry: Inquiry, case: Case, *, thorough: bool) -> Excuse | None:
    """Unless `thorough`, no refutation hangs on it, so only the likeliest guesses are tried."""

    def works(premises: tuple[Premise, ...]) -> bool:
        excused = inquiry.case(replace(case.grounds, extra=premises), case.reading)
        if excused is None or plainly_fails(excused.claim):
            return False
        likely = holds(inquiry.judge(excused.claim, "probe"))
        return likely and not (thorough and inquiry.judge(excused.claim, "full").outcome == "refuted")

    guesses = list(_of_the_sizes(inquiry, case)) if thorough else []
    if not (case.grounds.stage and inquiry.match.tagged):  # The script's line has all its hypotheses.
        guesses += [*_from_the_text(inquiry, case), *islice(_of_the_symbols(case), None if thorough else 2)]
    for guess in guesses:
        if guess and works(guess):
            fewer = next(((premise,) for premise in guess if len(guess) > 1 and works((premise,))), guess)
            return Excuse(fewer)
    return None


def _of_the_sizes(inquiry: Inquiry, case: Case) -> Iterator[tuple[Premise, ...]]:
    """A sum with no stated end may end where another does."""
    trees = (case.claim.fact, *definitions_used([case.claim.fact], case.claim.context.definitions))
    sizes = [
        s for key, s in forms.symbols_in(*trees).items() if any(key in forms.extents(part) for part in trees)
    ]
    ends = {node.upper for tree in trees for node in tree.walk() if isinstance(node, t.Range)}
    unnamed = [size for size in sizes if size in ends and size.name not in inquiry.setting.ledger.typed]
    pairs = dict.fromkeys(frozenset((ours, other)) for ours in unnamed for other in sizes if other != ours)
    for pair in islice(pairs, _MOST_SIZE_PAIRS):
        yield (t.Relation("=", *sorted(pair, key=lambda size: size.name)),)


def _of_the_symbols(case: Case) -> Iterator[tuple[Premise, ...]]:
    claim = case.claim
    trees = (claim.fact, *definitions_used([claim.fact], claim.context.definitions))
    unknowns = forms.unknowns(claim.fact, claim.context.definitions)
    symbols = [_lettered(symbol) for key, symbol in forms.symbols_in(*trees).items() if key in unknowns]
    scalars = [symbol for symbol in symbols if symbol.scalar]
    square = [s for s in symbols if not s.scalar and s.shape[0] == s.shape[1]]
    ordered = not forms.is_equation(claim.fact) or any(map(_minds_signs, trees))
    positive = tuple(forms.for_all(s, s > 0) for s in scalars if ordered and s.name != "t")
    yield tuple(forms.for_all(s, t.Relation("=", s.T, s)) for s in square)
    yield (*(forms.for_all(s, t.Definite(s)) for s in square), *positive)
    if not forms.is_equation(claim.fact):
        columns = (s for s in symbols if not s.scalar and s.shape[1] == t.ONE)
        yield tuple(forms.for_all(s, t.Relation("!=", s, t.Zero(s.shape))) for s in columns)
        yield tuple(forms.for_all(s, t.Member(s, t.Interval(t.ZERO, t.ONE))) for s in scalars)
    yield tuple(forms.for_all(s, t.Relation("=", s, _swapped(s))) for s in scalars if _has_two_places(s))
    confined = {key for f in claim.context.assumptions if forms.contains(f, t.Finite) for key in f.free}
    targets = [s for s in scalars if s.name in _BINARY_TARGETS and s.key not in confined]
    for values in ((t.ZERO, t.ONE), (t.as_term(-1), t.ONE)):
        yield tuple(forms.for_all(s, t.Member(s, t.Finite(values))) for s in targets)
    yield from ((fact,) for fact in dict.fromkeys(f for tree in trees for f in _normalisations(tree)))
    yield from _unit_vectors(symbols)
    free = (forms.counters(claim.fact) - forms.extents(claim.fact)) & claim.fact.free
    indices = [s for key, s in forms.symbols_in(claim.fact).items() if key in free and forms.is_plain(s)]
    yield tuple(t.Relation("!=", *pair) for pair in combinations(indices[:3], 2))


def _unit_vectors(symbols: list[t.Symbol]) -> Iterator[tuple[Premise, ...]]:
    """A family of columns may be orthonormal."""
    for symbol in symbols:
        if letter_of(symbol.name) in _BASES and len(symbol.indices) == 1 and symbol.shape[1] == t.ONE:
            i, j = (t.Symbol(name) for name in "ij")
            span = t.Range(t.ONE, symbol.shape[0])
            product = t.Mul(replace(symbol, indices=(i,)).T, replace(symbol, indices=(j,)))
            if not symbol.scalar:
                yield (t.ForAll(t.ForAll(t.Relation("=", product, t.Delta(i, j)), j, span), i, span),)


def _from_the_text(inquiry: Inquiry, case: Case) -> Iterator[tuple[Premise, ...]]:
    """Relations that the scope has somewhere, though not as premises of this step."""
    unknowns = forms.unknowns(case.claim.fact, case.claim.context.definitions)
    mentioned = inquiry.setting.ledger.mentions(unknowns | inquiry.fact.free & inquiry.setting.ledger.indices)
    mentions = [entry for entry in mentioned if entry.statement != inquiry.fact]
    yield from ((entry.value or entry.statement,) for entry in mentions[:_MOST_MENTIONS])
    later = (inquiry.setting.later.get(key) for key in sorted(unknowns))
    others = [d for d in later if d is not None and d != forms.solved_for(inquiry.fact)]
    # A later x = m, about a symbol that both sides have, picks a point and defines nothing.
    yield tuple(d for d in others if d.head.key in case.strays or not d.free <= unknowns)


def _lettered(symbol: t.Symbol) -> t.Symbol:
    """The symbol as typed if its indices and arguments are letters, to read well in a message."""
    places = (*symbol.indices, *symbol.arguments)
    return (
        symbol
        if all(map(forms.is_plain, places)) and len(set(places)) == len(places)
        else forms.formal(symbol)
    )


def _minds_signs(tree: Node) -> bool:
    return any(
        (
            isinstance(node, t.Power)
            and not (isinstance(node.exponent, t.Number) and node.exponent.value.denominator == 1)
        )
        or (isinstance(node, t.Call) and node.function in ("abs", "sign", "max", "min"))
        or isinstance(node, t.Norm | t.Cases)
        for node in tree.walk()
    )


def _has_two_places(symbol: t.Symbol) -> bool:
    arguments = symbol.arguments
    return len(symbol.indices) == 2 or (len(arguments) == 2 and arguments[0].shape == arguments[1].shape)


def _swapped(symbol: t.Symbol) -> t.Symbol:
    if len(symbol.indices) == 2:
        return replace(symbol, indices=symbol.indices[::-1])
    return replace(symbol, arguments=symbol.arguments[::-1])


def _normalisations(tree: Node) -> Iterator[t.Fact]:
    """Weights that are summed over may add up to 1."""
    for node in tree.walk():
        if not isinstance(node, t.Sum):
            continue
        for factor in forms.factors(node.body):
            weight = factor.matrix if isinstance(factor, t.Entry) else factor
            is_weight = isinstance(weight, t.Symbol) and letter_of(weight.name) not in _NO_WEIGHTS
            if is_weight and factor.scalar and node.variable.key in factor.free:
                fact: t.Fact = t.Relation("=", t.Sum(factor, node.variable, node.domain), t.ONE)
                others = forms.counters(fact) - forms.extents(fact)
                for key, index in forms.symbols_in(fact).items():
                    fact = (
                        t.ForAll(fact, index, t.INTEGERS) if key in others and forms.is_plain(index) else fact
                    )
                yield fact
