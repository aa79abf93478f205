"""An exercise's script as an answer key: which of its lines a write-up's step is, by tag, form and order.

A step gets the hypotheses of that line and no later result, since at the optimum many wrong expressions have
the right value. Where the write-up gives a symbol another meaning, nothing that rests on it is used.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from prml_sym.check.keys.translation import Translation
from prml_sym.claims import Context, Premise, Stage
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node

_ALIKE = 0.6
_MOST_STAGES = 3


class Match(NamedTuple):
    stages: tuple[Stage, ...] = ()
    """The likeliest first."""
    tagged: bool = False
    same_left: bool = False


def is_supposed(stage: Stage) -> bool:
    return stage.role in ("assumption", "cited")


class Matcher:
    def __init__(self, translation: Translation | None) -> None:
        self.stages = translation.key.stages if translation else ()
        self.bridges = translation.bridges if translation else ()
        symbols = (*translation.key.symbols, *(d.head for d in self.bridges)) if translation else ()
        self.vocabulary = {symbol.key for symbol in symbols}
        self.overridden: set[Key] = set()
        self._unbound: set[Key] = set()
        """What the script brings in with a definition that the write-up has replaced, as a multiplier."""
        self._agreed: dict[t.Term, Fraction] = {}
        self._reached = -1
        self._backgrounds: dict[tuple[int, int], Context] = {}

    def definition(self, key: Key) -> t.Definition | None:
        return next((d for d in self.background().definitions if d.head.key == key), None)

    def override(self, key: Key) -> None:
        """The write-up has given the symbol a meaning of its own."""
        if self.definition(key):
            self.overridden |= self._same(key)
            self._unbound |= self._brought_in_with(self._same(key))

    def _brought_in_with(self, keys: set[Key]) -> set[Key]:
        earlier: set[Key] = set()
        for statement in (stage.statement for stage in self.stages):
            if isinstance(statement, t.Definition) and statement.head.key in keys:
                return set(statement.free - q.counters(statement)) - earlier
            if isinstance(statement, t.Definition):
                earlier |= statement.free | {statement.head.key}
        return set()

    @cached_property
    def multipliers(self) -> frozenset[Key]:
        """Their sign in a Lagrangian is each author's choice, so the script's value blames nobody."""
        found = set()
        for body in (s.statement.body for s in self.stages if isinstance(s.statement, t.Definition)):
            terms = body.terms if isinstance(body, t.Add) else ()
            for term in terms:
                match term.operand if isinstance(term, t.Neg) else term:
                    case t.Mul(t.Symbol() as factor, t.Add()) if factor.scalar:
                        found |= {factor.key}.difference(*(other.free for other in terms if other != term))
        return frozenset(found)

    @cached_property
    def variables(self) -> tuple[t.Symbol, ...]:
        """What the script's constants are free of, if that is the same throughout."""
        found = {s.statement.variables for s in self.stages if isinstance(s.statement, t.UpTo)}
        return found.pop() if len(found) == 1 else ()

    def _is_unbound(self, fact: Node) -> bool:
        """An equation that the script may have got from its own version of that definition."""
        return q.picks_a_point(fact) and not self._unbound.isdisjoint(fact.free)

    def _same(self, key: Key) -> set[Key]:
        bridged = (bridge.body for bridge in self.bridges if bridge.head.key == key)
        return {key, *(body.key for body in bridged if isinstance(body, t.Symbol))}

    def is_the_books(self, key: Key) -> bool:
        """The script defines the symbol under an equation number, so it is no name of the script's own."""
        keys = self._same(key)
        return any(
            stage.tag and isinstance(stage.statement, t.Definition) and stage.statement.head.key in keys
            for stage in self.stages
        )

    def background(self) -> Context:
        """The script's definitions, and the properties that its symbols have throughout.

        A symbol that is defined twice has the meaning of the line reached, or else its first.
        """
        state = (self._reached, len(self.overridden))
        if state not in self._backgrounds:
            passed = self.stages[: self._reached + 1]
            stated = (stage.statement for stage in (*reversed(self.stages), *passed))
            definitions = (*(s for s in stated if isinstance(s, t.Definition)), *self.bridges)
            self._backgrounds[state] = self._usable(Context().extended(*definitions, *self._properties))
        return self._backgrounds[state]

    @cached_property
    def _properties(self) -> list[t.Fact]:
        """The hypotheses, other than equations, that every line about their symbols has."""
        derived = [stage for stage in self.stages if stage.role == "derived"]
        lines = [(_reach([s.statement], s.context), set(s.context.assumptions)) for s in derived]
        return [
            fact
            for fact in dict.fromkeys(fact for stage in derived for fact in stage.context.assumptions)
            if not q.picks_a_point(fact)
            if all(fact in assumed for keys, assumed in lines if keys & q.subjects(fact))
        ]

    def _usable(self, context: Context) -> Context:
        """Without what rests on a symbol that the write-up has made its own."""
        if not self.overridden:
            return context
        definitions = tuple(d for d in context.definitions if self._is_shared([d.head], context))
        shared = (f for f in context.assumptions if self._is_shared([f], context) and not self._is_unbound(f))
        return Context(definitions, tuple(shared))

    def _is_shared(self, trees: Iterable[Node], context: Context) -> bool:
        return self.overridden.isdisjoint(_reach(trees, context))

    def context_at(self, stage: Stage) -> Context:
        """Never with the line's own result. A restated hypothesis is compared with the script's."""
        context = stage.context.extended(stage.statement) if is_supposed(stage) else stage.context
        return self._usable(context.extended(*self.bridges))

    def context_before(self, stage: Stage) -> Context:
        """Without the equation that was imposed just for this line."""
        before = self.stages[max(self._number(stage) - 1, 0)]
        return self.context_at(replace(before, role="derived") if is_supposed(before) else stage)

    def applies_to(self, keys: Collection[Key]) -> bool:
        return not self.vocabulary.isdisjoint(keys)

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
                self.overridden |= q.subjects(quantity)

    def is_alternative(self, fact: Node) -> bool:
        """It gives a number to a quantity to which the write-up and the script both give another."""
        value = _numeric_value(fact)
        return value is not None and self._agreed.get(value[0], value[1]) != value[1]

    def match(self, left: t.Term, fact: Node, tags: Collection[str]) -> Match:
        """The lines that `fact`, in a chain that opens with `left`, may be."""
        scored = []
        for number, stage in enumerate(self.stages):
            sides = q.sides(stage.statement)
            if sides is None or stage.role == "definition" or (is_supposed(stage) and stage.tag not in tags):
                continue
            likeness = _likeness(fact.free | left.free, stage.statement.free)
            same_left = not q.is_zero(left) and any(_same_subject(left, side) for side in sides)
            tagged = stage.tag in tags and (same_left or likeness >= _ALIKE / 2)
            if (tagged or same_left or likeness >= _ALIKE) and self._is_intact(stage):
                scored.append(((not tagged, not same_left, number < self._reached, -likeness, number), stage))
        if not scored:
            return Match()
        scored.sort(key=lambda pair: pair[0])
        first = scored[0][0]
        best = [stage for rank, stage in scored if rank[:2] == first[:2]]
        return Match(tuple(best[:_MOST_STAGES]), not first[0], not first[1])

    def _is_intact(self, stage: Stage) -> bool:
        equations = list(filter(q.is_equation, stage.context.assumptions))
        if any(map(self._is_unbound, equations)):
            return False
        return not self.overridden or self._is_shared((stage.statement, *equations), stage.context)

    def nearby(self) -> list[Context]:
        """For a step between the script's lines: the hypotheses of the last, and of the next derived one."""
        ahead = [stage for stage in self.stages[self._reached + 1 :] if stage.role == "derived"]
        around = (*self.stages[max(self._reached, 0) : self._reached + 1], *ahead[:1])
        return [self.context_at(stage) for stage in around if self._is_intact(stage)]

    def has_tag(self, tags: Collection[str]) -> bool:
        return any(stage.tag in tags for stage in self.stages)

    def reach(self, stage: Stage) -> None:
        self._reached = self._number(stage)

    def _number(self, stage: Stage) -> int:
        return next(number for number, other in enumerate(self.stages) if other is stage)


def relevant(context: Context, trees: Iterable[Node], own: Iterable[Premise]) -> Context:
    """Without the hypotheses that no chain of shared symbols links to the trees."""
    whole = context.extended(*own)
    keys = _reach(trees, whole)
    pending = {f: q.subjects(f) | q.unknowns(f, whole.definitions) for f in context.assumptions}
    while linked := [fact for fact, about in pending.items() if keys & about]:
        keys |= _reach(linked, whole)
        pending = {fact: about for fact, about in pending.items() if fact not in linked}
    return replace(context, assumptions=tuple(fact for fact in context.assumptions if fact not in pending))


def _reach(trees: Iterable[Node], context: Context) -> frozenset[Key]:
    return q.reached(trees, context.definitions)


def _numeric_value(fact: Node) -> tuple[t.Term, Fraction] | None:
    match fact:
        case t.Relation("=", t.Symbol() | t.Entry() as quantity, t.Number(value)):
            return quantity, value
        case t.Relation("=", t.Symbol() | t.Entry() as quantity, t.Neg(t.Number(value))):
            return quantity, -value
    return None


def _same_subject(first: t.Term, second: t.Term) -> bool:
    if isinstance(first, t.Symbol) and isinstance(second, t.Symbol) and first.arguments:
        return first.key == second.key
    return first == second


def _likeness(first: frozenset[Key], second: frozenset[Key]) -> float:
    return len(first & second) / len(first | second) if first or second else 0.0
