"""Terms with probabilities, in one layout, as polynomials in marginals.

A conditional is a ratio of marginals. A marginal is split as far as the independences allow. A sum over a
variable goes where all that depends on it makes up one marginal. What is left becomes a plain term, in which
each marginal is an arbitrary positive function, for the rest of the prover.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import chain, combinations, count
from typing import NamedTuple, TypeAlias

from prml_sym.symbolic.probability.layouts import Block, Layout, OutOfReach
from prml_sym.symbolic.probability.separation import Independences
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.substitution import substitute

_MOST_TERMS = 200
_EVENT = "?"
"""Opens the name of a block that stands for a relation between variables, which happens or does not."""
_RUNNING = t.Symbol("?running")
_OPPOSITES: dict[str, t.Comparison] = {">": "<=", ">=": "<", "!=": "="}

Slots = frozenset[tuple[Block, t.Term]]
Bound = Mapping[Block, tuple[Block, t.Symbol]]
"""For a block of values that a sum binds: the block whose states it runs through, and the sum's index."""


class Marginal(NamedTuple):
    law: str
    slots: Slots


class Total(NamedTuple):
    """A sum that could not be done."""

    over: frozenset[tuple[Block, t.Symbol]]
    body: Monomial


class Peak(NamedTuple):
    """A maximum over states, each of whose terms depends on them."""

    over: frozenset[tuple[Block, t.Symbol]]
    terms: frozenset[tuple[Monomial, Fraction]]


Atom: TypeAlias = Marginal | Total | Peak | t.Term
Monomial: TypeAlias = frozenset[tuple[Atom, int]]
Polynomial: TypeAlias = dict[Monomial, Fraction]
_ONE: Monomial = frozenset()


def _times(first: Monomial, second: Monomial, power: int = 1) -> Monomial:
    powers = dict(first)
    for atom, exponent in second:
        powers[atom] = powers.get(atom, 0) + exponent * power
    return frozenset((atom, exponent) for atom, exponent in powers.items() if exponent)


def _added(parts: Iterable[tuple[Monomial, Fraction]]) -> Polynomial:
    total: Polynomial = {}
    for monomial, factor in parts:
        total[monomial] = total.get(monomial, 0) + factor
    if len(total) > _MOST_TERMS:
        raise OutOfReach("so many terms")
    return {monomial: factor for monomial, factor in total.items() if factor}


def _product(first: Polynomial, second: Polynomial) -> Polynomial:
    return _added((_times(a, b), x * y) for a, x in first.items() for b, y in second.items())


def _alone(atom: Atom) -> Polynomial:
    return {frozenset([(atom, 1)]): Fraction(1)}


def _inverse(polynomial: Polynomial) -> Polynomial:
    if not polynomial:
        raise OutOfReach("a division by zero")
    [(monomial, factor)] = (polynomial if len(polynomial) == 1 else _alone(as_term(polynomial))).items()
    return {_times(_ONE, monomial, -1): 1 / factor}


def _free(atom: Atom) -> frozenset[Key]:
    if isinstance(atom, Marginal):
        return frozenset[Key]().union(*(value.free for _, value in atom.slots))
    if isinstance(atom, Total):
        return _free_in(atom.body) - {i.key for _, i in atom.over}
    if isinstance(atom, Peak):
        return _free_in(*(monomial for monomial, _ in atom.terms)) - {i.key for _, i in atom.over}
    return atom.free


def _free_in(*monomials: Monomial) -> frozenset[Key]:
    return frozenset[Key]().union(*(_free(atom) for monomial in monomials for atom, _ in monomial))


def _label(block: Block) -> str:
    return f"{block.name}@{block.start}"


def as_term(polynomial: Polynomial) -> t.Term:
    terms = []
    for monomial, factor in polynomial.items():
        powers = (t.Power(_atom_term(a), t.as_term(n)) if n != 1 else _atom_term(a) for a, n in monomial)
        terms.append(reduce(t.Mul, sorted(powers, key=repr), t.as_term(factor)))
    return t.Add(tuple(sorted(terms, key=repr))) if len(terms) > 1 else next(iter(terms), t.ZERO)


def _atom_term(atom: Atom) -> t.Term:
    if isinstance(atom, Marginal):
        slots = sorted(atom.slots, key=lambda slot: _label(slot[0]))
        name = f"?{atom.law}:" + ",".join(_label(block) for block, _ in slots)
        return t.Call("exp", (t.Symbol(name, arguments=tuple(value for _, value in slots)),))
    if isinstance(atom, Total):
        term = as_term({atom.body: Fraction(1)})
        for block, index in sorted(atom.over, key=repr):
            term = t.Sum(term, index, t.Range(t.ONE, t.Symbol(f"?states {_label(block)}")))
        return term
    if isinstance(atom, Peak):
        # Some function of the letters around it, which its name tells from every other maximum.
        # They are its arguments, since an index would be taken for an integer.
        around = sorted(key.name for key in _free(atom) if key == Key(key.name))
        name = f"?max {sorted(map(repr, atom.over))} {as_term(dict(atom.terms))!r}"
        return t.Symbol(name, arguments=tuple(map(t.Symbol, around)))
    return atom


def canonical(polynomial: Polynomial) -> Polynomial:
    """With the index of each sum named after its place, so that equal sums are one atom."""
    return _added((_renamed(monomial, {}, 0), factor) for monomial, factor in polynomial.items())


def _renamed(monomial: Monomial, names: Mapping[t.Symbol, t.Symbol], depth: int) -> Monomial:
    def renamed(atom: Atom) -> Atom:
        if isinstance(atom, Marginal):
            return Marginal(atom.law, frozenset((b, substitute(value, names)) for b, value in atom.slots))
        if not isinstance(atom, Total):
            return substitute(_atom_term(atom), names)
        over = sorted(atom.over, key=lambda pair: (_label(pair[0]), pair[1].name))
        own = {index: t.Symbol(f"?sum {depth} {place}") for place, (_, index) in enumerate(over)}
        body = _renamed(atom.body, {**names, **own}, depth + 1)
        return Total(frozenset((block, own[index]) for block, index in over), body)

    return reduce(_times, (frozenset([(renamed(atom), power)]) for atom, power in monomial), _ONE)


def _maximised(polynomial: Polynomial, over: frozenset[tuple[Block, t.Symbol]]) -> Polynomial:
    """A term that is free of the states goes outside, and an inner maximum joins this one."""
    keys = {index.key for _, index in over}
    inside = {monomial: factor for monomial, factor in polynomial.items() if keys & _free_in(monomial)}
    for monomial, factor in sorted(inside.items(), key=repr):
        [(inner, power), *others] = monomial
        if not isinstance(inner, Peak) or power != 1 or factor < 0 or others:
            continue
        if (keys | _free_in(*polynomial)).isdisjoint(index.key for _, index in inner.over):
            rest = (part for part in polynomial.items() if part[0] != monomial)
            opened = ((term, factor * weight) for term, weight in inner.terms)
            return _maximised(_added((*rest, *opened)), over | inner.over)
    peak = _alone(Peak(over, frozenset(inside.items()))) if inside else {}
    return _added((*peak.items(), *(part for part in polynomial.items() if part[0] not in inside)))


def _logarithm(polynomial: Polynomial) -> Polynomial:
    """That of a product of marginals is a sum, since each is positive."""
    if list(polynomial.values()) == [1]:
        [monomial] = polynomial
        if all(isinstance(atom, Marginal) for atom, _ in monomial):
            logs = ((t.Call("log", (_atom_term(atom),)), power) for atom, power in monomial)
            return _added((frozenset([(log, 1)]), Fraction(power)) for log, power in logs)
    return _alone(t.Call("log", (as_term(polynomial),)))


def _state(block: Block, index: t.Symbol, member: int | None) -> t.Term:
    return t.Symbol(f"?{_label(Block(block.name, member))}", indices=(index,))


class Lowering:
    def __init__(self, layout: Layout, assumptions: Sequence[t.Fact], *, by_potentials: bool) -> None:
        """`by_potentials` writes the marginals of an undirected model as sums of its product."""
        self.layout, self.assumptions, self.by_potentials = layout, assumptions, by_potentials
        self.listed = {
            fact.element.name: (fact, fact.domain.elements)
            for fact in assumptions
            if isinstance(fact, t.Member) and isinstance(fact.element, pr.Variable)
            if isinstance(fact.domain, t.Finite)
            and all(isinstance(e, t.Number) for e in fact.domain.elements)
        }
        self._used: dict[t.Fact, None] = {}
        self._laws: dict[str, Independences] = {}
        self._splits: dict[tuple[str, frozenset[Block]], dict[frozenset[Block], int]] = {}
        self._indices = count()
        self._open_maxima = 0

    @property
    def used(self) -> list[t.Fact]:
        return [*self._used, *(fact for each in self._laws.values() for fact in each.used)]

    def independences(self, law: str) -> Independences:
        if law not in self._laws:
            self._laws[law] = Independences(self.layout, law, self.assumptions)
        return self._laws[law]

    def lower(self, term: t.Term, bound: Bound) -> Polynomial:
        match term:
            case t.Number(value):
                return _added([(_ONE, value)])
            case t.Add(terms):
                return _added(part for each in terms for part in self.lower(each, bound).items())
            case t.Neg(operand):
                return {monomial: -factor for monomial, factor in self.lower(operand, bound).items()}
            case t.Mul(left, right):
                return _product(self.lower(left, bound), self.lower(right, bound))
            case t.Div(top, bottom):
                return _product(self.lower(top, bound), _inverse(self.lower(bottom, bound)))
            case pr.Prob(events, given, law):
                whole, condition = (self._chance(each, law, bound) for each in ((*events, *given), given))
                return _product(whole, _inverse(condition))
            case pr.Cdf(_, variable, at, False) if not pr.variables_in(at):
                return self._chance((variable <= at,), "p", bound)
            case pr.Mean(pr.Indicator(facts), given, law):
                return self.lower(pr.Prob(facts, given, law), bound)
            case pr.Mean():
                return self.lower(_as_sum(term, next(self._indices)), bound)
            case pr.OverStates(_, _, _, "sum"):
                return self._over_states(term, bound)
            case pr.OverStates():
                return self._maximum(term, bound)
            case t.Call("log", (operand,)) if self._open_maxima:
                return _logarithm(self.lower(operand, bound))
            case t.Derivative(body) if self.lower(body, bound).keys() <= {_ONE}:
                return {}
            case t.Sum() | t.Product():
                return self._segments(term, bound)
        return _alone(self.plain(term, bound))

    def plain(self, term: t.Term, bound: Bound) -> t.Term:
        match term:
            case t.Symbol(name, _, indices, ()) if len(indices) <= 1:
                return self._value(name, self.layout.at(indices[0]) if indices else None, bound)
            case t.Symbol(name, shape, indices, arguments):
                places = tuple(t.as_term(self.layout.at(index)) for index in indices)
                values = [self._argument(each, bound) for each in arguments]
                blocks = [[block for block, _ in each] for each in values]
                flat = tuple(value for _, value in chain(*values))
                is_whole = all(each == [None] for each in blocks)
                return t.Symbol(name if is_whole else f"?{term.key} {blocks}", shape, places, flat)
            case t.Number() | t.Constant():
                return term
            case t.Call() | t.Power():
                return term.map(lambda part: self.plain(part, bound))
            case t.Add() | t.Neg() | t.Mul() | t.Div() | t.Sum() | t.Product() | pr.Prob() | pr.Mean():
                return as_term(self.lower(term, bound))
            case pr.OverStates():
                return as_term(self.lower(term, bound))
        raise OutOfReach(f"a {type(term).__name__} among probabilities")

    def _argument(self, term: t.Term, bound: Bound) -> list[tuple[Block | None, t.Term]]:
        """A run gives one value for each block, and names the blocks that have several members."""
        if not isinstance(term, pr.Run):
            return [(None, self.plain(term, bound))]
        first, last = self._ends(term)
        blocks = zip(
            self.layout.blocks(term.name, [first, last]), self.layout.segments(first, last), strict=True
        )
        return [
            (None, self._value(term.name, start, bound))
            if start == end
            else (block, t.Symbol(f"?whole {_label(block)}", indices=bound.get(block, ())[1:]))
            for block, (start, end) in blocks
        ]

    def _value(self, name: str, member: int | None, bound: Bound) -> t.Term:
        block = Block(name) if member is None else self.layout.block_of(name, member)
        if block not in bound:
            return t.Symbol(name if member is None else f"?free {name}@{member}")
        over, index = bound[block]
        if member is None or block.start is None or over.start is None:
            return _state(over, index, over.start)
        return _state(over, index, over.start + member - block.start)

    def _ends(self, named: pr.Variable | pr.Run | t.Symbol) -> list[int]:
        return [self.layout.at(end) for end in pr.span_of(named)]

    # Events

    def _chance(self, events: Sequence[t.Fact], law: str, bound: Bound) -> Polynomial:
        cases = self._cases(pr.AllOf(tuple(events)), bound)
        parts = ((self._marginal(law, slots), weight) for slots, weight in cases.items())
        return _added((m, factor * weight) for each, weight in parts for m, factor in each.items())

    def _cases(self, event: t.Fact, bound: Bound) -> dict[Slots, int]:
        """Its indicator, as a sum of the indicators of states, by inclusion and exclusion."""
        match event:
            case pr.AllOf(events):
                return reduce(_both, (self._cases(each, bound) for each in events), {frozenset(): 1})
            case pr.Not(inner):
                return _complement(self._cases(inner, bound))
            case pr.Takes(variable, value):
                return self._states(variable, value, bound)
            case t.Relation(">" | ">=" | "!=" as sign, left, right):
                return _complement(self._cases(t.Relation(_OPPOSITES[sign], left, right), bound))
        if self._mentioned(event, {}, bound):
            raise OutOfReach("a relation in a summed variable")
        return {frozenset([(Block(f"{_EVENT}{event!r}"), t.ONE)]): 1}

    def _states(self, variable: pr.Variable, value: t.Term, bound: Bound) -> dict[Slots, int]:
        blocks = self.layout.blocks(variable.name, self._ends(variable))
        if isinstance(value, pr.Run):
            if (value.first, value.last) != variable.span:
                raise OutOfReach("a run at the state of other members")
            return {frozenset((block, self._value(value.name, block.start, bound)) for block in blocks): 1}
        fact, states = self.listed.get(variable.name, (None, ()))
        if len(variable.span) > 1:
            raise OutOfReach("a run at a single value")
        if fact is not None and value == states[0]:
            self._used[fact] = None
            return _complement({frozenset([(blocks[0], other)]): 1 for other in states[1:]})
        return {frozenset([(blocks[0], self.plain(value, bound))]): 1}

    def _marginal(self, law: str, slots: Slots) -> Polynomial:
        model = self.independences(law).model
        if self.by_potentials and model is not None and not model.is_directed:
            self._used[model] = None
            return _product(self._potentials(model, slots), _inverse(self._potentials(model, frozenset())))
        return {self._split(law, slots): Fraction(1)}

    def _potentials(self, model: pr.Factorises, slots: Slots) -> Polynomial:
        blocks = self.independences(model.joint.law).whole(pr.variables_of(model.joint.events), {})
        over = {block: (block, self._index()) for block in sorted(blocks, key=str)}
        bound = dict(over)
        for block, value in slots:
            if block not in blocks or not isinstance(value, t.Symbol):
                raise OutOfReach("a state that the potentials do not name")
            if value == self._value(block.name, block.start, {}):
                del bound[block]
            elif len(value.indices) == 1 and isinstance(index := value.indices[0], t.Symbol):
                if value != _state(block, index, block.start):
                    raise OutOfReach("a variable at the state of another")
                bound[block] = (block, index)
            else:
                raise OutOfReach("a state that the potentials do not name")
            del over[block]
        return self._summed(self.lower(model.product, bound), list(over.values()))

    def _split(self, law: str, slots: Slots) -> Monomial:
        values = dict(slots)
        parts = self._parts(law, frozenset(values))
        return frozenset(
            (Marginal(law, frozenset((b, values[b]) for b in part)), n) for part, n in parts.items()
        )

    def _parts(self, law: str, blocks: frozenset[Block]) -> dict[frozenset[Block], int]:
        if (law, blocks) not in self._splits:
            found = {blocks: 1} if blocks else {}
            plain = not any(block.name.startswith(_EVENT) for block in blocks)
            for a, b in combinations(sorted(blocks, key=str) if plain else (), 2):
                if self.independences(law).hold(a, b, blocks - {a, b}):
                    found = {}
                    for left_out, sign in (({a}, 1), ({b}, 1), ({a, b}, -1)):
                        for part, power in self._parts(law, blocks - left_out).items():
                            found[part] = found.get(part, 0) + sign * power
                    break
            self._splits[law, blocks] = {part: power for part, power in found.items() if power}
        return self._splits[law, blocks]

    # Sums

    def _index(self) -> t.Symbol:
        return t.Symbol(f"?i{next(self._indices)}")

    def _over_states(self, term: pr.OverStates, bound: Bound) -> Polynomial:
        value, variable = term.value, term.variable
        if variable.name in self.listed and q.is_plain(value) and isinstance(value, t.Symbol):
            fact, states = self.listed[variable.name]
            if not any(isinstance(p, pr.OverStates) and p.value == value for p in distinct_parts(term.body)):
                self._used[fact] = None
                return self.lower(t.Add(tuple(substitute(term.body, {value: s}) for s in states)), bound)
        inner = {own: (states, self._index()) for own, states in self._bound_by(term)}
        return self._summed(self.lower(term.body, {**bound, **inner}), list(inner.values()))

    def _maximum(self, term: pr.OverStates, bound: Bound) -> Polynomial:
        """Its indices are named after their blocks, so that equal maxima are written alike."""
        inner = {own: (states, t.Symbol(f"?max {_label(own)}")) for own, states in self._bound_by(term)}
        self._open_maxima += 1
        body = self.lower(term.body, {**bound, **inner})
        self._open_maxima -= 1
        return _maximised(body, frozenset(inner.values()))

    def _bound_by(self, term: pr.OverStates) -> Iterable[tuple[Block, Block]]:
        """Each block of values, with the block whose states it runs through."""
        value, variable = term.value, term.variable
        own, over = (self.layout.blocks(each.name, self._ends(each)) for each in (value, variable))
        if len(own) != len(over) or (
            isinstance(value, pr.Run) and (value.first, value.last) != variable.span
        ):
            raise OutOfReach("a run at the state of other members")
        return zip(own, over, strict=True)

    def _summed(self, polynomial: Polynomial, over: list[tuple[Block, t.Symbol]]) -> Polynomial:
        return _added((self._sum(monomial, list(over)), factor) for monomial, factor in polynomial.items())

    def _sum(self, body: Monomial, over: list[tuple[Block, t.Symbol]]) -> Monomial:
        keys = {index.key for _, index in over}
        for atom, power in sorted(body, key=repr):
            taken = {
                pair for other, _ in body if isinstance(other, Total) and other != atom for pair in other.over
            }
            if isinstance(atom, Total) and power == 1 and keys & _free(atom) and taken.isdisjoint(atom.over):
                body = _times(body - {(atom, power)}, atom.body)
                over += sorted(atom.over, key=repr)
        while step := next(
            ((p, done) for p in over if (done := self._eliminated(body, *p)) is not None), None
        ):
            over.remove(step[0])
            body = step[1]
        while over:
            group = {over.pop()}
            while True:
                keys = {index.key for _, index in group}
                inside = frozenset((atom, power) for atom, power in body if keys & _free(atom))
                joined = {pair for pair in over if any(pair[1].key in _free(atom) for atom, _ in inside)}
                if not joined:
                    break
                group |= joined
                over = [pair for pair in over if pair not in joined]
            body = _times(body - inside, frozenset([(Total(frozenset(group), inside), 1)]))
        return body

    def _eliminated(self, body: Monomial, block: Block, index: t.Symbol) -> Monomial | None:
        """The sum rule, if what depends on the index is one marginal times a factor that does not."""
        dependent = [atom for atom, _ in body if index.key in _free(atom)]
        marginals = [atom for atom in dependent if isinstance(atom, Marginal)]
        slots = frozenset(slot for atom in marginals for slot in atom.slots)
        own = [slot for slot in slots if index.key in slot[1].free]
        if len(marginals) < len(dependent) or len(dict(slots)) < len(slots) or len(own) != 1:
            return None
        if own[0][0].name != block.name or own[0][1] != _state(block, index, block.start):
            return None
        rest = _times(body, self._split(marginals[0].law, slots), -1)
        if any(index.key in _free(atom) for atom, _ in rest):
            return None
        return _times(rest, self._split(marginals[0].law, slots - {own[0]}))

    def _segments(self, term: t.Sum | t.Product, bound: Bound) -> Polynomial:
        """A lone member is written out, and a longer stretch is some function of the blocks it meets."""
        span, index = term.domain, term.variable
        assert isinstance(span, t.Range)
        is_sum = isinstance(term, t.Sum)
        bodies = [term.body] if is_sum else q.factors(term.body)
        parts: list[Polynomial] = []
        for first, last in self.layout.segments(self.layout.at(span.lower), self.layout.at(span.upper)):
            for body in bodies:
                if _counts_with(body, index):
                    raise OutOfReach("an index that is also a number")
                if first == last:
                    parts.append(self.lower(substitute(body, {index: t.as_term(first)}), bound))
                    continue
                if not is_sum and (opened := _distributed(body, index, first, last)) is not None:
                    parts.append(self.lower(opened, bound))
                    continue
                touched = {
                    p for at in range(first, last + 1) for p in self._mentioned(body, {index.name: at}, bound)
                }
                pairs = sorted(touched, key=lambda pair: str(pair[0]))
                name = f"?{is_sum} {substitute(body, {index: _RUNNING})!r} {first} {last}"
                blocks = [(block, over) for block, (over, _) in pairs]
                parts.append(_alone(t.Symbol(f"{name} {blocks}", indices=tuple(i for _, (_, i) in pairs))))
        if is_sum:
            return _added(each for part in parts for each in part.items())
        return reduce(_product, parts, {_ONE: Fraction(1)})

    def _mentioned(
        self, tree: Node, running: Mapping[str, int], bound: Bound
    ) -> set[tuple[Block, tuple[Block, t.Symbol]]]:
        """The bound blocks that it has values of."""
        found = set()
        for part in distinct_parts(tree):
            if isinstance(part, t.Binder) and bound:
                raise OutOfReach("a sum inside a product")
            if isinstance(part, pr.Run) or (isinstance(part, t.Symbol) and not part.arguments):
                places = (part.first, part.last) if isinstance(part, pr.Run) else part.indices
                if any(block.name == part.name for block in bound):
                    blocks = self.layout.touched(part.name, [self.layout.at(p, running) for p in places])
                    found |= {(block, bound[block]) for block in blocks if block in bound}
        return found


def _distributed(factor: t.Term, index: t.Symbol, first: int, last: int) -> t.Term | None:
    """Its product from `first` to `last`, if it is a quotient, or a sum over the index's own member."""
    span = t.Range(t.as_term(first), t.as_term(last))
    match factor:
        case t.Div(top, bottom):
            return t.Div(t.Product(top, index, span), t.Product(bottom, index, span))
        case pr.OverStates(body, t.Symbol(name) as value, variable, "sum"):
            named = {p for p in distinct_parts(body) if isinstance(p, t.Symbol | pr.Run) and p.name == name}
            if value.indices == variable.span == (index,) and named <= {value}:
                run = pr.Variable(variable.name, (span.lower, span.upper))
                return pr.OverStates(t.Product(body, index, span), run.state_named(name), run)
    return None


def _counts_with(tree: Node, index: t.Symbol) -> bool:
    """The index stands somewhere other than in a subscript."""
    if tree == index or isinstance(tree, pr.Variable | pr.Run):
        return tree == index
    return any(
        _counts_with(part, index)
        for part in (tree.arguments if isinstance(tree, t.Symbol) else tree.children)
    )


def _both(first: dict[Slots, int], second: dict[Slots, int]) -> dict[Slots, int]:
    found: dict[Slots, int] = {}
    for slots, weight in ((a | b, x * y) for a, x in first.items() for b, y in second.items()):
        clashes = [(u, v) for (a, u), (b, v) in combinations(slots, 2) if a == b]
        if not clashes:
            found[slots] = found.get(slots, 0) + weight
        elif not any(isinstance(u, t.Number) and isinstance(v, t.Number) for u, v in clashes):
            raise OutOfReach("a variable at two values that may be equal")
    return found


def _complement(cases: dict[Slots, int]) -> dict[Slots, int]:
    found = {slots: -weight for slots, weight in cases.items()}
    return {**found, frozenset(): found.get(frozenset(), 0) + 1}


def _as_sum(mean: pr.Mean, number: int) -> t.Term:
    """Over the states of the variables that stand in it outside any inner mean."""
    states: dict[pr.Variable, t.Symbol] = {}

    def put(part: Node) -> Node:
        if isinstance(part, pr.Variable):
            return states.setdefault(part, t.Symbol(f"?mean {number} {len(states)}"))
        if isinstance(part, t.Binder | pr.OverStates | pr.Indicator):
            raise OutOfReach("a sum or an event inside a mean")
        return part if isinstance(part, pr.Mean | pr.Prob | pr.Cdf) else part.map(put)

    body = put(mean.body)
    assert isinstance(body, t.Term)
    total: t.Term = body * pr.Prob(tuple(map(pr.Takes, states, states.values())), mean.given, mean.law)
    for variable, state in states.items():
        total = pr.OverStates(total, state, variable)
    return total
