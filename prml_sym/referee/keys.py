"""An exercise's script as an answer key: which of its lines a write-up's step is, by tag, form and order.

A step gets the hypotheses of that line and no later result, since at the optimum many wrong expressions have
the right value. Where the write-up gives a symbol another meaning, the key is not used for it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import NamedTuple

from prml_sym.claims import AnswerKey, Context, Stage
from prml_sym.referee import forms
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node
from prml_sym.terms.substitution import definitions_used

_ALIKE = 0.6
_MOST_STAGES = 3


class Match(NamedTuple):
    stages: tuple[Stage, ...] = ()
    """The likeliest first."""
    tagged: bool = False


def is_supposed(stage: Stage) -> bool:
    return stage.role in ("assumption", "cited")


def context_at(stage: Stage) -> Context:
    """A restated assumption is compared with the script's own."""
    return stage.context.extended(stage.statement) if is_supposed(stage) else stage.context


class Marker:
    def __init__(self, key: AnswerKey | None) -> None:
        self.stages = key.stages if key else ()
        self.vocabulary = {symbol.key for symbol in key.symbols} if key else set()
        self.overridden: set[Key] = set()
        self._agreed: dict[t.Term, Fraction] = {}
        self._reached = -1

    def definition(self, key: Key) -> t.Definition | None:
        return (
            None
            if key in self.overridden
            else next((d for d in self.definitions() if d.head.key == key), None)
        )

    def definitions(self) -> tuple[t.Definition, ...]:
        """Of a symbol that is defined twice: the meaning it has at the line reached, or else its first."""
        passed = self.stages[: self._reached + 1]
        stated = (stage.statement for stage in (*reversed(self.stages), *passed))
        return Context().extended(*(s for s in stated if isinstance(s, t.Definition))).definitions

    def applies_to(self, keys: Collection[Key]) -> bool:
        if self.vocabulary.isdisjoint(keys):
            return False
        used = definitions_used([t.Add(tuple(map(_symbol, sorted(keys))))], self.definitions())
        return self.overridden.isdisjoint({*keys}.union(*(definition.free for definition in used)))

    def compare_values(self, facts: Iterable[Node]) -> None:
        """A quantity to which the write-up gives only other numbers than the script's is its own."""
        scripted = dict(
            filter(None, (_numeric_value(s.statement) for s in self.stages if s.role == "assumption"))
        )
        mentioned: dict[t.Term, set[Fraction]] = defaultdict(set)
        for quantity, number in filter(None, map(_numeric_value, facts)):
            mentioned[quantity].add(number)
        for quantity, numbers in mentioned.items():
            if quantity in scripted and scripted[quantity] in numbers:
                self._agreed[quantity] = scripted[quantity]
            elif quantity in scripted:
                self.overridden |= quantity.free

    def is_alternative(self, fact: Node) -> bool:
        """It gives a number to a quantity to which the write-up and the script both give another."""
        value = _numeric_value(fact)
        return value is not None and self._agreed.get(value[0], value[1]) != value[1]

    def match(self, left: t.Term, fact: Node, tags: Collection[str]) -> Match:
        """The lines that `fact`, in a chain that opens with `left`, may be."""
        scored = []
        for number, stage in enumerate(self.stages):
            sides = forms.sides(stage.statement)
            if sides is None or stage.role == "definition" or (is_supposed(stage) and stage.tag not in tags):
                continue
            likeness = _likeness(fact.free | left.free, stage.statement.free)
            same_left = not forms.is_zero(left) and any(_same_subject(left, side) for side in sides)
            tagged = stage.tag in tags and (same_left or likeness >= _ALIKE / 2)
            if tagged or same_left or likeness >= _ALIKE:
                scored.append(((not tagged, not same_left, number < self._reached, -likeness, number), stage))
        scored.sort(key=lambda pair: pair[0])
        best = [stage for rank, stage in scored if rank[:2] == scored[0][0][:2]]
        return Match(tuple(best[:_MOST_STAGES]), bool(scored) and not scored[0][0][0])

    def nearby(self) -> list[Context]:
        """For a step between the script's lines: the hypotheses of the next line that is derived."""
        ahead = [stage for stage in self.stages[self._reached + 1 :] if stage.role == "derived"]
        return [
            stage.context for stage in (*self.stages[max(self._reached, 0) : self._reached + 1], *ahead[:1])
        ]

    def has_tag(self, tags: Collection[str]) -> bool:
        return any(stage.tag in tags for stage in self.stages)

    def reach(self, stage: Stage) -> None:
        self._reached = next(number for number, other in enumerate(self.stages) if other is stage)


def _numeric_value(fact: Node) -> tuple[t.Term, Fraction] | None:
    match fact:
        case t.Relation("=", t.Symbol() | t.Entry() as quantity, t.Number(value)):
            return quantity, value
        case t.Relation("=", t.Symbol() | t.Entry() as quantity, t.Neg(t.Number(value))):
            return quantity, -value
    return None


def _symbol(key: Key) -> t.Symbol:
    return t.Symbol(key.name, t.SCALAR, (t.ONE,) * key.indices, (t.ONE,) * key.arguments)


def _same_subject(first: t.Term, second: t.Term) -> bool:
    if isinstance(first, t.Symbol) and isinstance(second, t.Symbol) and first.arguments:
        return first.key == second.key
    return first == second


def _likeness(first: frozenset[Key], second: frozenset[Key]) -> float:
    return len(first & second) / len(first | second) if first or second else 0.0
