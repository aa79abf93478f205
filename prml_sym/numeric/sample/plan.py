"""What the form of each assumption suggests about how to draw a point that satisfies it.

A hint only guides the drawing: every assumption is checked afterwards. The exception is a statement about all
arguments of a function, which holds for certain only if a hint builds it into the function.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from prml_sym.numeric.evaluate.facts import ends_of, is_continuous, is_endless
from prml_sym.numeric.evaluate.vocabulary import Quantifiers, Vocabulary, quantified, unquantified
from prml_sym.numeric.sample import sequences
from prml_sym.numeric.sample.regularities import Feature, features
from prml_sym.terms import abbreviations
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node
from prml_sym.terms.optimisation import Regularity
from prml_sym.terms.queries import is_equation

Kind = Literal[
    "bound", "integer", "choices", "simplex", "definite", "semidefinite", "symmetric",
    "columns", "rows", "frame", "rule", "pinned", "implicit", "swap", "normalised", "step", Feature,
]  # fmt: skip
"""`columns` and `rows` are orthonormal, and so are the members of a `frame`. A `rule` computes the symbol
from others. An `implicit` function is found, at each argument, from an equation that is linear in it.
A `pinned` function follows a rule where some of its arguments have given values.
A `step` computes each member of a sequence from earlier ones.
`swap` makes a function symmetric in its two arguments."""

MIRRORED: dict[t.Comparison, t.Comparison] = {
    "<": ">",
    "<=": ">=",
    ">": "<",
    ">=": "<=",
    "=": "=",
    "!=": "!=",
}


class Hint(NamedTuple):
    kind: Kind
    target: t.Term
    """A symbol, or an entry of one."""
    quantifiers: Quantifiers
    term: t.Term = t.ZERO
    """A bound, the value of a rule, or the total that is normalised."""
    comparison: t.Comparison = "="
    domain: t.Domain = t.Space()

    @property
    def symbol(self) -> t.Symbol:
        symbol = self.target.matrix if isinstance(self.target, t.Entry) else self.target
        assert isinstance(symbol, t.Symbol)
        return symbol

    @property
    def places(self) -> tuple[t.Term, ...]:
        entry = (self.target.row, self.target.column) if isinstance(self.target, t.Entry) else ()
        return (*self.symbol.indices, *self.symbol.arguments, *entry)


@dataclass(frozen=True)
class Condition:
    """One assumption, in the pieces that are checked."""

    quantifiers: Quantifiers
    body: t.Fact
    hinted: bool
    from_law: bool
    """It is what a `Distributed` fact requires of its parameters and its value."""

    @cached_property
    def fact(self) -> t.Fact:
        return quantified(self.quantifiers, self.body)

    @cached_property
    def is_equation(self) -> bool:
        return isinstance(self.body, t.Relation) and self.body.sign == "="

    @cached_property
    def index_keys(self) -> frozenset[Key]:
        """The symbols that choose a member or an entry somewhere in it."""
        parts = list(self.body.walk())
        places = [index for part in parts if isinstance(part, t.Symbol) for index in part.indices]
        places += [index for part in parts if isinstance(part, t.Entry) for index in (part.row, part.column)]
        return frozenset[Key]().union(*(place.free for place in places))

    @cached_property
    def is_finite(self) -> bool:
        return not self.is_pointwise and not any(is_endless(domain) for _, domain in self.quantifiers)

    @cached_property
    def is_pointwise(self) -> bool:
        """It speaks of infinitely many real values, so a check can only sample it."""
        return any(is_continuous(domain) for _, domain in self.quantifiers)


class Plan:
    def __init__(self, vocabulary: Vocabulary, assumptions: tuple[t.Fact, ...]) -> None:
        self.vocabulary, self.assumptions = vocabulary, assumptions
        pieces = list(dict.fromkeys(piece for fact in assumptions for piece in _pieces(fact)))
        self.hints: dict[Key, list[Hint]] = {}
        self._rule_needs: dict[Key, set[Key]] = {}
        self._ranks = _ranks(pieces)
        hinted: set[tuple[Quantifiers, t.Fact]] = set()
        for fact in assumptions:
            built = [Hint(*each) for each in features(vocabulary, fact)]
            if built and all(self._take(self._at_the_same_optimum(hint)) for hint in built):
                hinted.update(_pieces(fact))
        # What a symbol is (an integer, an orthonormal matrix) decides whether a later hint suits it.
        for suggest in (self._kinds, self._bounds, self._steps, self._rules, self._implicit_functions):
            for quantifiers, body in pieces:
                for hint in () if (quantifiers, body) in hinted else suggest(quantifiers, body):
                    if self._take(hint):
                        hinted.add((quantifiers, body))
                        if hint.kind in ("rule", "step", "implicit", "bound") and isinstance(
                            body, t.Relation
                        ):
                            break
        tied = {key for _, body in pieces if is_equation(body) for key in vocabulary.needs(body)}
        for quantifiers, body in pieces:
            places = {key: h.term for key, hints in self.hints.items() for h in hints if h.kind == "least at"}
            for each in sequences.descents(vocabulary, quantifiers, body, {*tied, *self.hints}, places):
                self._take(Hint(*each))
        self.hinted_by_entry = frozenset(
            key for key, hints in self.hints.items() if any(isinstance(h.target, t.Entry) for h in hints)
        )
        laws = (fact for fact in assumptions if isinstance(unquantified(fact)[1], t.Distributed))
        required = {piece for law in laws for piece in _pieces(law)}
        conditions = [Condition(*piece, piece in hinted, piece in required) for piece in pieces]
        self.conditions = sorted(conditions, key=self._turn)
        self.keys = frozenset(key for fact in assumptions for key in vocabulary.needs(fact))
        self.is_endless = any(is_endless(domain) for c in conditions for _, domain in c.quantifiers)
        symbols = [part for part in vocabulary.reached(assumptions) if isinstance(part, t.Symbol)]
        self.dimensions = frozenset(key for symbol in symbols for size in symbol.sizes for key in size.free)
        calls = [s for s in symbols if s.arguments and s.key not in vocabulary.definitions]
        inputs = (key for call in calls for argument in call.arguments for key in argument.free)
        self.function_keys = frozenset((*(call.key for call in calls), *inputs))
        """The arbitrary functions, and what they are applied to."""

    def has(self, key: Key, *kinds: Kind) -> bool:
        return key in self.hints and any(hint.kind in kinds for hint in self.hints[key])

    def is_size(self, key: Key) -> bool:
        """A plain integer: a size or an index."""
        return not key.indices and not key.arguments and self.has(key, "integer")

    def _turn(self, condition: Condition) -> tuple[bool, int]:
        """Facts about sizes come first, and equations last, those with fewer symbols before the others."""
        needs = [key for key in self.vocabulary.needs(condition.fact) if not self.is_size(key)]
        return bool(needs), len(needs) * condition.is_equation

    def _at_the_same_optimum(self, hint: Hint) -> Hint:
        """A second minimiser of one function is given the place of the first."""
        earlier = [other for other in self.hints.get(hint.symbol.key, ()) if other.kind == hint.kind]
        is_second = hint.kind.endswith(" at") and earlier and earlier[0].term != hint.term
        return Hint("rule", hint.term, (), earlier[0].term) if is_second else hint

    def _is_free(self, term: t.Term, quantifiers: Quantifiers) -> bool:
        symbol = term.matrix if isinstance(term, t.Entry) else term
        bound = [variable for variable, _ in quantifiers]
        return (
            isinstance(symbol, t.Symbol)
            and symbol.key not in self.vocabulary.definitions
            and symbol not in bound
        )

    def _take(self, hint: Hint) -> bool:
        if not self._is_free(hint.target, hint.quantifiers):
            return False
        variables = [variable for variable, _ in hint.quantifiers]
        arguments = hint.symbol.arguments
        if any(variable not in hint.places for variable in variables):
            return False
        key, given = hint.symbol.key, [argument for argument in arguments if argument not in variables]
        if len(set(arguments)) < len(arguments) or self.has(key, "pinned"):
            return False
        if given:
            is_fixed = all(variable.key not in argument.free for variable in variables for argument in given)
            is_plain = hint.places == arguments and key not in self.hints
            if not (hint.kind == "rule" and variables and is_fixed and is_plain):
                return False
            hint = hint._replace(kind="pinned")
        if hint.kind in ("rule", "step", "pinned", "implicit") and not self._may_compute(key, hint):
            return False
        self.hints.setdefault(key, []).append(hint)
        return True

    def _may_compute(self, key: Key, hint: Hint) -> bool:
        """Whether a rule suits its symbol and closes no circle. If so, it is recorded."""
        bound = {variable.key for variable, _ in hint.quantifiers}
        needs = set(self.vocabulary.needs(hint.term)) - bound - ({key} if hint.kind == "implicit" else set())
        if hint.kind == "step":
            needs -= sequences.only_earlier(hint.term, hint.quantifiers[0][0])
        if key in self.vocabulary.random or self.has(key, "columns", "rows", "frame", "simplex"):
            return False
        if self.has(key, "integer", "choices") and not all(self.has(k, "integer", "choices") for k in needs):
            return False
        earlier = [
            other for other in self.hints.get(key, ()) if other.kind in ("rule", "implicit", hint.kind)
        ]
        if any(other.target == hint.target or other.quantifiers for other in earlier):
            return False
        needs |= {k for part in (*hint.places, *(d for _, d in hint.quantifiers)) for k in part.free} - bound
        reached = needs.union(*(self._rule_needs.get(k, ()) for k in needs))
        if key in reached:
            return False
        self._rule_needs.setdefault(key, set()).update(reached)
        for others in self._rule_needs.values():
            if key in others:
                others.update(reached)
        return True

    def _kinds(self, quantifiers: Quantifiers, body: t.Fact) -> Iterator[Hint]:
        match body:
            case t.Definite(matrix, strict):
                yield Hint("definite" if strict else "semidefinite", matrix, quantifiers)
            case t.Member(element, domain):
                while isinstance(domain, t.Without | t.Subset):
                    domain = domain.whole
                for comparison, end in ends_of(domain):
                    yield Hint("bound", element, quantifiers, end, comparison)
                kinds: dict[type, Kind] = {t.Range: "integer", t.Finite: "choices", t.Simplex: "simplex"}
                if type(domain) in kinds:
                    yield Hint(kinds[type(domain)], element, quantifiers, domain=domain)
            case t.Relation("=", left, right):
                yield from _structures(quantifiers, left, right)
                yield from _structures(quantifiers, right, left)

    def _bounds(self, quantifiers: Quantifiers, body: t.Fact) -> Iterator[Hint]:
        if isinstance(body, t.Relation) and body.sign not in ("=", "!="):
            for hint in self._by_rank("bound", quantifiers, body):
                key, needs = hint.symbol.key, self.vocabulary.needs(hint.term)
                if key not in needs and (not self.is_size(key) or all(map(self.is_size, needs))):
                    yield hint

    def _steps(self, quantifiers: Quantifiers, body: t.Fact) -> Iterator[Hint]:
        yield from (Hint(*each) for each in sequences.steps(self.vocabulary, quantifiers, body))

    def _rules(self, quantifiers: Quantifiers, body: t.Fact) -> Iterator[Hint]:
        if isinstance(body, t.Relation) and body.sign == "=":
            yield from self._by_rank("rule", quantifiers, body)
            for side, other in ((body.left, body.right), (body.right, body.left)):
                if (inverted := inverse_of(side)) is not None:
                    yield Hint("rule", inverted, quantifiers, other**-1)

    def _implicit_functions(self, quantifiers: Quantifiers, body: t.Fact) -> Iterator[Hint]:
        if (
            isinstance(body, t.Relation)
            and body.sign == "="
            and any(is_continuous(d) for _, d in quantifiers)
        ):
            uses = dict.fromkeys(
                p for p in self.vocabulary.reached([body]) if isinstance(p, t.Symbol) and p.arguments
            )
            once = [use for use in uses if sum(other.key == use.key for other in uses) == 1]
            for use in sorted(once, key=lambda use: use.key in self.hints):
                yield Hint("implicit", use, quantifiers, body.left - body.right)

    def _by_rank(self, kind: Kind, quantifiers: Quantifiers, relation: t.Relation) -> list[Hint]:
        """Each way to read a relation as being about one free symbol, the least constrained first."""
        readings = (
            Hint(kind, relation.left, quantifiers, relation.right, relation.sign),
            Hint(kind, relation.right, quantifiers, relation.left, MIRRORED[relation.sign]),
        )
        free = [hint for hint in readings if self._is_free(hint.target, quantifiers)]
        return sorted(free, key=lambda hint: -self._ranks[hint.symbol.key])


@lru_cache(maxsize=1024)
def plan_for(vocabulary: Vocabulary, assumptions: tuple[t.Fact, ...]) -> Plan:
    return Plan(vocabulary, assumptions)


def _pieces(fact: t.Fact) -> Iterator[tuple[Quantifiers, t.Fact]]:
    quantifiers, body = unquantified(fact)
    if isinstance(body, t.Distributed):
        for requirement in abbreviations.requirements(body.density):
            yield from _pieces(quantified(quantifiers, requirement))
    elif isinstance(body, t.Member) and isinstance(body.domain, t.Interval) and body.element.scalar:
        for comparison, end in ends_of(body.domain):
            yield quantifiers, t.Relation(comparison, body.element, end)
    elif isinstance(body, t.Member) and isinstance(body.domain, t.Simplex):
        ones = t.Stack(t.ONE, t.Symbol("each row"), body.element.shape[0])
        yield quantifiers, body
        yield quantifiers, t.Relation("=", ones.T * body.element, t.ONE)
    elif isinstance(body, Regularity):
        yield unquantified(quantified(quantifiers, body.definition()))
    elif roots := _vanishing_parts(body):
        for root in roots:
            yield from _pieces(quantified(quantifiers, root))
    elif not isinstance(body, t.Random) and not (isinstance(body, t.Member) and body.domain == t.Space()):
        yield quantifiers, body


def _vanishing_parts(fact: t.Fact) -> list[t.Fact]:
    """Squares that add up to 0 vanish one by one, and Newton's method needs those simple roots."""
    if not isinstance(fact, t.Relation) or fact.sign not in ("=", "<=") or fact.right != t.ZERO:
        return []
    match fact.left:
        case t.Power(base, t.Number(value)) if base.scalar and value > 0 and value % 2 == 0:
            return [t.Relation("=", base, t.ZERO)]
        case t.Norm(base) | t.Call("abs", (base,)):
            return [t.Relation("=", base, t.ZERO if base.scalar else t.Zero(base.shape))]
        case t.Mul(t.Transpose(first), second) if first == second:
            return _vanishing_parts(t.Relation("=", t.Norm(first), t.ZERO))
        case t.Sum(body, variable, domain) if not is_endless(domain):
            return [
                t.ForAll(part, variable, domain) for part in _vanishing_parts(t.Relation("=", body, t.ZERO))
            ]
        case t.Add(terms):
            each = [_vanishing_parts(t.Relation("=", term, t.ZERO)) for term in terms]
            return [part for parts in each for part in parts] if all(each) else []
    return []


def _ranks(pieces: list[tuple[Quantifiers, t.Fact]]) -> dict[Key, int]:
    """An order in which to draw: first the symbols with constraints of their own, then as they appear."""
    alone_first = sorted(pieces, key=lambda piece: len(quantified(*piece).free) > 1)
    keys = (part.key for _, body in alone_first for part in body.walk() if isinstance(part, t.Symbol))
    return {key: rank for rank, key in enumerate(dict.fromkeys(keys))}


def inverse_of(term: t.Term) -> t.Term | None:
    match term:
        case t.Power(base, t.Number(-1) | t.Neg(t.ONE)) | t.Div(t.ONE, base):
            return base
    return None


def _structures(quantifiers: Quantifiers, left: t.Term, right: t.Term) -> Iterator[Hint]:
    unit = right == t.ONE or isinstance(right, t.Identity)
    match left:
        case t.Transpose(matrix) if matrix == right:
            yield Hint("symmetric", matrix, quantifiers)
        case t.Mul(t.Transpose(first), second) if unit and first == second:
            yield Hint("columns", first, quantifiers)
        case t.Mul(first, t.Transpose(second)) if unit and first == second:
            yield Hint("rows", first, quantifiers)
        case t.Norm(vector) | t.Power(t.Norm(vector), _) if unit and vector.shape[1] == t.ONE:
            yield Hint("columns", vector, quantifiers)
        case t.Mul(t.Transpose(t.Symbol() as first), t.Symbol() as second) if isinstance(right, t.Delta):
            if first.key == second.key and len(first.indices) == 1:
                yield Hint("frame", first, tuple(q for q in quantifiers if q[0] in first.indices))
        case t.Symbol(arguments=(first, second)) if first != second and isinstance(right, t.Symbol):
            if right == t.Symbol(left.name, left.sizes, left.indices, (second, first)):
                yield Hint("swap", left, quantifiers)
        case t.Sum() | t.Integral() if right == t.ONE:
            inner: Node = left
            while isinstance(inner, t.Sum | t.Integral):
                quantifiers, inner = (*quantifiers, (inner.variable, inner.domain)), inner.body
            if isinstance(inner, t.Symbol) and inner.arguments:
                yield Hint("normalised", inner, quantifiers, left)
