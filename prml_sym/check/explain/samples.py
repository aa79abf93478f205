"""The likelihood of independent observations, from the density of one."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from prml_sym.check.explain.factors import Factor, is_whole, random_names
from prml_sym.check.explain.query import Query
from prml_sym.latex.syntax.names import letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Node, distinct_parts
from prml_sym.terms.substitution import substitute

_DATA = "d"
"""The letter for all that is observed."""


def gathers(whole: str, factor: Factor) -> bool:
    """As D, X or a list x_1, ..., x_n does the x_i."""
    is_a_member = whole == factor.name and not q.free_indices(factor.term)
    return not is_a_member and _letter(whole.split("_")[0]) in (_DATA, _letter(factor.name))


def likelihoods(
    query: Query, found: Sequence[Factor], formula: Node, given: Collection[str] | None = None
) -> Iterator[Factor]:
    """Each factor's product over the observations that `formula` sums or multiplies over.

    All that is random in it must be observed too, or be `given`. With None, any parameter is.
    """
    members, total = _members(formula)
    if total is None or not found or not _are_independent(query):
        return
    random = random_names(query)
    for factor in found:
        values = {name: member for name in factor.values if (member := _member(members, name)) is not None}
        is_a_parent = any(
            factor.name in other.given and _member(members, other.name) is not None for other in found
        )
        if factor.name not in values or is_a_parent or not factor.fits(values):
            continue
        hidden = (factor.given & random) - values.keys()
        if all(_is_a_parameter(name) if given is None else name in given for name in hidden):
            span = _range(factor, total.domain)
            term = t.Product(factor.at(values), total.variable, span)
            kept = {name: each for name, each in factor.values.items() if name not in values}
            if is_whole(span) and not q.free_indices(term):
                yield factor._replace(values={**kept, factor.name: values[factor.name]}, term=term)


def _range(factor: Factor, typed: t.Domain) -> t.Domain:
    """That of the members which have its law, if the step counts them with the same letter."""
    spans = [each.domain for each in q.quantifiers(factor.source.fact) if isinstance(each.domain, t.Range)]
    return spans[0] if len(spans) == 1 and spans[0].free == typed.free != frozenset() else typed


def _letter(name: str) -> str:
    return letter_of(name).lower()


def _is_a_parameter(name: str) -> bool:
    return letter_of(name).startswith("\\") or letter_of(name) == "w"


def _member(members: dict[str, t.Term], name: str) -> t.Term | None:
    alike = (member for other, member in members.items() if _letter(other) == _letter(name))
    return members[name] if name in members else next(alike, None)


def _members(formula: Node) -> tuple[dict[str, t.Term], t.Sum | t.Product | None]:
    """The families that its outermost sums and products run through, all at the index of the first."""
    found: dict[str, t.Term] = {}
    totals = [part for part in formula.walk() if isinstance(part, t.Sum | t.Product)]
    totals = [each for each in totals if not any(each in other.body.walk() for other in totals)]
    totals = [each for each in totals if each.variable.key in each.body.free]
    if len({each.domain for each in totals}) != 1:
        return found, None
    index = totals[0].variable
    if not isinstance(totals[0].domain, t.Range) and index.key not in q.counters(totals[0].body):
        return {index.name: index}, totals[0]  # It runs over the observations themselves.
    for total in totals:
        for part in distinct_parts(substitute(total.body, {total.variable: index})):
            match part:
                case t.Symbol(name, _, indices, ()) if indices == (index,):
                    found[name] = part
                case t.Entry(t.Symbol(name), row, t.ONE) if row == index:
                    found[name] = part
    return found, totals[0]


def _are_independent(query: Query) -> bool:
    notes = (site.link.sign.note for site in query.around.scope.outline.legible)
    is_marked = any("iid" in "".join(filter(str.isalpha, note)) for note in notes)
    return is_marked or "independence" in query.around.scope.mentions
