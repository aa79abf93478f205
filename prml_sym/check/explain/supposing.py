"""What speaks for and against taking a relation as a hypothesis."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from prml_sym.check.explain import forms
from prml_sym.check.explain.appearance import is_bound, is_derivative, is_identity_shaped
from prml_sym.check.explain.forward import slopes_in
from prml_sym.check.explain.inequalities import starts_a_sequence, states_a_property
from prml_sym.check.explain.means import decomposes_a_likelihood
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.upstream import networks
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q

ORDERS = ("<", "<=", ">", ">=")


def _is_asserted(query: Query) -> bool:
    """A condition would be supposed or required, so "the loss satisfies ln w > 0" is a result."""
    fact = query.fact
    if query.site.inline or not query.says("obeyed", "so_that") or not isinstance(fact, t.Relation):
        return False
    is_explicit = not any(key.arguments for key in fact.free)
    if query.says("so_that"):
        return is_explicit and q.is_equation(fact) and is_identity_shaped(query) and not query.solved
    if query.says("universal") and q.contains(fact, t.Limit, t.Integral):
        return True
    is_rule = query.says("general") and is_explicit and (is_identity_shaped(query) or is_derivative(query))
    is_rule |= is_identity_shaped(query) and all(q.contains(end, t.Integral) for end in query.sides or ())
    unknowns = q.unknowns(fact, ()) - query.around.indices
    is_tied = is_explicit and bool(unknowns) and all(query.known.equations([key]) for key in unknowns)
    return (fact.sign in ORDERS or is_rule or is_tied) and not (is_bound(fact) or query.says("reductio"))


def observe_hypothesis(query: Query) -> Iterator[str]:
    site, fact, voice = query.site, query.fact, query.site.cues.voice
    if site.inline and fact.free and fact.free <= query.around.indices:
        yield (
            "case of indices"
            if voice in ("case", "assume") and isinstance(fact, t.Relation)
            else "idle index"
        )
    if site.inline and query.says("choice") and voice != "define":
        yield "one of several"
    if starts_a_sequence(query):
        yield "update rule"
        yield from ["names an optimum"] * forms.names_an_optimum(site.link)
    if states_a_property(query) or _sets_the_scene(query):
        yield "states a property"
    if _is_asserted(query):
        yield from ["loose"] * (len(fact.free) > 1 and not query.says("general"))  # It may yet confine them.
        return
    if query.says("imposed", "to_solve", "reductio") and not (
        _is_chain_rule(query) or decomposes_a_likelihood(query)
    ):
        yield "imposed"
    opened = {"assume": "assumed", "case": "in a case", "where": "introduced", "define": "introduced"}
    if voice in opened and not (voice == "assume" and query.says("reason")):
        yield opened[voice]
    if query.says("substituted"):
        yield "introduced"
    if is_bound(fact):
        yield "simple bound"
    if _is_recurrence(query):
        yield "recurrence"
        yield from ["mildly worded"] * (voice == "result" and query.says("mild"))
    if _differentiates_a_definition(query):
        yield "derivative of something defined"
    if site.opens_argument and not (
        site.following or is_identity_shaped(query) or _is_a_general_bound(query)
    ):
        yield "opens an argument"
    if site.row_before and not site.connective and not (query.definition or _is_one_of_a_list(query)):
        yield "follows a row"
    subjects, known = q.unknowns(fact, ()), query.known
    sides = query.sides or ()
    constrains = not q.is_equation(fact) or not all(side.free - q.counters(side) for side in sides)
    if query.says("reason") and (site.inline or constrains or subjects.isdisjoint(known.used)):
        yield "given as a reason"
    new = {key for key in subjects - known.used if not known.definition(key)}
    is_plain = not (
        site.following or site.row_before or query.says("stationary") or q.contains(fact, t.Derivative)
    )
    if (
        q.is_equation(fact)
        and subjects & known.used
        and is_plain
        and any(new & right.free - left.free for left, right in pairwise(sides))
    ):
        yield "brings in symbols"


def _sets_the_scene(query: Query) -> bool:
    """As "we have X^T X = I" does, in passing, of a matrix that nothing before has spoken of."""
    site, known, subjects = query.site, query.known, q.subjects(query.fact)
    if not (site.inline and query.says("mild") and q.is_property(query.fact)) or query.says("computed"):
        return False
    is_first = not any(
        subjects & fact.free for s, fact in query.around.scope.facts.items() if s.number < site.number
    )
    is_new = is_first and not query.described and subjects.isdisjoint(query.around.earlier)
    return is_new and q.contains(query.fact, t.Identity) and not known.definitions_of([query.fact])


def _is_one_of_a_list(query: Query) -> bool:
    """Among rows that are set down together, it is about a symbol that the row before does not have."""
    site, known = query.site, query.known
    before = query.around.scope.facts.get(site.row_before) if site.row_before else None
    if before is None or not query.sides:
        return False
    if site.cues.voice == "plain" and all(map(_is_a_datum, (before, query.fact))):
        return q.subjects(query.fact).isdisjoint(before.free) and not known.definitions_of([query.fact])
    if site.cues.voice not in ("where", "define", "assume"):
        return False
    others = q.subjects(query.sides[0]) - before.free
    return any(not known.definition(key) for key in others) and not is_identity_shaped(query)


def _is_a_datum(fact: t.Fact) -> bool:
    """A function's value at some numbers, as in a table of probabilities."""
    match fact:
        case t.Relation("=", t.Symbol(arguments=arguments), value) if arguments:
            return not any(each.free for each in (*arguments, value))
    return False


def _is_a_general_bound(query: Query) -> bool:
    return query.says("general") and not q.is_equation(query.fact) and not query.says("imposed", "to_solve")


def _is_recurrence(query: Query) -> bool:
    """It gives one member of a sequence by others, and nothing earlier has."""
    left, right = query.sides or (t.ZERO, t.ZERO)
    left = q.core(left) if isinstance(left, t.Power) else left
    if not isinstance(left, t.Symbol) or not left.indices or not q.is_equation(query.fact):
        return False
    earlier = (q.sides(each.fact) for each in query.known.equations([left.key]) if each.is_trusted)
    is_given = any(ends and isinstance(ends[0], t.Symbol) and ends[0].key == left.key for ends in earlier)
    return left.key in right.free and left not in right.walk() and not is_given


def _differentiates_a_definition(query: Query) -> bool:
    left, right = query.sides or (t.ZERO, t.ZERO)
    if not isinstance(left, t.Derivative) or q.is_zero(right) or not q.is_equation(query.fact):
        return False
    return any(map(query.known.definition, left.body.free)) and not query.says("imposed", "to_solve")


def _is_chain_rule(query: Query) -> bool:
    """ "We need" before one of these asks for a gradient, and imposes nothing."""
    sides = query.sides or ()
    meant = ([side, *(each.fact for each in query.known.definitions_of([side]))] for side in sides)
    return all(map(slopes_in, meant)) and bool(networks(query, sides))
