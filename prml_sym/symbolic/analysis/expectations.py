"""Expectations over the variables that the assumptions call random.

Inside an expectation a random symbol gets an outcome as one more index, so nothing that is known or supposed
of its value outside reaches in. Variables with a density are averaged out, children before parents. What is
left is linear in atoms, which split over independent groups and over independent members.

To condition on y, every other symbol of its group is taken to be a function of y and of an outcome that is
independent of y, as any joint distribution allows. A mean given y is then over that outcome alone, and the
tower rule is an exchange of integrals. Sets that are given one inside another share these layers of outcomes.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from prml_sym.symbolic.analysis import laws
from prml_sym.symbolic.analysis.dummies import CHANCE, Conditions, Dummy, inside, locally
from prml_sym.symbolic.analysis.integrals import integral
from prml_sym.symbolic.analysis.members import Member, RandomFamily
from prml_sym.symbolic.atoms.guards import guard
from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.atoms.rewriting import undone
from prml_sym.symbolic.atoms.symbols import Use, skew
from prml_sym.symbolic.context.lowering import Lowering, Meaning
from prml_sym.symbolic.form.budget import Unsupported
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import ZERO, Poly
from prml_sym.symbolic.problem import ProofProblem
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, distinct_parts
from prml_sym.terms.substitution import free_symbols

Quantifiers = tuple[tuple[t.Symbol, t.Domain], ...]


def unquantified(fact: t.Fact) -> tuple[Quantifiers, t.Fact]:
    if not isinstance(fact, t.ForAll):
        return (), fact
    inner, body = unquantified(fact.body)
    return ((fact.variable, fact.domain), *inner), body


def by_chance(key: Key) -> Key:
    return Key(f"{key.name}@", key.indices + 1, key.arguments)


class Held(NamedTuple):
    """A random symbol, or one member of a family, that is given a value."""

    key: Key
    indices: tuple[Poly, ...]
    value: Matrix


@dataclass(frozen=True)
class AtOutcome:
    """The meaning of a random symbol inside an expectation."""

    arbitrary: Meaning
    outcome: tuple[Poly, ...]
    earlier: tuple[Matrix, ...] = ()
    """The values of the symbols in the layers before its own."""
    held: tuple[Held, ...] = ()
    """Its members that are given."""

    def __call__(self, indices: Sequence[Poly], arguments: Sequence[Matrix]) -> Matrix:
        value = next((one.value for one in self.held if one.indices == tuple(indices)), None)
        if value is not None:
            return value
        return self.arbitrary((*indices, *self.outcome), (*arguments, *self.earlier))


@dataclass(frozen=True)
class Law:
    source: t.Fact
    quantifiers: Quantifiers
    density: t.Density
    head: t.Symbol

    @property
    def is_plain(self) -> bool:
        """Whether each quantifier is one of the head's indices, and is in no other."""
        uses = ([index for index in self.head.indices if v.key in index.free] for v, _ in self.quantifiers)
        return not self.head.arguments and all(
            u == [v] for u, (v, _) in zip(uses, self.quantifiers, strict=True)
        )

    def may_read(self, other: Law) -> bool:
        def differs(symbol: t.Symbol) -> bool:
            pairs = zip(symbol.indices, other.head.indices, strict=True)
            return any(isinstance(a, t.Number) and isinstance(b, t.Number) and a != b for a, b in pairs)

        read = (symbol for parameter in self.density.parameters for symbol in free_symbols(parameter))
        return any(symbol.key == other.head.key and not differs(symbol) for symbol in read)

    def scope_of(self, member: Member, outer: Lowering) -> Lowering | None:
        """The scope of this member's parameters; None if the law is known not to be about it."""
        ring, scope, covers = outer.ring, outer, outer.ring.one
        for variable, domain in self.quantifiers:
            value = member[self.head.indices.index(variable)]
            covers *= _covers(scope, value, domain)
            scope = scope.binding(variable, Matrix.scalar(value))
        for index, value in zip(self.head.indices, member, strict=True):
            covers *= guard(scope.scalar(index) - value, ZERO)
        if covers.constant is None or not all(map(ring.knowledge.is_integer, member)):
            raise Unsupported("a member of a family that may have no distribution")
        return scope if covers else None

    def symmetry(self, scope: Lowering, outcome: Dummy) -> list[Known]:
        """That each member is symmetric at this outcome, if the law is one of symmetric matrices."""
        if self.head.scalar or self.density.record.kinds[0] != "m":
            return []
        ring, key, bound = scope.ring, by_chance(self.head.key), []
        for variable, domain in self.quantifiers:
            if not isinstance(domain, t.Range):
                return []
            bound.append(ring.variable(scope.end(domain.lower), scope.end(domain.upper)))
            scope = scope.binding(variable, Matrix.scalar(ring.index(bound[-1])))
        ring.symmetric.add(key)
        member = (*map(scope.scalar, self.head.indices), ring.index(outcome.variable))
        return [Known(skew(ring, key, member), ZERO, tuple(bound))]


def _covers(scope: Lowering, value: Poly, domain: t.Domain) -> Poly:
    if isinstance(domain, t.Finite):
        return guard(scope.ring.product(value - scope.scalar(element) for element in domain.elements), ZERO)
    return scope.ring.product(guard(*test) for test in scope.membership(value, domain))


class Randomness:
    """What the assumptions of one problem say is random."""

    def __init__(self, problem: ProofProblem, goal: t.Fact | None = None) -> None:
        self.problem, self.ring = problem, problem.ring
        parts = (
            part for fact in (goal, *problem.assumptions) if fact is not None for part in distinct_parts(fact)
        )
        self._given = [part.given for part in parts if isinstance(part, t.Average) and part.given]
        self.laws: list[Law] = []
        self.groups: list[tuple[t.Fact, t.Random]] = []
        self.unclear: set[Key] = set()
        """Symbols that are said to be random in a way that is not handled."""
        for fact in problem.assumptions:
            self._note(fact, *unquantified(fact))
        owners = [{symbol.key for symbol in group.symbols} for _, group in self.groups]
        owners.append({law.head.key for law in self.laws})
        self.unclear.update(
            key for n, keys in enumerate(owners) for other in owners[:n] for key in keys & other
        )
        self.keys = frozenset[Key]().union(*owners)

    def _note(self, fact: t.Fact, quantifiers: Quantifiers, body: t.Fact) -> None:
        if isinstance(body, t.Random):
            if not quantifiers and all(isinstance(symbol, t.Symbol) for symbol in body.symbols):
                self.groups.append((fact, body))
            else:
                self.unclear |= body.free
        elif isinstance(body, t.Distributed):
            head = body.density.value
            if isinstance(head, t.Symbol) and (law := Law(fact, quantifiers, body.density, head)).is_plain:
                self.laws.append(law)
            else:
                self.unclear |= head.free

    def at_outcomes(
        self, scope: Lowering, held: Sequence[Held] = ()
    ) -> tuple[Lowering, list[tuple[t.Random | None, Dummy]]]:
        """The scope inside an expectation, with the outcomes of each group and, last, one for the laws."""
        meanings: dict[Key, AtOutcome] = {}
        outcomes: list[tuple[t.Random | None, Dummy]] = []
        for _, group in self.groups:
            keys = {symbol.key for symbol in group.symbols}
            own, layers = self._in_layers(scope, group, [one for one in held if one.key in keys])
            meanings |= own
            outcomes += ((group, layer) for layer in layers)
        last = Dummy.over(self.ring, CHANCE)
        for head in (law.head for law in self.laws):
            arbitrary = scope.arbitrary(head, by_chance(head.key))
            fixed = tuple(one for one in held if one.key == head.key)
            meanings[head.key] = AtOutcome(arbitrary, (self.ring.index(last.variable),), (), fixed)
        return replace(scope, meanings={**scope.meanings, **meanings}), [*outcomes, (None, last)]

    def _nested_sets(self, group: t.Random) -> list[frozenset[Key]]:
        """From the empty set on, those of its plain symbols that are given together, each within the next."""
        plain = {symbol.key for symbol in group.symbols if symbol.key == Key(symbol.name)}
        sets = (
            frozenset(one.key for one, _ in given if isinstance(one, t.Symbol)) & plain
            for given in self._given
        )
        nested = [frozenset[Key]()]
        for keys in sorted(sets, key=len):
            nested += [keys] * (keys > nested[-1])
        return nested

    def _in_layers(
        self, scope: Lowering, group: t.Random, held: Sequence[Held]
    ) -> tuple[dict[Key, AtOutcome], list[Dummy]]:
        if held and group.independent_members:
            raise Unsupported("a mean that is given one of several independent members")
        known, nested = frozenset(one.key for one in held), self._nested_sets(group)
        every = frozenset(symbol.key for symbol in group.symbols)
        if known in nested:
            label, layers = "", [*nested[nested.index(known) + 1 :], every]
        else:  # Its functions are unrelated to those of any other mean.
            label, layers = "|" + ",".join(repr(one.key) for one in held), [every]
        marks = tuple(index for one in held for index in one.indices)
        values = {one.key: one.value for one in held}
        meanings: dict[Key, AtOutcome] = {}
        outcomes, done = [], frozenset[Key]() if label else known
        for layer in layers:
            outcomes.append(Dummy.over(self.ring, CHANCE))
            outcome = (*marks, self.ring.index(outcomes[-1].variable))
            earlier = (
                tuple(one.value for one in held) if label else tuple(values[key] for key in sorted(done))
            )
            for symbol in group.symbols:
                own = tuple(one for one in held if one.key == symbol.key)
                if symbol.key in layer and symbol.key not in meanings:
                    name, indices, count = symbol.key
                    key = Key(f"{name}@{label}", indices + len(outcome), count + len(earlier))
                    meanings[symbol.key] = AtOutcome(scope.arbitrary(symbol, key), outcome, earlier, own)
                    if layer is not every:
                        values[symbol.key] = meanings[symbol.key]((), ())
            done = layer
        return meanings, outcomes

    def _held(self, scope: Lowering, given: t.Given) -> list[Held]:
        found = []
        for variable, value in given:
            if not isinstance(variable, t.Symbol) or variable.arguments or variable.key not in self.keys:
                raise Unsupported("a mean that is given something other than a random symbol")
            found.append(Held(variable.key, tuple(map(scope.scalar, variable.indices)), scope.matrix(value)))
        whole = {one.key for one in found if not one.indices}
        for law in (law for law in self.laws if any(law.head.key == one.key for one in found)):
            if not law.source.free & self.keys <= whole:
                raise Unsupported("a mean that is given a variable but not its parents")
        return found

    def _ancestry(self, keys: frozenset[Key]) -> tuple[list[Law], set[Key]]:
        """The laws that these symbols depend on, children first, and every symbol that is read."""
        reached, count = set(keys), -1
        while count < len(reached):
            count = len(reached)
            reached.update(*(law.source.free for law in self.laws if law.head.key in reached))
        found = [law for law in self.laws if law.head.key in reached]
        children = {law: [other for other in found if other.may_read(law)] for law in found}
        try:
            return list(TopologicalSorter(children).static_order()), reached
        except CycleError:
            raise Unsupported("a distribution that depends on itself") from None

    def _rebound(self, scope: Lowering, keys: set[Key]) -> Iterator[Key]:
        outermost = self.problem.scope().meanings
        for key in keys & scope.meanings.keys():
            if scope.meanings[key] is not outermost.get(key) and not isinstance(
                scope.meanings[key], AtOutcome
            ):
                yield key

    def expectation(self, scope: Lowering, body: t.Term, given: t.Given = ()) -> Matrix:
        held = self._held(scope, given)
        found, reached = self._ancestry(body.free | {one.key for one in held})
        parameters = set[Key]().union(*(law.source.free for law in found))
        rebound = set(self._rebound(scope, (reached & self.keys) | parameters))
        varied = {key.name.rpartition("#")[0] for key in scope.varied}
        if reached & self.unclear or any(key in self.keys or key.name not in varied for key in rebound):
            raise Unsupported("an expectation whose distribution is not plain in this place")
        used = self.problem.knowledge.used
        used.update(law.source for law in found)
        used.update(fact for fact, group in self.groups if any(s.key in reached for s in group.symbols))
        inner, outcomes = self.at_outcomes(scope, held)
        *layers, (_, of_laws) = outcomes
        symmetries = [fact for law in found for fact in law.symmetry(scope.under(self.ring.zero), of_laws)]
        found = [law for law in found if all(law.head.key != one.key for one in held)]

        def mean(cell: Poly) -> Poly:
            names = self.ring.off_axes(cell)
            cell = cell.renamed(names)
            for law in found:
                cell = self._over_law(cell, law, inner, of_laws)
            if of_laws.is_in(cell):
                raise Unsupported("a member of a family that has no distribution")
            for group, outcome in reversed(layers):
                cell = cell if group is None else _over_group(cell, group, outcome)
            return cell.renamed(undone(names))

        with locally(self.ring, [outcome.variable for _, outcome in outcomes], symmetries):
            return inner.matrix(body).map(mean)

    def _over_law(self, poly: Poly, law: Law, scope: Lowering, outcome: Dummy) -> Poly:
        quiet = scope.under(self.ring.zero)
        homes: dict[Member, Lowering | None] = {}

        def member_of(use: Use) -> Member | None:
            member = use.indices[:-1]
            if member not in homes:
                homes[member] = law.scope_of(member, quiet)
            return None if homes[member] is None else member

        def alone(part: Poly, member: Member, written: Lowering | None = None) -> Poly:
            home = homes[member]
            assert home is not None
            dummy = laws.dummy_for(home, law.density)
            with inside(dummy):
                part = family.replaced(part, member, lambda use: dummy.entry(use.row, use.column))
            return laws.average(part, dummy, law.density, home, Conditions(self.problem, written))

        def one_by_one(part: Poly) -> Poly:
            members = family.members(part)
            for place, member in enumerate(members):
                is_fixed = all(index.variables <= part.variables for index in member)
                if not is_fixed or any(_may_coincide(member, other) for other in members[:place]):
                    raise Unsupported("the mean of such a function of several members of a family")
            for member in members:
                part = alone(part, member)
            return part

        family = RandomFamily(frozenset([by_chance(law.head.key)]), outcome.variable, member_of, alone)
        if law.quantifiers:
            return family.mean(poly, one_by_one)
        for member in family.members(poly):
            poly = alone(poly, member, scope if all(scope.conditions) and not scope.varied else None)
        return poly


def _may_coincide(first: Member, second: Member) -> bool:
    return not any(a.ring.knowledge.is_nonzero(a - b) for a, b in zip(first, second, strict=True))


def _over_group(poly: Poly, group: t.Random, outcome: Dummy) -> Poly:
    if not group.independent_members or not all(symbol.indices for symbol in group.symbols):
        return integral(poly, outcome)

    def alone(part: Poly, member: Member) -> Poly:
        """Members are distributed alike, so the first stands for each."""
        return integral(family.moved(part, member, (poly.ring.one,)), outcome)

    keys = frozenset(by_chance(symbol.key) for symbol in group.symbols)
    family = RandomFamily(keys, outcome.variable, lambda use: use.indices[:1], alone)
    return family.mean(poly, lambda part: integral(part, outcome))
