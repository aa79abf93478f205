"""Words that give formulas a meaning which is not modelled. Such a step is not judged as real algebra."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from prml_sym.check.outline import Site
from prml_sym.check.prose.model import Convention, Topic
from prml_sym.check.resolve.statements import Established
from prml_sym.check.resolve.words import Described, is_of_chance
from prml_sym.latex.printing import to_latex
from prml_sym.latex.syntax.names import is_capital, letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.arrays import Vec
from prml_sym.terms.node import Key, Node, distinct_parts

_Touches = Callable[[Node, set[str]], bool]
"""Asked of a fact with the definitions that it needs, and of its tokens."""


class Caveat(NamedTuple):
    text: str
    changes_meaning: bool
    """Otherwise it only allows more than real algebra does: a proof stands, and a counterexample not."""
    is_inexact: bool = False
    """The sides may differ by a factor or a term on purpose. Other words may only supply a hypothesis."""


def _always(fact: Node, tokens: set[str]) -> bool:
    return True


def _has(*kinds: type) -> _Touches:
    return lambda fact, tokens: q.contains(fact, *kinds)


def _has_part(is_wanted: Callable[[Node], bool]) -> _Touches:
    return lambda fact, tokens: any(map(is_wanted, distinct_parts(fact)))


def _divides_gradients(part: Node) -> bool:
    """The gradients on the right may be those of one example's loss."""
    is_chain = isinstance(part, t.Relation) and all(
        q.contains(side, t.Derivative) for side in (part.left, part.right)
    )
    return is_chain and any(
        isinstance(each, t.Div) and each.denominator.free <= q.extents(part) for each in part.walk()
    )


def _is_matrix_product(part: Node) -> bool:
    """The words may mean it entry by entry."""
    if isinstance(part, t.Mul):
        kinds = {(rows == t.ONE, columns == t.ONE) for rows, columns in (part.left.shape, part.right.shape)}
        return not part.left.scalar and len(kinds) == 1
    return isinstance(part, t.Power) and not part.scalar


def _multiplies_columns(part: Node) -> bool:
    factors = (part.left, part.right) if isinstance(part, t.Mul) else (t.ONE,)
    return all(not each.scalar and each.shape[1] == t.ONE for each in factors)


def _totals_a_function(part: Node) -> bool:
    """A named density is known to be normalised."""
    return isinstance(part, t.Sum | t.Integral) and any(
        key.arguments or key.indices for key in part.body.free
    )


def _turns_on_signs(part: Node) -> bool:
    """An equation between rational functions that holds for positive values holds for all."""
    if isinstance(part, t.Power):
        return part.exponent != t.as_term(2)
    is_rational = isinstance(
        part, t.Symbol | t.Number | t.Add | t.Neg | t.Mul | t.Div | t.Transpose | t.Sum | t.Range
    )
    return not (is_rational or q.is_equation(part))


_CHANGING: dict[Topic, _Touches] = {
    "complex": _always,
    "modular": _always,
    "notation": _always,
    "integer_division": lambda fact, tokens: (
        not tokens.isdisjoint((r"\frac", r"\dfrac", r"\tfrac", r"\div", "/"))
    ),
    "norm": lambda fact, tokens: q.contains(fact, t.Norm) or "|" in tokens,
    "elementwise": _has_part(_is_matrix_product),
    "row_major": _has(Vec),
    "lying": _has(t.Transpose),
    "degrees": _has_part(lambda part: isinstance(part, t.Call) and part.function in ("sin", "cos", "tan")),
    "deviation": lambda fact, tokens: is_of_chance(fact) or q.contains(fact, t.Density),
    "superscript": _has(t.Power),
    "antiderivative": _has(t.Integral),
    "cross_product": lambda fact, tokens: not tokens.isdisjoint((r"\times", r"\wedge")),
    "measure": lambda fact, tokens: q.contains(fact, t.Derivative) and q.contains(fact, t.Expectation),
    "singular": _has_part(lambda part: isinstance(part, t.Power) and not part.scalar),
}
_LOOSENING: dict[Topic, _Touches] = {
    "surrogate": _has(t.Derivative),
    "entrywise": _has_part(_multiplies_columns),
    "batch_mean": _has_part(_divides_gradients),
    **dict.fromkeys(("units", "truncated", "data_property", "unknown"), _always),
    "rounding": lambda fact, tokens: not q.contains(fact, t.Derivative, t.Integral, t.Expectation),
    "independence": lambda fact, tokens: is_of_chance(fact),
    "normalised": _has_part(_totals_a_function),
    "signs": _has_part(_turns_on_signs),
    # Where a derivative and an integral are written, "under the integral" only says how they are worked on.
    "under_operator": lambda fact, tokens: (
        not (q.contains(fact, t.Derivative) and q.contains(fact, t.Integral))
    ),
}
_INEXACT = ("surrogate", "batch_mean", "units", "truncated")
_UNMODELLED = ("complex", "operator", "set")


def caveats(
    site: Site, trees: Sequence[Node], conventions: Sequence[Convention], described: Sequence[Described]
) -> Iterator[Caveat]:
    """`described` are the descriptions in force."""
    tokens = {token.text for token in (*site.link.left, *site.link.right)}
    bases = {each.base for each in conventions if each.topic == "log_base"}
    ends = [each.until for each in conventions if each.topic == "log_base"]
    is_base_withdrawn = all(end is not None and end < site.number for end in ends)
    for each in conventions:
        is_unsure = len(bases) > 1 or each.base is None or is_base_withdrawn
        if each.topic == "log_base" and r"\log" in tokens and is_unsure:
            yield Caveat(each.text, True)
        if each.first <= site.number and (each.until is None or site.number <= each.until):
            for table in (_CHANGING, _LOOSENING):
                if each.topic in table and any(table[each.topic](tree, tokens) for tree in trees):
                    yield Caveat(each.text, table is _CHANGING, each.topic in _INEXACT)
    names = {key.name for tree in trees for key in tree.free - q.counters(tree)}
    for said in described:
        if said.is_stated and said.description.property in _UNMODELLED and said.names & names:
            yield Caveat(said.description.text, True)
        if said.is_ambiguous and said.names & names:
            yield Caveat(said.description.text, False)


def of_functionals(fact: t.Fact, known: Established, own: Key | None) -> Iterator[Caveat]:
    """A formula for h(X) by a density p(x), or for F(q) by q(z), says nothing of h(2X) or F(r).

    `own` is the symbol that the step would define anew.
    """
    for use in distinct_parts(fact):
        statement = known.definition(use.key) if isinstance(use, t.Symbol) and use.key != own else None
        if not isinstance(use, t.Symbol) or statement is None:
            continue
        if any(_acts_unseen(statement.definition, use, known)):
            yield Caveat(f"${to_latex(statement.definition)}$", True)


def _acts_unseen(definition: t.Definition, use: t.Symbol, known: Established) -> Iterator[bool]:
    """For each parameter that the use replaces and the body lacks: whether the body is no plain constant."""
    head = definition.head
    if use == head or not (reach := known.reach([definition.body])):
        return
    may_vary = any(key.indices or key.arguments for key in reach if not known.definition(key))
    # The n of m_n = m_0 + y is a label, so m_0 and m_1 are no instances of it.
    may_vary |= any(letter_of(key.name) == letter_of(head.name) for key in definition.free)
    for ours, theirs in zip((*head.indices, *head.arguments), (*use.indices, *use.arguments), strict=True):
        if ours != theirs and isinstance(ours, t.Symbol) and ours.free.isdisjoint(reach):
            is_a_whole = is_capital(ours.name) or ours.name == r"\theta" or not ours.scalar
            yield may_vary or (is_a_whole and ours in head.arguments)
            # After L_t = (y - w x)^2, the w of L_{t+1} is another.
            yield ours in head.indices and isinstance(theirs, t.Add) and len(reach) > 2
