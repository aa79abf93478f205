"""Shorter forms of a goal, by rewritings that need no assumed equation and no search."""

from __future__ import annotations

from prml_sym.symbolic.atoms.elementary import log
from prml_sym.symbolic.atoms.inverses import INVERSE, ROOT
from prml_sym.symbolic.atoms.rewriting import undone, views
from prml_sym.symbolic.form.factoring import lowest_terms, together
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import NEGATIVE, POSITIVE, Poly
from prml_sym.symbolic.tactics import equations, rewrites
from prml_sym.symbolic.tactics.combination import heaviest, rewritten, rewritten_throughout


def tidied(poly: Poly) -> Poly:
    for tactic in (
        rewrites.on_finite_values,
        rewrites.with_guards_expanded,
        rewrites.with_exponents_gathered,
        rewrites.with_gammas_aligned,
        rewrites.with_angles_aligned,
    ):
        poly = tactic(poly) if poly else poly
    return poly


def numerator(poly: Poly) -> Poly:
    """Something that is 0 just where `poly` is, with no denominator outside its sums."""
    poly = together(tidied(poly))[0]
    if poly and (rules := equations.division_rules(poly)):
        poly = together(rewritten(poly, rules, set()))[0]
    return rewrites.on_finite_values(poly)


def readable(poly: Poly) -> Poly:
    """An equal form, made short by the rewritings that cost little."""
    names = poly.ring.off_axes(poly)
    poly = poly.renamed(names)
    rules = heaviest(inverse_equations(poly)) if INVERSE in poly.kinds else []
    forms = (poly, tidied(poly), lowest_terms(tidied(rewritten_throughout(poly, rules, set()))))
    return min(reversed(forms), key=lambda form: len(form.terms)).renamed(undone(names))


def inverse_equations(*polys: Poly) -> list[Known]:
    """What the inverses and roots in the forms satisfy, in general and at the rows that the forms name."""
    ring = polys[0].ring
    everything = Poly(ring, {((atom, 1),): 1 for poly in polys for atom in poly.atoms})
    place = ("inverse equations", tuple(sorted({view.atom[0] for view in views(everything, INVERSE, ROOT)})))
    if place not in ring.knowledge.memo:
        found = equations.of_inverses(everything)
        multiples = (more for equation in found for more in equations.unit_multiples(equation))
        ring.knowledge.memo[place] = [*found, *multiples, *equations.of_roots(everything)]
    known: list[Known] = ring.knowledge.memo[place]
    if not known:
        return known
    fixed = tuple(equations.all_subscripts(polys))
    if (place, fixed) not in ring.knowledge.memo:
        more = [instance for equation in known for instance in equations.at_fixed_places(equation, fixed)]
        ring.knowledge.memo[place, fixed] = [*known, *more]
    return list(ring.knowledge.memo[place, fixed])


def as_logarithms(poly: Poly) -> Poly | None:
    """For a - b with a and b of one strict sign, ln|a| - ln|b|."""
    sides = equations.sides(poly)
    if len(sides) != 2 or {poly.ring.knowledge.signs(side) for side in sides} != {POSITIVE, NEGATIVE}:
        return None
    return log(sides[0]) - log(sides[1])


def cancelled(poly: Poly) -> Poly:
    """With each product of a matrix and its inverse taken out."""
    if poly.kinds.isdisjoint((INVERSE, ROOT)):
        return poly
    rules = heaviest(inverse_equations(poly))
    return numerator(rewritten_throughout(poly, rules, set())) if rules else poly
