"""The prover's entry points."""

from __future__ import annotations

from prml_sym.claims import Claim, Context, NoProof, Proof
from prml_sym.symbolic.budget import Budget, GaveUp, OutOfBudget, Unsupported
from prml_sym.symbolic.hooks import Hooks
from prml_sym.symbolic.preparation import Prepared, expanded, prepare
from prml_sym.symbolic.problem import Problem
from prml_sym.symbolic.raising import Raising
from prml_sym.symbolic.vanishing import readable
from prml_sym.terms import nodes as t

WORK_FOR_A_PROOF = 400_000
WORK_FOR_A_GLANCE = 40_000


def prove(claim: Claim) -> Proof | NoProof:
    """A proof that the claim holds at every size and value at which its sides are defined, if one is found."""
    try:
        if claim.fact in claim.context.assumptions:
            return Proof((claim.fact,))
        return _attempt(prepare(claim.fact, claim.context), Budget(WORK_FOR_A_PROOF))
    except (OutOfBudget, RecursionError):
        return NoProof("budget", "the work allowed for one claim ran out")
    except Unsupported as reason:
        return NoProof("unsupported", f"the prover does not handle {reason}")
    except GaveUp as reason:
        return NoProof("undecided", f"the prover met {reason}")


def _attempt(prepared: Prepared, budget: Budget) -> Proof | NoProof:
    goal, assumptions = prepared
    if isinstance(goal, t.Relation) and goal.left == goal.right and goal.sign in ("=", "<=", ">="):
        return Proof(())
    problem = Problem(list(assumptions), budget, Hooks)
    if problem.is_contradictory:
        return NoProof("contradictory", "nothing satisfies the assumptions")
    if not problem.settles(goal):
        return NoProof("undecided" if budget.left else "budget")
    if problem.is_contradictory:
        return NoProof("contradictory", "nothing satisfies the assumptions with both sides defined")
    origins = {assumptions[fact] for fact in problem.knowledge.used}
    return Proof(
        tuple(
            origin
            for origin in dict.fromkeys(assumptions.values())
            if origin is not None and origin in origins
        )
    )


def contradictory(context: Context) -> bool:
    """True only if nothing satisfies the context. It looks no further than signs."""
    try:
        return Problem(list(expanded(context)), Budget(WORK_FOR_A_GLANCE), Hooks).is_contradictory
    except (GaveUp, RecursionError):
        return False


def simplify(term: t.Term, context: Context) -> t.Term:
    """A term that equals `term` wherever that is defined. If no normal form is found, `term` itself."""
    try:
        goal, assumptions = prepare(t.Relation("=", term, term), context)
        assert isinstance(goal, t.Relation)
        problem = Problem(list(assumptions), Budget(WORK_FOR_A_GLANCE), Hooks)
        problem.scope().matrix(goal.left)  # To learn what it needs in order to be defined.
        scope = problem.scope()
        value, raising = scope.matrix(goal.left).map(readable), Raising(scope)
        result = raising.factored(value.cell) if value.is_scalar else raising.matrix(value)
    except (GaveUp, RecursionError):
        return term
    return result if result.scalar == term.scalar else term
