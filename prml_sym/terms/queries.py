"""What the form of a term or a fact shows."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.substitution import definitions_used, free_symbols


def unquantified(fact: Node) -> Node:
    while isinstance(fact, t.ForAll):
        fact = fact.body
    return fact


def quantifiers(fact: Node) -> list[t.ForAll]:
    return [fact, *quantifiers(fact.body)] if isinstance(fact, t.ForAll) else []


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


def size_of(tree: Node) -> int:
    """Its nodes, less the shapes of scalars."""
    return sum(node != t.ONE for node in tree.walk()) - 1


def unaveraged(tree: Node) -> tuple[Node, ...]:
    """The children whose present values matter: of a moment, only the values that it is given."""
    return tuple(value for _, value in tree.given) if isinstance(tree, t.Average) else tree.children


def outside_averages(tree: Node) -> frozenset[Key]:
    found = frozenset[Key]().union(*map(outside_averages, unaveraged(tree)))
    return (found | {tree.key} if isinstance(tree, t.Symbol) else found) & tree.free


def is_used_as_a_number(variable: t.Symbol, tree: Node) -> bool:
    """And not only as an argument or an index of a symbol."""
    if isinstance(tree, t.Symbol) or variable.key not in tree.free:
        return tree == variable
    return any(is_used_as_a_number(variable, child) for child in tree.children)


def sums_only_states(tree: Node) -> bool:
    """Which values its sums run over cannot matter."""
    sums = (part for part in distinct_parts(tree) if isinstance(part, t.Sum))
    return not any(is_used_as_a_number(total.variable, total.body) for total in sums)


def is_plain(term: Node) -> bool:
    return isinstance(term, t.Symbol) and not term.indices and not term.arguments


def factors(term: t.Term) -> list[t.Term]:
    return [*factors(term.left), *factors(term.right)] if isinstance(term, t.Mul) else [term]


def isolated(left: t.Term, right: t.Term) -> tuple[t.Term, t.Term]:
    """The equation with a minus sign, a logarithm, a transpose or an inverse moved to the right."""
    match left:
        case t.Neg(operand):
            return isolated(operand, t.Neg(right))
        case t.Call("log", (operand,)):
            return isolated(operand, t.Call("exp", (right,)))
        case t.Transpose(t.Symbol() as base):
            return base, right.T
        case t.Power(t.Symbol() as base, exponent) if exponent in (t.Neg(t.ONE), t.as_term(-1)):
            return base, t.Power(right, exponent)
    return left, right


def core(term: t.Term) -> t.Term:
    """What `-ln p`, `S^{-1}` or `s^2` is about."""
    inner = isolated(term, term)[0]
    is_square = isinstance(inner, t.Power) and inner.exponent == t.as_term(2) and inner.scalar
    return inner.base if is_square and isinstance(inner, t.Power) and is_symbol(inner.base) else inner


def is_symbol(term: Node) -> bool:
    return isinstance(term.matrix if isinstance(term, t.Entry) else term, t.Symbol)


def as_definition(head: t.Term, body: t.Term) -> t.Definition | None:
    if not isinstance(head, t.Symbol) or head.key in body.free or head.shape != body.shape:
        return None
    parameters = (*head.indices, *head.arguments)
    distinct = all(map(is_plain, parameters)) and len(set(parameters)) == len(parameters)
    return t.Definition(head, body) if distinct else None


def solved_for(fact: Node | None) -> t.Definition | None:
    """The equation as a definition of the symbol on its left."""
    is_exact = isinstance(fact, t.Relation) and fact.sign == "="
    return (
        as_definition(*isolated(fact.left, fact.right)) if is_exact and isinstance(fact, t.Relation) else None
    )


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
    parts = distinct_parts(tree)
    ranges = [part for part in parts if isinstance(part, t.Range | t.Subset)]
    sizes = [
        size for part in parts if isinstance(part, t.Symbol | t.Identity | t.Zero) for size in part.shape
    ]
    return frozenset[Key]().union(*(part.free for part in (*ranges, *sizes)))


def free_indices(tree: Node) -> frozenset[Key]:
    return (counters(tree) - extents(tree)) & tree.free


def subjects(tree: Node) -> frozenset[Key]:
    """What a fact is about: its symbols, apart from sizes and indices unless it has no others."""
    if isinstance(tree, t.Member) and isinstance(tree.element, t.Symbol) and is_plain(tree.element):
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
    found = term.free.union(*(definition.free for definition in used))
    return found.difference(counters(term), *map(counters, used), (d.head.key for d in used))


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
    """`fact`, about `head`, at all of its indices and arguments that are letters."""
    for parameter in (*head.indices, *head.arguments):
        if isinstance(parameter, t.Symbol) and is_plain(parameter) and parameter.key in fact.free:
            fact = t.ForAll(fact, parameter, t.INTEGERS if parameter in head.indices else t.Space())
    return fact
