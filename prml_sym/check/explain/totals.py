"""A formula that is set down for a density must add up to 1.

Only the familiar forms are tried, since their form shows the variable's range. A formula that fails is
blamed only if one edit, which keeps all its symbols, makes it add up.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from prml_sym.check.explain.budget import SEARCH
from prml_sym.check.explain.coefficients import is_cut_short
from prml_sym.check.explain.mending import Mend, mend
from prml_sym.check.explain.model import Attempt, Finding, Route
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.search import Search
from prml_sym.claims import Premise
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.latex.syntax.names import letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.substitution import free_symbols, fresh

_BINARY = t.Finite((t.ZERO, t.ONE))
_POSITIVE, _UNIT = t.Interval(t.ZERO, t.INFINITY), t.Interval(t.ZERO, t.ONE)
_OTHER_RANGES = (t.Cases, t.Integral, t.Density, t.Delta)


class Unnormalised(NamedTuple):
    search: Search
    failed: Finding
    mend: Mend


class _Density(NamedTuple):
    """Of one observation."""

    formula: t.Term
    variable: t.Symbol
    typed: t.Term
    """What the variable stands for, such as an entry of a vector."""
    premises: tuple[t.Fact, ...]


def unnormalised(query: Query) -> Unnormalised | None:
    if not _sets_down_a_density(query) or (density := _density(query, query.fact)) is None:
        return None
    if (domain := _range(density.formula, density.variable)) is None:
        return None
    is_obscure = any(said.is_obscure for said in query.known.descriptions(density.typed.free))
    if is_obscure or _has_a_free_factor(density) or is_cut_short(query, density.typed, domain):
        return None
    search = _Totals(query, density, domain)
    query.judge.renew(SEARCH)
    each = search.attempt(Route(), query.readings[0])
    if each is None or each.doubts or each.gaps or search.probed(each).holds or search.is_folded(each):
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

    def __init__(self, query: Query, density: _Density, domain: t.Domain) -> None:
        super().__init__(query, derived=False)
        self._domain, self._premises = domain, (*density.premises, *_parameters(density))
        self._symbols = density.formula.free

    def attempt(self, route: Route, reading: Reading) -> Attempt | None:
        density = _density(self.query, reading.statement)
        if density is None or density.formula.free != self._symbols:
            return None
        if _range(density.formula, density.variable) != self._domain:
            return None
        binder = t.Sum if isinstance(self._domain, t.Range | t.Finite) else t.Integral
        total = t.Relation("=", binder(density.formula, density.variable, self._domain), t.ONE)
        premises = (*reading.premises, *self._premises)
        return super().attempt(route, replace(reading, statement=total, premises=premises))

    def probed(self, each: Attempt) -> Finding:
        """An integral that diverges counts as a stalled search, though in these forms it is soon told."""
        finding = super().probed(each)
        if finding.verdict.reason != "timeout":
            self.judge.grant(1)
        return finding

    def is_folded(self, each: Attempt) -> bool:
        """Twice a symmetric density is the density of a magnitude."""
        assert isinstance(total := each.goal.fact, t.Relation)
        doubled = replace(each.claim, fact=replace(total, right=t.as_term(2)))
        return self._domain == t.REALS and self.judge(doubled, "probe").outcome == "tested"


def _sets_down_a_density(query: Query) -> bool:
    site, left = query.site, query.sides[0] if query.sides else None
    if site.previous or site.marking or query.caveats or not q.is_equation(query.fact):
        return False
    if not isinstance(left, t.Symbol) or not left.arguments or query.says("denied", "drops_constants"):
        return False
    if not set(query.readings[0].conditions) <= set(query.readings[0].ranges):
        return False
    kind = query.reader.notation.probability(left)
    return len(kind.variables) == 1 if kind else query.says("density") and letter_of(left.name) == "f"


def _density(query: Query, fact: Node | None) -> _Density | None:
    """A product over the observations is taken one factor at a time."""
    if not isinstance(fact, t.Relation) or not isinstance(fact.left, t.Symbol) or not fact.left.arguments:
        return None
    typed, formula, premises = fact.left.arguments[0], fact.right, []
    if isinstance(formula, t.Product):
        letters = {letter_of(key.name) for key in typed.free}
        members = {
            part
            for part in distinct_parts(formula.body)
            if isinstance(part, t.Term)
            and _is_a_member(part, formula.variable)
            and not letters.isdisjoint(_letters(part))
        }
        if len(members) != 1:
            return None
        premises.append(t.Member(formula.variable, formula.domain))
        typed, formula = members.pop(), formula.body
    if not q.is_symbol(typed) or not formula.scalar or q.contains(formula, *_OTHER_RANGES):
        return None
    variable = typed if isinstance(typed, t.Symbol) and q.is_plain(typed) else None
    variable = variable or fresh(t.Symbol("u", typed.shape), query.reach)
    return _Density(_replaced(formula, typed, variable), variable, typed, tuple(premises))


def _is_a_member(part: Node, index: t.Symbol) -> bool:
    return (isinstance(part, t.Symbol) and index in part.indices and not part.arguments) or (
        isinstance(part, t.Entry) and isinstance(part.matrix, t.Symbol) and index in (part.row, part.column)
    )


def _letters(member: Node) -> set[str]:
    symbol = member.matrix if isinstance(member, t.Entry) else member
    return {letter_of(symbol.name)} if isinstance(symbol, t.Symbol) else set()


def _replaced(tree: Any, old: t.Term, new: t.Term) -> Any:
    return new if tree == old else tree.map(lambda part: _replaced(part, old, new))


def _factors(term: t.Term) -> Iterator[t.Term]:
    """Above and below the line."""
    if isinstance(term, t.Mul | t.Div) and all(isinstance(p, t.Term) and p.scalar for p in term.children):
        yield from (each for part in term.children if isinstance(part, t.Term) for each in _factors(part))
    else:
        yield term


def _range(formula: t.Term, x: t.Symbol) -> t.Domain | None:
    """That of the Gaussian, gamma, beta, Student, Poisson or Bernoulli form which the formula has."""
    own = [each for each in _factors(formula) if x.key in each.free]
    rest = [each for each in _factors(formula) if x.key not in each.free]
    decays = [each.operands[0] for each in own if isinstance(each, t.Call) and each.function == "exp"]
    powers = [each for each in own if isinstance(each, t.Power)]
    bases = {each.base for each in powers if x.key not in each.exponent.free}
    constants = [part for each in rest for part in distinct_parts(each)]
    if len(own) == len(decays) == 1:
        is_gaussian = t.PI in constants and _is_quadratic(decays[0], x)
        return (t.REALS if x.scalar else t.Space()) if is_gaussian else None
    if not x.scalar:
        return None
    if len(own) == len(powers) == 2 and not (rest or bases):
        return _BINARY if _are_complementary(powers[0], powers[1], x) else None
    if len(own) == 2 and len(powers) == 1 and not bases and any(_calls(each, "exp") for each in rest):
        return t.Range(t.ZERO, t.INFINITY) if t.call("factorial", x) in own else None
    if not any(_calls(part, "gamma") for part in constants) or len(bases) + len(decays) != len(own):
        return None
    if x in bases and len(own) == 2:
        return _POSITIVE if decays else _UNIT if t.Add((t.ONE, t.Neg(x))) in bases else None
    return t.REALS if len(own) == 1 and t.PI in constants and _is_quadratic(powers[0].base, x) else None


def _has_a_free_factor(density: _Density) -> bool:
    """A symbol outside the kernel may be a weight or a normaliser."""
    own = (each.free for each in _factors(density.formula) if density.variable.key in each.free)
    return bool(density.formula.free.difference(_dimensions(density), *own))


def _dimensions(density: _Density) -> set[Key]:
    """The D of (2 pi)^{D/2}, in the density of a vector."""
    powers = (part for part in distinct_parts(density.formula) if isinstance(part, t.Power))
    found = {key for each in powers if t.PI in each.base.walk() for key in each.exponent.free}
    return set() if density.variable.scalar else found


def _calls(part: Node, function: str) -> bool:
    return isinstance(part, t.Call) and part.function == function


def _is_quadratic(term: t.Term, x: t.Symbol) -> bool:
    return _degree(term, x) == 2


def _degree(part: Node, x: t.Symbol) -> float:
    """As it is typed. It is infinite for what is no polynomial."""
    if x.key not in part.free or part == x:
        return int(part == x)
    match part:
        case t.Mul(left, right):
            return _degree(left, x) + _degree(right, x)
        case t.Power(base, t.Number(2)):
            return 2 * _degree(base, x)
        case t.Div(above, below) if x.key not in below.free:
            return _degree(above, x)
        case t.Add() | t.Neg() | t.Transpose() | t.Norm():
            return max(_degree(child, x) for child in part.children)
    return float("inf")


def _are_complementary(first: t.Power, second: t.Power, x: t.Symbol) -> bool:
    """One base is in the other's sum, and each exponent is made of x and 1."""
    leaves = {part for each in (first, second) for part in each.exponent.walk() if not part.children}
    return leaves <= {x, t.ONE} and any(
        total in (t.Add((t.ONE, t.Neg(base))), t.Add((t.ONE, base)), t.Add((base, t.Neg(t.ONE))))
        for base, total in ((first.base, second.base), (second.base, first.base))
    )


def _parameters(density: _Density) -> Iterator[Premise]:
    """Values that every such family allows."""
    formula, x = density.formula, density.variable
    counts = (part for each in density.premises for part in each.free)
    skipped = {x.key, *q.counters(formula), *counts}
    raised = [part for part in distinct_parts(formula) if isinstance(part, t.Power)]
    for symbol in (each for each in free_symbols(formula) if each.key not in skipped):
        if symbol.key in _dimensions(density):
            yield t.Relation("=", symbol, x.shape[0])
        elif symbol.scalar and not symbol.arguments and symbol.free <= formula.free:
            yield symbol > 0
    yield from (each.base > 0 for each in raised if x.key in each.exponent.free)
    matrices = (part.matrix for part in distinct_parts(formula) if isinstance(part, t.Det))
    yield from (t.Definite(s) for each in matrices for s in free_symbols(each) if not s.scalar)
