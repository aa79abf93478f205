"""What a relation looks like: a rule of algebra, an evaluation, a bound."""

from __future__ import annotations

from prml_sym.check.explain.query import Query
from prml_sym.claims import Premise
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.variations import Variation

SHORTEST_TELLING = 7
"""In nodes. Below this, some edit mends almost anything: x = y becomes x = x."""


def is_identity_shaped(query: Query) -> bool:
    """Each side works on the same symbols, as a rule of algebra does and a constraint seldom does."""
    sides = query.sides
    if sides is None:
        return False
    definitions = [statement.definition for statement in query.known.definitions_of([query.fact])]
    left, right = (q.unknowns(side, definitions) for side in sides)
    is_simplified = right < left and not query.site.previous and q.size_of(sides[0]) >= SHORTEST_TELLING
    if not (q.has_same_unknowns(query.fact) or left == right or is_simplified) or not right:
        return False
    return not any(map(_is_one_quantity, sides)) or query.says("general") and not query.says("imposed")


def _is_one_quantity(side: t.Term) -> bool:
    """A variance such as s_n^2 is a name, as a symbol is."""
    is_square = isinstance(side, t.Power) and isinstance(side.base, t.Symbol) and bool(side.base.indices)
    return q.is_symbol(q.core(side) if is_square else side)


def vanishes_identically(query: Query) -> bool:
    """A right side of 0 is offered as a value, and not as a condition on the symbols."""
    if query.sides is None or not q.is_zero(query.sides[1]) or not q.is_equation(query.fact):
        return False
    left = query.sides[0]
    is_curvature = isinstance(left, t.Derivative) and isinstance(left.body, t.Derivative)
    is_offered = query.says("computed", "general") or (
        is_curvature and query.site.cues.voice in ("plain", "result")
    )
    return (
        is_offered
        and (is_curvature or not query.says("stationary"))
        and not query.says("imposed", "to_solve")
    )


def evaluates(query: Query) -> bool:
    """The left side is an operation on something known, and the right side is to be its value."""
    if query.sides is None or not q.is_equation(query.fact):
        return False
    left, right = query.sides
    operation = q.core(left)
    if isinstance(operation, t.Density | Variation):
        is_set = q.is_zero(right) and isinstance(operation, Variation)
        return not is_set and q.unknowns(right, ()) <= query.known.reach([left])
    if not isinstance(operation, t.Derivative | t.Integral | t.Limit | t.Sum | t.Product):
        return False
    definitions = [statement.definition for statement in query.known.definitions_of([query.fact])]
    operands = q.unknowns(operation.body, definitions)
    is_set = q.is_zero(right) and not vanishes_identically(query)
    if isinstance(operation, t.Derivative) and (is_set or operation.symbol.key not in operands):
        return False
    is_explicit = not any(
        key.arguments or (key.indices and not isinstance(operation, t.Derivative)) for key in operands
    )
    return is_explicit and q.unknowns(right, definitions) <= q.unknowns(left, definitions) | q.counters(left)


def is_derivative(query: Query) -> bool:
    """Also one that the reader takes as a quantity of its own."""
    return any(token.text in (r"\partial", r"\nabla") for token in query.site.link.left)


def is_bound(fact: Premise) -> bool:
    """It confines one symbol, or gives it a distribution."""
    inner = q.unquantified(fact)
    if isinstance(inner, t.Relation):
        ends = (inner.left, inner.right)
        symbols = (
            end for end in ends if q.is_symbol(end) and all(map(q.is_symbol, getattr(end, "arguments", ())))
        )
        is_ordering = inner is not fact and all(map(q.is_symbol, ends)) and ends[0].free == ends[1].free
        is_fixed = is_ordering or not all(end.free for end in ends)
        return inner.sign != "=" and any(True for _ in symbols) and is_fixed
    is_symbol = isinstance(inner, t.Definite) and q.is_symbol(inner.matrix)
    return is_symbol or isinstance(inner, t.Member | t.Distributed | t.Random)
