"""What the form of a relation shows, whatever the words round it say."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar, cast

from prml_sym.latex.syntax.names import letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms.abbreviations import HALF
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.substitution import definitions_used, free_symbols, substitute

NodeT = TypeVar("NodeT", bound=Node)

CONSTANT = r"\mathrm{const}"
"""The name of the symbol that stands for a "+ const", or for the logarithm of a factor left out."""
_ACCENT = re.compile(r"\\(?:hat|widehat|tilde|widetilde|bar|overline)\{(.*)\}")
_LABEL = re.compile(r"[_^]\{(?:[^{}]|\{[^{}]*\})*\}$")


def unquantified(fact: Node) -> Node:
    while isinstance(fact, t.ForAll):
        fact = fact.body
    return fact


def sides(fact: Node) -> tuple[t.Term, t.Term] | None:
    fact = unquantified(fact)
    if isinstance(fact, t.Definition):
        return fact.head, fact.body
    return (fact.left, fact.right) if isinstance(fact, t.Relation | t.UpTo) else None


def is_equation(fact: Node) -> bool:
    fact = unquantified(fact)
    return isinstance(fact, t.Relation) and fact.sign == "="


def is_zero(term: t.Term) -> bool:
    return term == t.ZERO or isinstance(term, t.Zero)


def vanishing(term: t.Term) -> t.Relation:
    return t.Relation("=", term, t.ZERO if term.scalar else t.Zero(term.shape))


@lru_cache(maxsize=4096)
def kinds(tree: Node) -> frozenset[type]:
    return frozenset(map(type, distinct_parts(tree)))


def contains(tree: Node, *wanted: type) -> bool:
    return not kinds(tree).isdisjoint(wanted)


def is_plain(term: Node) -> bool:
    return isinstance(term, t.Symbol) and not term.indices and not term.arguments


def factors(term: t.Term) -> list[t.Term]:
    return [*factors(term.left), *factors(term.right)] if isinstance(term, t.Mul) else [term]


def core(term: t.Term) -> t.Term:
    """What is left of `-ln p`, `S^{-1}` or `s^2` without the step that can be undone."""
    return _isolate(term, term)[0]


def _isolate(left: t.Term, right: t.Term) -> tuple[t.Term, t.Term]:
    match left:
        case t.Neg(operand):
            return _isolate(operand, t.Neg(right))
        case t.Call("log", (operand,)):
            return _isolate(operand, t.Call("exp", (right,)))
        case t.Transpose(t.Symbol() as base):
            return base, right.T
        case t.Power(t.Symbol() as base, exponent) if exponent in (t.Neg(t.ONE), t.as_term(-1)):
            return base, t.Power(right, exponent)
        case t.Power(t.Symbol() as base, exponent) if exponent == t.as_term(2) and _is_deviation(base):
            return base, t.Power(right, HALF)
    return left, right


def _is_deviation(symbol: t.Symbol) -> bool:
    """Only a standard deviation is known to be the positive root of its square."""
    return symbol.scalar and letter_of(symbol.name) in (r"\sigma", "s")


def solved_for(fact: Node | None) -> t.Definition | None:
    """The equation as a definition of the symbol on its left. A constant of "+ const" becomes a symbol."""
    if isinstance(fact, t.UpTo) and fact.left.scalar:
        constant = t.Symbol(CONSTANT, indices=(t.as_term(len(repr(fact))),))
        freed = (
            fact.right + constant if fact.freedom == "constant" else t.Call("exp", (constant,)) * fact.right
        )
        head, body = _isolate(fact.left, freed)
    elif isinstance(fact, t.Relation) and fact.sign == "=":
        head, body = _isolate(fact.left, fact.right)
    else:
        return None
    if not isinstance(head, t.Symbol) or head.key in body.free or head.shape != body.shape:
        return None
    for argument in head.arguments:
        if isinstance(argument, t.Power) and isinstance(variable := argument.base, t.Symbol):
            squared = argument.exponent == t.as_term(2) and variable.scalar
            root = t.Power(variable, HALF) if squared else _isolate(argument, variable)[1]
            if is_plain(variable) and root != variable:
                body = substitute(body, {variable: root})
                head = replace(
                    head, arguments=tuple(variable if a == argument else a for a in head.arguments)
                )
    parameters = (*head.indices, *head.arguments)
    distinct = all(map(is_plain, parameters)) and len(set(parameters)) == len(parameters)
    return t.Definition(head, body) if distinct else None


def undecorated(symbol: t.Symbol) -> Iterator[t.Symbol]:
    """The symbol, then the variables that it may be a special value of: `w` for `w^*` or `\\hat w`."""
    name = symbol.name
    while True:
        yield replace(symbol, name=name)
        plainer = accent[1] if (accent := _ACCENT.fullmatch(name)) else _LABEL.sub("", name)
        if plainer == name:
            return
        name = plainer


def rewritten(tree: NodeT, old: t.Term, new: t.Term) -> NodeT:
    """`tree` with `new` for each `old`. Binders are ignored, so the two must be equal at every point."""

    def visit(node: Any) -> Any:
        if node == old:
            return new
        if isinstance(node, t.Definition):
            return t.Definition(node.head, visit(node.body))
        return node.map(visit) if type(old) in kinds(node) else node

    return cast(NodeT, visit(tree))


@lru_cache(maxsize=4096)
def counters(tree: Node) -> frozenset[Key]:
    """The symbols that serve as sizes, limits, indices or index sets."""
    found: set[Key] = set()
    for node in distinct_parts(tree):
        match node:
            case t.Symbol(_, sizes, indices):
                parts: Iterable[Node] = (*sizes, *indices)
            case t.Entry(_, row, column) | t.Delta(row, column):
                parts = (row, column)
            case t.Range() | t.Subset() | t.Identity() | t.Zero():
                parts = (node,)
            case _:
                continue
        found.update(*(part.free for part in parts))
    return frozenset(found)


@lru_cache(maxsize=4096)
def extents(tree: Node) -> frozenset[Key]:
    """The symbols that serve as sizes or limits."""
    parts = [n for n in distinct_parts(tree) if isinstance(n, t.Range | t.Subset)]
    sizes = [
        size
        for n in distinct_parts(tree)
        if isinstance(n, t.Symbol | t.Identity | t.Zero)
        for size in n.shape
    ]
    return frozenset[Key]().union(*(part.free for part in (*parts, *sizes)))


def subjects(tree: Node) -> frozenset[Key]:
    """What a fact is about: its symbols, apart from sizes and indices unless it has no others."""
    if isinstance(tree, t.Member) and is_plain(tree.element):
        assert isinstance(tree.element, t.Symbol)
        return frozenset([tree.element.key])
    return tree.free - counters(tree) or tree.free


def is_property(fact: Node) -> bool:
    """An equation about one symbol that leaves it many values: a symmetry, or a sum that is 1."""
    ends = sides(fact)
    if ends is None or len(subjects(fact)) != 1 or contains(fact, t.Derivative):
        return False
    return all(end.free - counters(end) for end in ends) or contains(fact, t.Sum, t.Integral, t.Transpose)


def picks_a_point(fact: Node) -> bool:
    return is_equation(fact) and not is_property(fact)


def has_same_unknowns(fact: Node) -> bool:
    """On both sides, as typed."""
    ends = sides(fact)
    return ends is not None and unknowns(ends[0], ()) == unknowns(ends[1], ())


def reached(trees: Iterable[Node], definitions: Iterable[t.Definition]) -> frozenset[Key]:
    """The symbols of the trees, and of the definitions that they need."""
    given = list(trees)
    return frozenset[Key]().union(*(part.free for part in (*given, *definitions_used(given, definitions))))


def unknowns(term: Node, definitions: Iterable[t.Definition]) -> frozenset[Key]:
    """The undefined symbols that a term rests on, apart from sizes and indices."""
    used = definitions_used([term], definitions)
    reached = term.free.union(*(definition.free for definition in used))
    return reached.difference(counters(term), *map(counters, used), (d.head.key for d in used))


def symbols_in(*trees: Node) -> dict[Key, t.Symbol]:
    """The first free occurrence of each symbol, in reading order."""
    found: dict[Key, t.Symbol] = {}
    for tree in trees:
        for symbol in free_symbols(tree):
            found.setdefault(symbol.key, symbol)
    return found


def formal(symbol: t.Symbol) -> t.Symbol:
    """The head that stands for every member and value of `symbol`."""
    indices = tuple(t.Symbol(f"i_{{{place}}}") for place in range(len(symbol.indices)))
    arguments = tuple(t.Symbol(f"z_{{{place}}}", a.shape) for place, a in enumerate(symbol.arguments))
    return replace(symbol, indices=indices, arguments=arguments)


def for_all(head: t.Symbol, fact: t.Fact) -> t.Fact:
    """`fact`, about a `formal` head, at all of its indices and arguments."""
    for parameter in (*head.indices, *head.arguments):
        if isinstance(parameter, t.Symbol) and parameter.key in fact.free:
            fact = t.ForAll(fact, parameter, t.INTEGERS if parameter in head.indices else t.Space())
    return fact
