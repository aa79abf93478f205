"""A formula that is set down for a density must add up to 1.

Only the familiar forms are tried, since their form shows the variable's range. A formula that fails is
blamed only if one edit, which keeps its form and all its symbols, makes it add up.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from prml_sym.check.explain.budget import SEARCH
from prml_sym.check.explain.coefficients import is_cut_short
from prml_sym.check.explain.density_forms import Form, cross_entropy, form_of
from prml_sym.check.explain.mending import Mend, mend
from prml_sym.check.explain.model import Attempt, Finding, Route
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.search import Search
from prml_sym.check.fixes.side import side_of
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.latex.syntax.names import letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Node


class Unnormalised(NamedTuple):
    search: Search
    failed: Finding
    mend: Mend


def unnormalised(query: Query) -> Unnormalised | None:
    if not _is_exact(query) or (form := _form(query, query.fact)) is None:
        return None
    is_obscure = any(said.is_obscure for said in query.known.descriptions(form.typed.free))
    if is_obscure or form.has_a_free_factor or is_cut_short(query, form.typed, form.domain):
        return None
    if _may_be_radial(form) or _may_share_a_minus(query):
        return None
    search = _Totals(query, form)
    query.judge.renew(SEARCH)
    each = search.attempt(Route(), query.readings[0])
    if each is None or each.doubts or each.gaps or search.probed(each).holds or search.is_folded(each):
        return None
    others = filter(None, (search.attempt(Route(), reading) for reading in query.readings[1:]))
    if any(search.probed(other).holds for other in others):
        return None
    failed = search.judged(each, "full")
    if failed.verdict.outcome != "refuted":
        failed = Finding(each, search.judge(each.claim, "domain"))
    if failed.verdict.outcome != "refuted":
        return None
    found = mend(search, [each], (), needed=True, only_right=True, widely=True)
    return Unnormalised(search, failed, found) if found else None


class _Totals(Search):
    """It takes the step, and each edit of it, as the claim that the right side adds up to 1."""

    def __init__(self, query: Query, form: Form) -> None:
        super().__init__(query, derived=False)
        self._form, self._premises = form, tuple(form.premises())

    def attempt(self, route: Route, reading: Reading) -> Attempt | None:
        form = _form(self.query, reading.statement)
        if form is None or (form.domain, form.formula.free) != (self._form.domain, self._form.formula.free):
            return None
        total, premises = t.Relation("=", form.total, t.ONE), (*reading.premises, *self._premises)
        return super().attempt(route, replace(reading, statement=total, premises=premises))

    def probed(self, each: Attempt) -> Finding:
        """An integral that diverges counts as a stalled search, though in these forms it is soon told."""
        finding = super().probed(each)
        if finding.verdict.reason != "timeout":
            self.judge.grant(1)
        return finding

    def is_folded(self, each: Attempt) -> bool:
        """Twice a symmetric density is the density of a magnitude."""
        doubled = replace(each.claim, fact=t.Relation("=", self._form.total, t.as_term(2)))
        return self._form.domain == t.REALS and self.judge(doubled, "probe").outcome == "tested"


def _is_exact(query: Query) -> bool:
    """The right side is said to equal the start of its chain, for all values."""
    site, reading = query.site, query.readings[0]
    if site.marking or query.caveats or query.says("denied", "drops_constants", "other_total"):
        return False
    if query.link_before and query.link_before.is_refuted:
        return False
    while site.previous and site.previous.link.sign.kind == "=":
        site = site.previous
    return not site.previous and q.is_equation(query.fact) and set(reading.conditions) <= set(reading.ranges)


def _may_be_radial(form: Form) -> bool:
    """The density of a point in the plane is often given by its distance."""
    return form.domain == t.REALS and letter_of(form.variable.name) in ("r", "R", r"\rho", "d")


def _may_share_a_minus(query: Query) -> bool:
    """With no brackets, - sum a_n - b_n may be two sums, each with its own minus."""
    rows = side_of(query.site.link.right).sums[:1]
    pairs = (pair for row in rows for pair in pairwise(row.terms))
    is_bare = any(a.mark == b.mark == "-" and r"\sum" in (f.name for f in a.factors) for a, b in pairs)
    return is_bare and any(isinstance(p, t.Sum) and isinstance(p.body, t.Add) for p in query.fact.walk())


def _form(query: Query, fact: Node | None) -> Form | None:
    if not isinstance(fact, t.Relation) or not fact.right.scalar:
        return None
    left = query.reader.term(query.site.opening.link.left) if query.site.previous else fact.left
    if left is None:
        return None
    subject, formula = q.isolated(left, fact.right)
    is_density = _is_a_density(query, subject)
    is_of_labels = is_density or query.says("likelihood", "log_likelihood", "cross_entropy")
    if is_of_labels and (found := cross_entropy(fact.right, query.reach)):
        return found
    if not is_density or not isinstance(subject, t.Symbol):
        return None
    return form_of(formula, subject.arguments[0], query.reach)


def _is_a_density(query: Query, subject: t.Term) -> bool:
    if not isinstance(subject, t.Symbol) or not subject.arguments:
        return False
    kind = query.reader.notation.probability(subject)
    return len(kind.variables) == 1 if kind else query.says("density") and letter_of(subject.name) == "f"
