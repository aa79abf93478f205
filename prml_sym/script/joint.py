"""A script's joint distribution: its variables, its model, and the probabilities and sums that it gives."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from prml_sym.latex.joint.names import Usage
from prml_sym.latex.joint.terms import TermReader
from prml_sym.latex.printing import to_latex
from prml_sym.latex.syntax.names import canonical_name
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.tex.tokens import tokenize
from prml_sym.script.exercise import Exercise
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr
from prml_sym.terms.iterates import shifted
from prml_sym.terms.nodes import Operand, Term, as_term
from prml_sym.terms.substitution import substitute

State: TypeAlias = t.Symbol | pr.Run
Event: TypeAlias = State | t.Relation
"""A variable at the state that has its name, or `Eq(variable, value)`."""


@dataclass(frozen=True)
class Members:
    """A sequence of variables: `x[n]` is one, and `x[1:n]` is a run that includes both its ends."""

    name: str

    def __getitem__(self, index: Operand | slice) -> State:
        if not isinstance(index, slice):
            return t.Symbol(self.name, indices=(as_term(index),))
        if index.start is None or index.stop is None or index.step is not None:
            raise TypeError(f"a run needs its first and last index, and no step, as in {self.name}[1:N]")
        return pr.Run(self.name, as_term(index.start), as_term(index.stop))

    __iter__ = None


class Joint:
    """`p = Joint(ex)`, and then `p(a, b, given=c)`. With no model, it is any positive distribution."""

    def __init__(self, exercise: Exercise, letter: str = "p") -> None:
        self._exercise, self._law = exercise, letter
        self._usage = Usage(is_plain=False)

    def variables(self, names: str, *, states: set[int] | None = None, continuous: bool = False) -> Any:
        """With any states unless `states` lists them. `continuous` only says how their sums are printed."""
        if continuous and states is not None:
            raise ValueError("a continuous variable has no list of states")
        found = tuple(t.Symbol(self._declare(name, states)) for name in names.split())
        self._exercise.continuous.update(each.name for each in found if continuous)
        return found[0] if len(found) == 1 else found

    def sequences(self, names: str, *, states: set[int] | None = None) -> Any:
        found = tuple(Members(self._declare(name, states)) for name in names.split())
        self._usage.families.update(each.name for each in found)
        self._usage.sequences.update(each.name for each in found)
        return found[0] if len(found) == 1 else found

    def _declare(self, typed: str, states: set[int] | None) -> str:
        name = canonical_name(typed)
        if name in self._usage.variables or any(key.name == name for key in self._exercise.heads):
            raise ValueError(f"{name} is already declared")
        self._usage.variables.add(name)
        if states is not None:
            listed = t.Member(pr.Variable(name), t.Finite(tuple(map(as_term, sorted(states)))))
            self._exercise.assume(listed, why=f"The states of ${name}$.")
        return name

    def __call__(self, *events: Event, given: Event | Sequence[Event] = ()) -> pr.Prob:
        return pr.Prob(tuple(map(self._event, events)), tuple(map(self._event, _listed(given))), self._law)

    def sum(self, body: Operand, *over: State) -> Term:
        """Over all the states of these variables. For continuous ones it is the integral."""
        return self._over(body, over, "sum")

    def max(self, body: Operand, *over: State) -> Term:
        return self._over(body, over, "max")

    def read(self, latex: str) -> Term:
        r"""A term as a write-up would type it, such as \sum_{z_{n-1}} p(x_{1:n-1}, z_{n-1})."""
        lines = (line.statement for line in self._exercise.lines)
        self._usage.definitions = {each.head.name: each for each in lines if isinstance(each, t.Definition)}
        term = TermReader(self._usage).term(parse(tokenize(latex)))
        known = self._usage.variables | {key.name for key in self._exercise.heads}
        if strange := sorted(
            ({key.name for key in term.free} | {v.name for v in pr.variables_in(term)}) - known
        ):
            raise ValueError(f"{strange[0]} has not been declared, in {latex}")
        return term

    # The model

    def directed(self, product: Term, *, tag: str | None = None, why: str = "") -> None:
        """The joint distribution is this product of conditionals, one for each variable or member."""
        factors = list(pr.factors_of(product))
        if not all(isinstance(each.term, pr.Prob) and len(each.loops) <= 1 for each in factors):
            raise TypeError("a directed model is a product of probabilities, each under one Product at most")
        children = [child for each in factors for child in _children(each)]
        model = pr.Factorises(pr.density(_joined(children), law=self._law), product)
        self._exercise.assume(model, tag=tag, why=why)

    def undirected(self, product: Term, *over: State, tag: str | None = None, why: str = "") -> None:
        """The joint distribution of `over` is proportional to this product of positive potentials."""
        if not over or pr.variables_in(product):
            raise TypeError(
                "an undirected model is a product of potentials, and then the variables that it is of"
            )
        self._exercise.assume(pr.Factorises(self(*over), product), tag=tag, why=why)

    def independent(
        self,
        left: State | Sequence[State],
        right: State | Sequence[State],
        *,
        given: State | Sequence[State] = (),
    ) -> pr.Independent:
        """A fact, to show or to assume."""
        a, b, c = (tuple(map(self._variable, _listed(group))) for group in (left, right, given))
        return pr.Independent(a, b, c, self._law)

    def dependent(
        self,
        left: State | Sequence[State],
        right: State | Sequence[State],
        *,
        given: State | Sequence[State] = (),
    ) -> pr.Independent:
        """The independence does not follow from the model. One table in which it fails shows that."""
        fact = self.independent(left, right, given=given)
        return pr.Independent(fact.left, fact.right, fact.given, self._law, holds=False)

    def _variable(self, state: object) -> pr.Variable:
        if not isinstance(state, t.Symbol | pr.Run) or state.name not in self._usage.variables:
            shown = to_latex(state) if isinstance(state, Term) else repr(state)
            raise TypeError(f"{shown} is not a variable, a member x[n] or a run x[1:n] of this distribution")
        return pr.Variable(
            state.name, (state.first, state.last) if isinstance(state, pr.Run) else state.indices
        )

    def _event(self, event: Event) -> pr.Takes:
        if isinstance(event, t.Relation) and event.sign == "=" and not isinstance(event.left, pr.Run):
            return pr.Takes(self._variable(event.left), event.right)
        variable = self._variable(event)
        return pr.Takes(variable, variable.state)

    def _over(self, body: Operand, states: Sequence[State], operation: Literal["sum", "max"]) -> Term:
        term = as_term(body)
        for state in reversed(states):
            term = pr.OverStates(term, state, self._variable(state), operation)
        return term


def _listed(group: Any) -> Sequence[Any]:
    return group if isinstance(group, list | tuple) else [group]


def _joined(variables: Sequence[pr.Variable]) -> list[pr.Variable]:
    """A run takes in the members that were listed just before its start."""
    found: dict[str, list[pr.Variable]] = {}
    for variable in variables:
        own = found.setdefault(variable.name, [])
        while own and own[-1].span and len(variable.span) == 2:
            if shifted(own[-1].span[-1], 1) != shifted(variable.span[0], 0):
                break
            variable = pr.Variable(variable.name, (own.pop().span[0], variable.span[1]))
        own.append(variable)
    return [variable for own in found.values() for variable in own]


def _children(factor: pr.Factor) -> list[pr.Variable]:
    """The variables before its bar, over the whole of its product."""
    assert isinstance(factor.term, pr.Prob)
    own = list(pr.variables_of(factor.term.events))
    for index, span in factor.loops:
        if not all(len(each.span) == 1 and index.key in each.free for each in own):
            raise TypeError(f"each factor under a Product must be of members that {to_latex(index)} picks")
        own = [
            pr.Variable(
                each.name, tuple(substitute(each.span[0], {index: end}) for end in (span.lower, span.upper))
            )
            for each in own
        ]
    return own
