"""Thin sets on which a claim is likely to fail if it fails anywhere, as extra assumptions to sample under.

A thin set only narrows the search, so a poor one costs time and nothing else.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, islice

from prml_sym.numeric.evaluate.facts import is_endless
from prml_sym.numeric.evaluate.vocabulary import Quantifiers, Vocabulary, quantified
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node

ThinSet = tuple[t.Fact, ...]
MOST_OF_A_KIND = 4

_DENIALS: dict[t.Comparison, tuple[t.Comparison, ...]] = {
    "!=": ("=",),
    "<": (">", "="),
    ">": ("<", "="),
    "<=": (">",),
    ">=": ("<",),
}
_OPAQUE = t.Integral | t.Limit | t.At | t.Stack | t.Average | t.Symbol | t.Domain
_MEMBER = t.Symbol("each member")


def thin_sets(vocabulary: Vocabulary, relation: t.Relation) -> Iterator[ThinSet]:
    parts = list(dict.fromkeys(_parts(vocabulary, relation, ())))
    if relation.sign != "=":
        symbols = _free_symbols(vocabulary, relation)
        squares = [_compared(where, base, "=") for where, part in parts if (base := _squared(part))]
        yield from filter(None, (tuple(squares), _members_agree(symbols), _stationary(relation, symbols)))
        yield from islice(_pairs_agree(symbols), MOST_OF_A_KIND)
    has_roots = any(isinstance(p, t.Power) and not _is_whole(p.exponent) for _, p in parts)
    gaps = ((where, gap) for where, part in parts for gap in _gaps(part, has_roots) if gap.free)
    for where, gap in islice(dict.fromkeys(gaps), MOST_OF_A_KIND):
        yield from ((_compared(where, gap, sign),) for sign in ("<", ">", "="))
    for sign in _DENIALS.get(relation.sign, ()):
        yield (t.Relation(sign, relation.left, relation.right),)


def singularities(vocabulary: Vocabulary, fact: t.Fact) -> Iterator[ThinSet]:
    """Where a denominator, a determinant, or what stands under a root or a logarithm is 0 or negative."""
    for where, part in dict.fromkeys(_parts(vocabulary, fact, ())):
        match part:
            case t.Power(_, t.Number(value)) if value >= 0 and value.denominator == 1:
                pass
            case t.Div(_, operand) | t.Power(operand) | t.Call("log", (operand,)) if operand.free:
                critical = operand if operand.scalar else t.Det(operand)
                yield from ((_compared(where, critical, sign),) for sign in ("=", "<"))


def _parts(vocabulary: Vocabulary, tree: Node, where: Quantifiers) -> Iterator[tuple[Quantifiers, Node]]:
    """Each part that can be spoken of from outside, with the sums that it stands in."""
    yield where, tree
    if isinstance(tree, t.Sum | t.Product):
        if not is_endless(tree.domain):
            yield from _parts(vocabulary, tree.body, (*where, (tree.variable, tree.domain)))
    elif isinstance(tree, t.Symbol) and not tree.indices and not tree.arguments:
        if not where and tree.key in vocabulary.definitions:
            yield from _parts(vocabulary, vocabulary.definitions[tree.key].body, ())
    elif not isinstance(tree, _OPAQUE):
        for child in tree.children:
            yield from _parts(vocabulary, child, where)


def _compared(where: Quantifiers, term: t.Term, sign: t.Comparison) -> t.Fact:
    return quantified(where, t.Relation(sign, term, t.ZERO if term.scalar else t.Zero(term.shape)))


def _is_whole(exponent: t.Term, multiple_of: int = 1) -> bool:
    return isinstance(exponent, t.Number) and exponent.value % multiple_of == 0


def _squared(part: Node) -> t.Term | None:
    """A sum under a square or a norm: the square is least where the sum is 0."""
    match part:
        case t.Power(t.Add() as base, exponent) if _is_whole(exponent, 2):
            return base
        case t.Norm(t.Add() as base) | t.Call("abs", (t.Add() as base,)):
            return base
    return None


def _gaps(part: Node, has_roots: bool) -> list[t.Term]:
    """The terms whose signs choose a branch. The root of a square is an absolute value."""
    match part:
        case t.Call("abs" | "sign", (operand,)):
            return [operand]
        case t.Call("max" | "min", (first, second)) | t.Delta(first, second):
            return [first - second]
        case t.Cases(branches):
            tests = (fact for _, facts in branches for fact in facts if isinstance(fact, t.Relation))
            return [test.left - test.right for test in tests if test.left.scalar]
        case t.Power(base, exponent) if has_roots and base.scalar and _is_whole(exponent, 2):
            return [base]
    return []


def _free_symbols(vocabulary: Vocabulary, relation: t.Relation) -> list[t.Symbol]:
    """The plain symbols and the families of one index that are no size or index, each family by `_MEMBER`."""
    parts = list(vocabulary.reached([relation]))
    symbols = [part for part in parts if isinstance(part, t.Symbol)]
    places = [*(p for p in parts if isinstance(p, t.Range)), *(p for s in symbols for p in s.children)]
    keys = set(vocabulary.needs(relation)).difference(
        vocabulary.definitions, vocabulary.random, *(place.free for place in places)
    )
    usable = (s for s in symbols if s.key in keys and len(s.indices) < 2 and not s.arguments)
    return list(dict.fromkeys(t.Symbol(s.name, s.sizes, (_MEMBER,) * len(s.indices)) for s in usable))


def _for_each_member(fact: t.Fact) -> t.Fact:
    return t.ForAll(fact, _MEMBER, t.NATURALS) if _MEMBER.key in fact.free else fact


def _members_agree(symbols: list[t.Symbol]) -> ThinSet:
    families = (symbol for symbol in symbols if symbol.indices)
    firsts = ((symbol, t.Symbol(symbol.name, symbol.sizes, (t.ONE,))) for symbol in families)
    return tuple(_for_each_member(t.Relation("=", *pair)) for pair in firsts)


def _pairs_agree(symbols: list[t.Symbol]) -> Iterator[ThinSet]:
    for first, second in combinations(symbols, 2):
        if (first.sizes, first.indices) == (second.sizes, second.indices):
            yield (_for_each_member(t.Relation("=", first, second)),)


def _stationary(relation: t.Relation, symbols: list[t.Symbol]) -> ThinSet:
    gap = relation.left - relation.right
    slopes = (t.Derivative(gap, symbol) for symbol in symbols if gap.scalar)
    return tuple(_for_each_member(_compared((), slope, "=")) for slope in slopes)
