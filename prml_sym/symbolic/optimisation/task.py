"""A goal with the inequalities that may serve it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from prml_sym.symbolic.context.preparation import Origins
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node

NodeT = TypeVar("NodeT", bound=Node)

_ARITHMETIC = (
    *(t.Add, t.Neg, t.Mul, t.Div, t.Power, t.Call, t.Transpose, t.Trace, t.Norm),
    *(t.Entry, t.Symbol, t.Relation),
)


class Offer(NamedTuple):
    """An inequality that is true wherever it is defined."""

    fact: t.Relation
    sources: tuple[t.Fact, ...] = ()
    """The assumptions that it follows from."""


@dataclass
class Task:
    goal: t.Relation
    assumptions: Origins
    offers: list[Offer] = field(default_factory=list)
    used: list[t.Fact] = field(default_factory=list)
    """The assumptions by which the goal was rewritten."""
    given: t.Fact | None = None
    """If the goal is not the claim's own: what is known to be defined. The goal must then be shown to be."""

    def fresh(self, shape: t.Shape = t.SCALAR) -> t.Symbol:
        taken = (key for fact in (self.goal, *self.assumptions) for key in fact.free if key.name[0] == "%")
        return t.Symbol(f"%{1 + max((int(key.name[1:]) for key in taken), default=0)}", shape)

    def rewrite(self, change: Callable[[t.Relation], t.Relation]) -> None:
        self.goal = change(self.goal)
        self.offers = [offer._replace(fact=change(offer.fact)) for offer in self.offers]


def evaluated_parts(tree: Node) -> Iterator[Node]:
    """The parts that are sure to be evaluated, and in which no variable is bound or varied."""
    yield tree
    if isinstance(tree, _ARITHMETIC):
        for child in tree.children:
            yield from evaluated_parts(child)


def with_part(tree: NodeT, old: t.Term, new: t.Term) -> NodeT:
    """`new` for `old` among the evaluated parts."""
    if tree == old:
        return new  # type: ignore[return-value]
    is_evaluated = isinstance(tree, _ARITHMETIC)
    return tree.map(lambda child: with_part(child, old, new)) if is_evaluated else tree
