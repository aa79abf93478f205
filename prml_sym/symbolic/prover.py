"""The prover's entry points."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache, partial
from typing import Literal

from prml_sym.claims import Claim, Context, NoProof, Proof
from prml_sym.symbolic import optimisation
from prml_sym.symbolic.analysis import Analysis
from prml_sym.symbolic.context.preparation import (
    Origins,
    Prepared,
    expanded,
    generalisations,
    has_small_matrix,
    prepare,
)
from prml_sym.symbolic.form.budget import Budget, GaveUp, OutOfBudget, Unsupported
from prml_sym.symbolic.form.ring import UNROLLED
from prml_sym.symbolic.order.outline import outline
from prml_sym.symbolic.problem import ProofProblem
from prml_sym.symbolic.tactics.reduction import readable
from prml_sym.symbolic.theories import Theory
from prml_sym.symbolic.to_terms import TermWriter
from prml_sym.terms import nodes as t
from prml_sym.terms.iterates import is_order
from prml_sym.terms.queries import quantifiers

Persistence = Literal["brief", "first", "short", "moderate", "utmost"]
BUDGET_FOR_A_PROOF: dict[Persistence, int] = {
    "brief": 3_000,
    "first": 4_000,
    "short": 12_000,
    "moderate": 70_000,
    "utmost": 150_000,
}
BUDGET_FOR_A_GLANCE = 40_000


@lru_cache(maxsize=256)
def prove(claim: Claim, persistence: Persistence = "utmost") -> Proof | NoProof:
    """A proof that the claim holds at every size and value at which its sides are defined, if one is found.

    `brief` is for a claim that is believed false. A `first` attempt finds most of the proofs that are found,
    and a `short` one nearly all.
    """
    fact = claim.fact
    if fact in claim.context.assumptions:
        return Proof((fact,))
    if isinstance(fact, t.Relation) and fact.left == fact.right and fact.sign in ("=", "<=", ">="):
        return Proof(())
    work = BUDGET_FOR_A_PROOF[persistence]
    if persistence == "brief":
        return _attempt(claim, work)
    if (outlined := _in_outline(claim)) is not None:
        return outlined
    if (combined := _by_combining(claim, work)) is not None:
        if isinstance(combined, Proof):
            return combined
        work = min(work, BUDGET_FOR_A_PROOF["short"])
    retries = []
    for general in generalisations(claim):
        glimpse = _attempt(general, BUDGET_FOR_A_PROOF["brief"])
        if isinstance(glimpse, Proof):
            return glimpse
        retries += [(general, UNROLLED)] if glimpse.reason == "budget" else []
    result = _attempt(claim, work)
    if isinstance(result, Proof) or result.reason == "contradictory":
        return result
    if result.reason == "budget" and has_small_matrix(claim):
        retries.append((claim, 1))  # Small matrices may be easier when they are not written out.
    if persistence in ("first", "short"):
        return NoProof("budget") if retries or (combined and combined.reason == "budget") else result
    attempts = (_attempt(other, work * 2 // 5, unrolled) for other, unrolled in retries)
    return next((attempt for attempt in attempts if isinstance(attempt, Proof)), result)


def _in_outline(claim: Claim) -> Proof | None:
    if not is_order(claim.fact) or (plain := outline(prepare(claim.fact, claim.context))) is None:
        return None
    with suppress(GaveUp, RecursionError):
        if isinstance(found := _search(plain, Budget(BUDGET_FOR_A_PROOF["brief"]), UNROLLED), Proof):
            # A fact about all indices was taken at one that is in range, which the proof does not record.
            ranges = (fact for fact in claim.context.assumptions if isinstance(fact, t.Member))
            bound = {each.variable for fact in found.used for each in quantifiers(fact)}
            needed = (fact for fact in ranges if fact.element in bound)
            return Proof(tuple(dict.fromkeys((*found.used, *needed))), found.is_algebraic)
    return None


def _by_combining(claim: Claim, work: int) -> Proof | NoProof | None:
    """None for a claim that is not about iterates, the shape of a function or an extreme value."""
    prepared = prepare(claim.fact, claim.context)
    if not optimisation.is_of_the_subject(prepared.goal, prepared.assumptions):
        return None
    budget = Budget(work)
    try:
        used = optimisation.proved(prepared, budget)
    except RecursionError:
        used = None
    if used is None:
        return NoProof("budget" if budget.was_short else "undecided")
    return Proof(tuple(dict.fromkeys(used)), is_algebraic=False)


def _attempt(claim: Claim, work: int, unrolled: int = UNROLLED) -> Proof | NoProof:
    try:
        return _search(prepare(claim.fact, claim.context), Budget(work), unrolled)
    except (OutOfBudget, RecursionError):
        return NoProof("budget", "the work allowed for one claim ran out")
    except Unsupported as reason:
        return NoProof("unsupported", f"the prover does not handle {reason}")
    except GaveUp as reason:
        return NoProof("undecided", f"the prover met {reason}")


def _search(prepared: Prepared, budget: Budget, unrolled: int) -> Proof | NoProof:
    goal, assumptions = prepared
    problem = ProofProblem(list(assumptions), budget, partial(Analysis, goal=goal), unrolled)
    if problem.is_contradictory:
        return NoProof("contradictory", "nothing satisfies the assumptions")
    if not problem.proves(goal):
        return NoProof("budget" if budget.was_short else "undecided")
    if problem.is_contradictory:
        return NoProof("contradictory", "nothing satisfies the assumptions with both sides defined")
    return _proof(problem, assumptions)


def _proof(problem: ProofProblem, assumptions: Origins) -> Proof:
    used = (origin for fact, origin in assumptions.items() if fact in problem.knowledge.used)
    origins = tuple(dict.fromkeys(origin for origin in used if origin is not None))
    return Proof(origins, problem.knowledge.is_algebraic)


@lru_cache(maxsize=256)
def prove_defined(fact: t.Fact, claim: Claim) -> Proof | None:
    """A proof that the sides of `fact` have values at every point of the context where the claim's do."""
    try:
        goal, assumptions = prepare(claim.fact, claim.context)
        instance, more = prepare(fact, claim.context, goal.free.union(*(each.free for each in assumptions)))
        assumptions = assumptions | more
        problem = ProofProblem(list(assumptions), Budget(BUDGET_FOR_A_PROOF["moderate"]), Analysis)
        problem.show_defined(instance, goal)
    except (GaveUp, RecursionError):
        return None
    return _proof(problem, assumptions)


def contradictory(context: Context) -> bool:
    """True only if nothing satisfies the context. It looks no further than signs."""
    try:
        problem = ProofProblem(list(expanded(context)), Budget(BUDGET_FOR_A_GLANCE), Theory)
        problem.read_equations()
        return problem.is_contradictory
    except (GaveUp, RecursionError):
        return False


def simplify(term: t.Term, context: Context) -> t.Term:
    """A term that equals `term` wherever that is defined. If no normal form is found, `term` itself."""
    try:
        goal, assumptions = prepare(t.Relation("=", term, term), context)
        assert isinstance(goal, t.Relation)
        problem = ProofProblem(list(assumptions), Budget(BUDGET_FOR_A_GLANCE), Analysis)
        problem.scope().matrix(goal.left)  # To learn what it needs in order to be defined.
        scope = problem.scope()
        value, writer = scope.matrix(goal.left).map(readable), TermWriter(scope)
        result = writer.factored(value.cell) if value.is_scalar else writer.matrix(value)
    except (GaveUp, RecursionError):
        return term
    return result if result.scalar == term.scalar else term
