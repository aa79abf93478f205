"""Sequences, and the relations that lead from one member to the next."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache

from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node, distinct_parts


def is_order(fact: Node) -> bool:
    body = q.unquantified(fact)
    return isinstance(body, t.Relation) and body.sign not in ("=", "!=")


def members(tree: Node) -> list[t.Symbol]:
    return [part for part in distinct_parts(tree) if isinstance(part, t.Symbol) and part.indices]


@lru_cache(maxsize=4096)
def recurring(fact: Node) -> frozenset[Key]:
    """The families of which a fact about every t has both a member such as t + 1 and another."""
    indices = {each.variable.key for each in q.quantifiers(fact) if isinstance(each.domain, t.Range)}
    moving = [each for each in members(fact) if any(indices & index.free for index in each.indices)]
    shifted = [each for each in moving if any(isinstance(index, t.Add) for index in each.indices)]
    return frozenset(
        each.key
        for each in shifted
        for other in moving
        if other.key == each.key and other.indices != each.indices
    )


def offset(index: t.Term) -> tuple[t.Term | None, Fraction]:
    """An index as what varies in it, if anything does, and a number that is added to that."""
    match index:
        case t.Number(value):
            return None, value
        case t.Neg(t.Number(value)):
            return None, -value
        case t.Add(terms):
            parts = [offset(term) for term in terms]
            rest = tuple(letter for letter, _ in parts if letter is not None)
            varying = t.Add(rest) if len(rest) > 1 else rest[0] if rest else None
            return varying, sum((step for _, step in parts), Fraction(0))
    return index, Fraction(0)


def shifted(index: t.Term, by: Fraction | int) -> t.Term:
    letter, step = offset(index)
    step += by
    if letter is None:
        return t.Number(step)
    return letter + step if step > 0 else letter - -step if step else letter
