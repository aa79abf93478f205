"""What can be told of a claim from the symbols that stand on one side only, without asking the judge."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from prml_sym.claims import Claim
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.substitution import definitions_used, free_symbols, substitute

_PASSING = (
    *(t.Add, t.Neg, t.Mul, t.Div, t.Power, t.Call, t.Transpose, t.Trace, t.Det, t.Norm, t.Entry, t.Block),
    *(t.Sum, t.Product, t.Stack, t.Density, t.Expectation, t.Covariance, t.Relation, t.ForAll, t.Integral),
)
"""Nodes whose value changes with each of their operands."""


def plainly_fails(claim: Claim) -> bool:
    """Some symbol stands just once in an equation, where nothing can cancel it, and nothing ties it down."""
    if not q.is_equation(claim.fact) or may_lose_a_factor(claim):
        return False
    definitions = claim.context.definitions
    ties = [fact for fact in claim.context.assumptions if _ties(fact)]
    return bool(uncancelled(claim.fact, definitions) - q.reached(ties, definitions))


def may_lose_a_factor(claim: Claim) -> bool:
    """What multiplies it may vanish: a mean, a constraint, a zero block, a function at a number, a side."""
    if any(q.contains(fact, t.Distributed) for fact in claim.context.assumptions):
        return True
    totals = (f for f in claim.context.assumptions if q.is_equation(f) and q.contains(f, t.Sum))
    fixed = [
        f for f in totals if not q.contains(f, t.Derivative) and not all(e.free for e in q.sides(f) or ())
    ]
    if any(q.subjects(fact) <= q.reached([claim.fact], claim.context.definitions) for fact in fixed):
        return True
    sides = q.sides(claim.fact) or ()
    if any(map(q.is_zero, sides)) and any(isinstance(side, t.Mul | t.Div) for side in sides):
        return True
    trees = (claim.fact, *definitions_used([claim.fact], claim.context.definitions))
    blocks = (part for tree in trees for part in distinct_parts(tree) if isinstance(part, t.Block))
    if any(q.is_zero(cell) for block in blocks for cell in block.children if isinstance(cell, t.Term)):
        return True
    defined = {definition.head.key for definition in claim.context.definitions}
    sums = (part for part in distinct_parts(claim.fact) if isinstance(part, t.Add) and part.free & defined)
    if any(isinstance(total.terms[0], t.Identity) for total in sums):  # As I - P does, for a projection.
        return True
    calls = (symbol for symbol in free_symbols(claim.fact) if symbol.key in defined)
    return any(not argument.free for call in calls for argument in call.arguments)


def says_nothing_of(equation: Node, claim: Claim) -> bool:
    """It can be met by the choice of a symbol that the rest of the claim does not have."""
    definitions = claim.context.definitions
    others = [fact for fact in claim.context.assumptions if _ties(fact) and fact != equation]
    sides = q.sides(equation)
    if sides is None or not q.is_equation(equation):
        return False
    free = uncancelled(equation, definitions) - q.reached((claim.fact, *others), definitions)
    is_product = any(map(q.is_zero, sides))  # A factor of something that vanishes may just be dropped.
    symbols = q.symbols_in(equation, *definitions)
    return not is_product and any(symbols[key].shape == sides[0].shape for key in free if key in symbols)


def _ties(fact: t.Fact) -> bool:
    while isinstance(fact, t.ForAll):
        fact = fact.body
    if isinstance(fact, t.Member):
        return isinstance(fact.domain, t.Finite | t.Simplex)
    return q.is_equation(fact) or isinstance(fact, t.Distributed)


@lru_cache(maxsize=4096)
def uncancelled(tree: Node, definitions: tuple[t.Definition, ...]) -> frozenset[Key]:
    """The undefined symbols that occur once, and that the value surely depends on."""
    known = {definition.head.key: definition for definition in definitions_used([tree], definitions)}
    counts: Counter[Key] = Counter()
    opened: set[Key] = set()

    def visit(node: Node, bound: frozenset[Key], integrated: bool) -> None:
        if isinstance(node, t.Symbol) and node.key in known and node.key not in opened:
            opened.add(node.key)
            definition = known[node.key]
            counts.update([*q.reached(node.children, known.values())] * 2)
            visit(definition.body, frozenset(p.key for p in definition.parameters), integrated)
        elif isinstance(node, t.Symbol) and node.key not in known:
            counts[node.key] += 0 if node.key in bound else 2 if integrated and not node.arguments else 1
            for argument in node.arguments:
                visit(argument, bound, integrated)
        elif isinstance(node, _PASSING) and not _has_a_zero(node):
            inner = bound | {node.variable.key} if isinstance(node, t.Binder) else bound
            for child in node.children:
                visit(child, inner, integrated or isinstance(node, t.Integral))
        else:
            counts.update([*q.reached([node], known.values())] * 2)

    visit(tree, frozenset(), False)
    return frozenset(key for key in q.unknowns(tree, known.values()) if counts[key] == 1)


def _has_a_zero(node: Node) -> bool:
    return isinstance(node, t.Mul) and any(map(q.is_zero, q.factors(node)))


def cancellation(side: t.Term, keys: Iterable[Key], claim: Claim) -> Claim:
    """The claim that `side` stays the same when the symbols change: that they cancel."""
    symbols = q.symbols_in(side, *claim.context.definitions)
    heads = [q.formal(symbols[key]) for key in sorted(keys) if key in symbols]
    copies = tuple(t.Definition(head, replace(head, name=f"{{{head.name}}}''")) for head in heads)
    changed = {head.key for head in heads}
    alike = (substitute(fact, copies) for fact in claim.context.assumptions if fact.free & changed)
    return Claim(t.Relation("=", side, t.At(side, copies)), claim.context.extended(*alike))


def one_sided(claim: Claim, ties: Iterable[t.Fact]) -> frozenset[Key]:
    """Symbols on one side only, which none of the `ties` links to the other."""
    definitions, ends = claim.context.definitions, q.sides(claim.fact)
    if ends is None:
        return claim.fact.free
    left, right = (
        _unknowns(side, definitions) - q.reached([other], definitions) for side, other in (ends, ends[::-1])
    )
    if isinstance(claim.fact, t.UpTo):  # The constant may take in any number, but no unknown function.
        varied = {variable.key for variable in claim.fact.variables}
        trees = (ends[0], *definitions_used([ends[0]], definitions))
        calls = (s for tree in trees for s in free_symbols(tree) if s.arguments)
        left &= {s.key for s in calls if s.free & varied or s.free - claim.fact.free - {s.key}}
    return (left | right) - q.reached(ties, definitions)


def _unknowns(side: t.Term, definitions: tuple[t.Definition, ...]) -> frozenset[Key]:
    """With the sets that it sums over."""
    trees = (side, *definitions_used([side], definitions))
    parts = (part for tree in trees if q.contains(tree, t.Subset) for part in tree.walk())
    return q.unknowns(side, definitions).union(part.label.key for part in parts if isinstance(part, t.Subset))
