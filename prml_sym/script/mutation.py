"""Spoil each printed result by one token and judge it again, to show that the checks can fail."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Literal

from prml_sym.claims import Judge, Verdict
from prml_sym.kernel.judge import judge as plain_judge
from prml_sym.latex.printing import to_latex
from prml_sym.results import Mutant
from prml_sym.script.exercise import Exercise
from prml_sym.script.lines import Line
from prml_sym.terms import nodes as t
from prml_sym.terms.asymptotics import Asymptotic
from prml_sym.terms.laws import Follows
from prml_sym.terms.node import Node
from prml_sym.terms.nodes import Fact, Term
from prml_sym.terms.probability import OverStates

Edit = Callable[[Term], Iterator[Term]]


def mutate(exercise: Exercise, seed: int, judge: Judge | None = None) -> tuple[Mutant, ...]:
    """For each claim, a changed sign, a changed factor and a changed index, where it has such a token."""
    judge = judge or partial(plain_judge, seed=seed)
    mutants = []
    for line in exercise.lines:
        chance = random.Random(f"{seed} {exercise.id} {line.name}")
        for edit in (
            (_sign, _factor, _index) if line.claim and not line.theorem and not line.unreadable else ()
        ):
            if candidates := list(_spoilt(line, edit)):
                mutant = replace(line, statement=chance.choice(candidates))
                assert mutant.claim is not None
                mutants.append(
                    Mutant(line.place, to_latex(mutant.statement), _fate(judge(mutant.claim, "audit")))
                )
    return tuple(mutants)


def _fate(verdict: Verdict) -> Literal["killed", "still_true", "not_refuted", "survived"]:
    if verdict.reason == "conflict":
        return "survived"
    if verdict.outcome in ("tested", "unknown"):
        return "not_refuted"  # The points may have been too special, or too few, to show that it is false.
    return "still_true" if verdict.outcome == "proved" else "killed"


def _spoilt(line: Line, edit: Edit) -> Iterator[Fact]:
    fact = line.statement
    if isinstance(fact, t.Definite):
        yield from (replace(fact, matrix=term) for term in _edited(fact.matrix, edit))
    elif isinstance(fact, Follows):
        changed = (each for each in _edited(fact.density, edit) if isinstance(each, t.Density))
        yield from (replace(fact, density=each) for each in changed if each.value == fact.density.value)
    elif isinstance(fact, t.Relation | t.UpTo | Asymptotic):
        # A printed 0 has no token to spoil, so the other side is taken.
        if fact.right == t.ZERO or isinstance(fact.right, t.Zero):
            yield from (replace(fact, left=term) for term in _edited(fact.left, edit))
        else:
            yield from (replace(fact, right=term) for term in _edited(fact.right, edit))


def _edited(term: Term, edit: Edit) -> Iterator[Term]:
    """`term` with `edit` applied at one place, for each place."""
    yield from edit(term)
    if isinstance(term, t.Symbol | t.Identity | t.Zero | t.Entry | t.Delta):
        return
    for position, child in enumerate(term.children):
        is_variable = isinstance(term, t.Binder | t.Derivative | OverStates) and position > 0
        if isinstance(child, Term) and not is_variable:
            yield from (_with_child(term, position, changed) for changed in _edited(child, edit))


def _with_child(term: Term, position: int, child: Term) -> Term:
    children: list[Node] = list(term.children)
    children[position] = child
    return term.map(lambda _: children.pop(0))


def _sign(term: Term) -> Iterator[Term]:
    if isinstance(term, t.Neg):
        yield term.operand
    elif isinstance(term, t.Add):
        yield from (
            _with_child(term, n, -part) for n, part in enumerate(term.terms) if not isinstance(part, t.Neg)
        )


def _factor(term: Term) -> Iterator[Term]:
    if isinstance(term, t.Number):
        yield t.Number(term.value + 1)
    elif isinstance(term, t.Symbol | t.Entry | t.Identity):
        yield 2 * term


def _index(term: Term) -> Iterator[Term]:
    match term:
        case t.Symbol(indices=(first, second)) if first != second:
            yield replace(term, indices=(second, first))
        case t.Symbol(indices=(first, *others)):
            yield replace(term, indices=(_another(first), *others))
        case t.Entry(matrix, row) if matrix.shape[0] != t.ONE:
            yield replace(term, row=_another(row))
        case t.Sum(domain=t.Range(lower, upper)) | t.Product(domain=t.Range(lower, upper)):
            yield replace(term, domain=t.Range(lower + 1, upper))


def _another(index: Term) -> Term:
    return t.as_term(2) if index == t.ONE else t.ONE
