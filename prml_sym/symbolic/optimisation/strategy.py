"""The order in which the parts are used on a claim."""

from __future__ import annotations

from collections.abc import Iterable

from prml_sym.symbolic.analysis import Analysis
from prml_sym.symbolic.context.preparation import Prepared
from prml_sym.symbolic.form.budget import Budget
from prml_sym.symbolic.optimisation import extremes, points, sequences
from prml_sym.symbolic.optimisation.combining import combined, is_background
from prml_sym.symbolic.optimisation.task import Task
from prml_sym.symbolic.problem import ProofProblem
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.iterates import is_order, recurring
from prml_sym.terms.optimisation import EXTREMA, REGULARITIES, Eigenvalue, PNorm, SingularValue

_OWN = (*EXTREMA, Eigenvalue, PNorm, SingularValue)


def is_of_the_subject(goal: t.Fact, assumptions: Iterable[t.Fact]) -> bool:
    if not isinstance(goal, t.Relation) or goal.sign == "!=":
        return False
    general = [fact for fact in assumptions if not is_background(fact) and fact.free & goal.free]
    is_unrolled = goal.left.scalar and q.contains(goal, t.Sum) and any(map(recurring, general))
    has_property = any(
        q.contains(fact, *REGULARITIES) or is_order(fact) or recurring(fact) for fact in general
    )
    return q.contains(goal, *_OWN) or is_unrolled or (is_order(goal) and has_property)


def proved(prepared: Prepared, budget: Budget) -> list[t.Fact] | None:
    """The context's assumptions that a proof uses; None if none is found."""
    goal, assumptions = prepared
    assert isinstance(goal, t.Relation)

    def start() -> Task:
        return Task(goal, dict(assumptions))

    plans: list[tuple[Task, ...]] = [(start(),)]
    plans += () if q.contains(goal, *_OWN) else sequences.inductions(start())
    if (compared := extremes.as_good(start())) is not None:
        plans.insert(int(not all(isinstance(side, EXTREMA) for side in (goal.left, goal.right))), (compared,))
    for number, tasks in enumerate(plans):
        with budget.attempt(budget.left // min(len(plans) - number, 2)):
            used: list[t.Fact] = []
            for task in tasks:
                if (more := _finished(task, budget)) is None:
                    break
                used += [origin for fact in more if (origin := task.assumptions.get(fact)) is not None]
            else:
                return used
    return None


def _finished(task: Task, budget: Budget) -> list[t.Fact] | None:
    def is_symmetric(matrix: t.Term) -> bool:
        problem = ProofProblem(list(filter(is_background, task.assumptions)), budget, Analysis)
        is_shown = problem.proves(t.Relation("=", matrix, matrix.T))
        task.used += problem.knowledge.used
        return is_shown

    extremes.name_extremes(task, is_symmetric)
    if task.goal.left.scalar:
        sequences.offer_members(task)
        points.offer_instances(task)
        points.flatten_at_optima(task)
        extremes.offer_cauchy_schwarz(task)
    sequences.follow_updates(task)
    return combined(task, budget)
