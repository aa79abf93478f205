"""A fact about all arguments of a function, at the arguments that are in use."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node, node
from prml_sym.terms.substitution import rename_bound, substitute

MOST_INSTANCES = 24
MOST_MATCHES = 12


@node
class Provided(t.Fact):
    """`body` holds if `condition` does."""

    body: t.Fact
    condition: t.Member


Values = dict[t.Symbol, t.Term]
Enclosing = tuple[tuple[t.Symbol, t.Domain], ...]
Use = tuple[t.Symbol, Enclosing]


def function_uses(tree: Node, enclosing: Enclosing = (), is_reached: bool = True) -> Iterator[Use]:
    """Each value of an arbitrary function that is sure to exist, with the indices that run over it."""
    if not any(key.arguments for key in tree.free):
        return
    if isinstance(tree, t.Symbol) and tree.arguments and (is_reached or _is_total(tree)):
        yield tree, enclosing
    is_reached &= not isinstance(tree, t.Cases | t.Integral | t.Limit | t.At | t.Stack)
    if isinstance(tree, t.Sum | t.Product | t.ForAll):
        if isinstance(tree.domain, t.Space | t.Interval):
            return
        enclosing = (*enclosing, (tree.variable, tree.domain))
    for child in tree.children:
        yield from function_uses(child, enclosing, is_reached)


def _is_total(term: t.Term) -> bool:
    return all(isinstance(n, t.Symbol | t.Number | t.Add | t.Neg | t.Mul | t.Transpose) for n in term.walk())


def _matches(pattern: Node, actual: Node, formals: dict[t.Symbol, t.Domain], values: Values) -> bool:
    """Whether values for the formals, added to those given, make the pattern the actual term as written."""
    if isinstance(pattern, t.Symbol) and pattern in formals:
        return isinstance(actual, t.Term) and values.setdefault(pattern, actual) == actual
    if pattern.free.isdisjoint(formal.key for formal in formals):
        return True  # An instance is true whatever it is chosen by.
    return (
        type(pattern) is type(actual)
        and not isinstance(pattern, t.Binder)
        and len(pattern.children) == len(actual.children)
        and all(
            _matches(*pair, formals, values) for pair in zip(pattern.children, actual.children, strict=True)
        )
    )


def _choices(
    fact: t.Fact, formals: dict[t.Symbol, t.Domain], uses: Sequence[Use]
) -> Iterator[tuple[Values, Enclosing]]:
    """Values for all the formals, from one use of a function or from two."""
    patterns = dict.fromkeys(node for node in fact.walk() if isinstance(node, t.Symbol) and node.arguments)
    partial = []
    for use, around in uses:
        for pattern in (pattern for pattern in patterns if pattern.key == use.key):
            values: Values = {}
            if all(
                _matches(*pair, formals, values)
                for pair in zip(pattern.arguments, use.arguments, strict=True)
            ):
                if len(values) == len(formals):
                    yield values, around
                elif values and not around:
                    partial.append(values)
    for first, second in combinations(partial[:MOST_MATCHES], 2):
        if len(both := first | second) == len(formals) and len(set(both.values())) > 1:
            yield both, ()


def instances(fact: t.Fact, uses: Sequence[Use]) -> list[t.Fact]:
    taken = frozenset[Key]().union(*(use.free | {index.key for index, _ in around} for use, around in uses))
    formals: dict[t.Symbol, t.Domain] = {}
    indices: list[tuple[t.Symbol, t.Domain]] = []
    while isinstance(fact, t.ForAll):
        fact = rename_bound(fact, taken)
        if isinstance(fact.domain, t.Space | t.Interval):
            formals[fact.variable] = fact.domain
        else:
            indices.append((fact.variable, fact.domain))
        fact = fact.body
    if not formals or any(formal.key in domain.free for formal in formals for _, domain in indices):
        return []
    for formal, domain in formals.items():
        fact = fact if domain in (t.Space(), t.REALS) else Provided(fact, t.Member(formal, domain))
    found: list[t.Fact] = []
    for values, around in islice(_choices(fact, formals, uses), MOST_INSTANCES):
        fits = all(formal.shape == value.shape for formal, value in values.items())
        if fits and fact.free.isdisjoint(index.key for index, _ in around):
            instance = substitute(fact, values)
            for index, domain in reversed([*around, *indices]):
                instance = t.ForAll(instance, index, domain)
            found.append(instance)
    return list(dict.fromkeys(found))
