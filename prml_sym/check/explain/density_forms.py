"""The familiar forms of a density, a likelihood and their logarithms, each as one observation's density."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import reduce

from prml_sym.latex.elaborate.algebra import replaced
from prml_sym.latex.joint.names import DATA_SETS, letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.substitution import free_symbols, fresh

_BINARY = t.Finite((t.ZERO, t.ONE))
_POSITIVE, _UNIT = t.Interval(t.ZERO, t.INFINITY), t.Interval(t.ZERO, t.ONE)
_OTHER_RANGES = (t.Cases, t.Integral, t.Density, t.Delta)


@dataclass(frozen=True)
class Form:
    formula: t.Term
    variable: t.Symbol
    domain: t.Domain
    typed: t.Term
    """What the variable stands for, such as an entry of a vector."""
    indices: tuple[t.Member, ...] = ()
    copies: t.Term = t.ONE
    """The formula is that of so many equal observations."""

    @property
    def total(self) -> t.Term:
        one = self.formula if self.copies == t.ONE else t.Power(self.formula, t.Div(t.ONE, self.copies))
        binder = t.Sum if isinstance(self.domain, t.Range | t.Finite) else t.Integral
        return binder(one, self.variable, self.domain)

    @property
    def has_a_free_factor(self) -> bool:
        """A symbol outside the kernel may be a weight or a normaliser."""
        own = (each.free for each in _factors(self.formula) if self.variable.key in each.free)
        return bool(self.formula.free.difference(self._dimensions, *own))

    @property
    def _powers(self) -> list[t.Power]:
        return [part for part in distinct_parts(self.formula) if isinstance(part, t.Power)]

    @property
    def _dimensions(self) -> set[Key]:
        """The D of (2 pi)^{D/2}, in the density of a vector."""
        found = {key for each in self._powers if t.PI in each.base.walk() for key in each.exponent.free}
        return set() if self.variable.scalar else found - self.copies.free

    def premises(self) -> Iterator[t.Fact]:
        """Values that every such family allows."""
        formula, x = self.formula, self.variable
        yield from self.indices
        skipped = q.counters(formula).union([x.key], *(each.free for each in self.indices))
        for symbol in (each for each in free_symbols(formula) if each.key not in skipped):
            if symbol.key in self._dimensions:
                yield t.Relation("=", symbol, x.shape[0])
            elif symbol.scalar and not symbol.arguments and symbol.free <= formula.free:
                yield symbol > 0
        yield from (each.base > 0 for each in self._powers if x.key in each.exponent.free)
        matrices = (part.matrix for part in distinct_parts(formula) if isinstance(part, t.Det))
        yield from (t.Definite(s) for each in matrices for s in free_symbols(each) if not s.scalar)


def form_of(formula: t.Term, argument: t.Term, taken: Collection[Key]) -> Form | None:
    """`argument` is the density's variable, or the sample that a product or a sum goes through."""
    runs = [
        (part, members[0])
        for part in distinct_parts(formula)
        if isinstance(part, t.Sum | t.Product) and len(members := _members(part, argument)) == 1
    ]
    if not runs:
        return _form(formula, argument, taken)
    (run, member), *others = runs
    indices = (t.Member(run.variable, run.domain),)
    if others or not isinstance(run.domain, t.Range) or run.domain.lower != t.ONE:
        return None
    if isinstance(run, t.Product):
        return _form(run.body, member, taken, indices) if run == formula else None
    size = run.domain.upper
    found = _form(replaced(formula, run, size * run.body), member, taken, indices)
    return replace(found, copies=size) if found and found.domain in (t.REALS, t.Space()) else None


def cross_entropy(term: t.Term, taken: Collection[Key]) -> Form | None:
    """The a log(y) + b log(1 - y) in a term, as the Bernoulli form of which it is the logarithm."""
    parts = list(distinct_parts(term))
    for total in (part for part in parts if isinstance(part, t.Add) and len(part.terms) == 2):
        first, second = map(_weighted_logarithm, total.terms)
        if first is None or second is None or not (labels := _leaves(first[1]) - {t.ONE}):
            continue
        is_reversed = first[0] != second[0]
        other = t.Power(second[2], t.Neg(second[1]) if is_reversed else second[1])
        sums = (part for part in parts if isinstance(part, t.Sum) and total in distinct_parts(part))
        indices = tuple(t.Member(each.variable, each.domain) for each in sums)
        return _form(t.Mul(t.Power(first[2], first[1]), other), labels.pop(), taken, indices)
    return None


def _weighted_logarithm(term: t.Term) -> tuple[bool, t.Term, t.Term] | None:
    """Whether it is negated, its weight, and what the logarithm is of."""
    match term.operand if isinstance(term, t.Neg) else term:
        case t.Mul(weight, t.Call("log", (operand,))):
            return isinstance(term, t.Neg), weight, operand
    return None


def _leaves(term: Node) -> set[t.Term]:
    if isinstance(term, t.Add | t.Neg):
        return set[t.Term]().union(*map(_leaves, term.children))
    return {term} if isinstance(term, t.Term) else set()


def _form(
    formula: t.Term, typed: t.Term, taken: Collection[Key], indices: tuple[t.Member, ...] = ()
) -> Form | None:
    if not q.is_symbol(typed) or q.contains(formula, *_OTHER_RANGES):
        return None
    variable = typed if isinstance(typed, t.Symbol) and q.is_plain(typed) else None
    variable = variable or fresh(t.Symbol("u", typed.shape), taken)
    formula = _factored(replaced(formula, typed, variable), variable)
    domain = _range(formula, variable)
    return None if domain is None else Form(formula, variable, domain, typed, indices)


def _factored(formula: t.Term, x: t.Symbol) -> t.Term:
    """The terms of a logarithm that are constant, as a factor of their own."""
    match formula:
        case t.Call("exp", (t.Add(terms),)):
            groups = ([each for each in terms if (x.key in each.free) == own] for own in (False, True))
            return reduce(t.Mul, (t.call("exp", reduce(lambda a, b: a + b, each)) for each in groups if each))
    return formula


def _members(run: t.Sum | t.Product, sample: t.Term) -> list[t.Term]:
    """The observation that the run has at its index. Any letter's may belong to a data set D."""
    letters = {letter_of(key.name) for key in sample.free}
    is_data = isinstance(sample, t.Symbol) and sample.name in DATA_SETS
    found: list[t.Term] = []
    for part in distinct_parts(run.body):
        match part:
            case t.Symbol(name, _, indices, ()) if run.variable in indices:
                found += [part] * (is_data or letter_of(name) in letters)
            case t.Entry(t.Symbol(name), row, column) if run.variable in (row, column):
                found += [part] * (is_data or letter_of(name) in letters)
    return found


def _factors(term: t.Term) -> Iterator[t.Term]:
    """Above and below the line."""
    if isinstance(term, t.Mul | t.Div) and all(isinstance(p, t.Term) and p.scalar for p in term.children):
        yield from (each for part in term.children if isinstance(part, t.Term) for each in _factors(part))
    else:
        yield term


def _range(formula: t.Term, x: t.Symbol) -> t.Domain | None:
    """That of the Gaussian, gamma, beta, Student, Poisson or Bernoulli form which the formula has."""
    own = [each for each in _factors(formula) if x.key in each.free]
    rest = [each for each in _factors(formula) if x.key not in each.free]
    decays = [each.operands[0] for each in own if isinstance(each, t.Call) and each.function == "exp"]
    powers = [each for each in own if isinstance(each, t.Power)]
    bases = {each.base for each in powers if x.key not in each.exponent.free}
    constants = [part for each in rest for part in distinct_parts(each)]
    if len(own) == len(decays) == 1:
        is_gaussian = t.PI in constants and _is_quadratic(decays[0], x)
        return (t.REALS if x.scalar else t.Space()) if is_gaussian else None
    if not x.scalar:
        return None
    if len(own) == len(powers) == 2 and not (rest or bases):
        return _BINARY if _are_complementary(powers[0], powers[1], x) else None
    if len(own) == 2 and len(powers) == 1 and not bases and any(_calls(each, "exp") for each in rest):
        is_cut = any(isinstance(each, t.Add) for each in rest)  # As by 1 - exp(-r), where 0 is left out.
        return t.Range(t.ZERO, t.INFINITY) if t.call("factorial", x) in own and not is_cut else None
    if not any(_calls(part, "gamma") for part in constants) or len(bases) + len(decays) != len(own):
        return None
    if x in bases and len(own) == 2:
        return _POSITIVE if decays else _UNIT if t.Add((t.ONE, t.Neg(x))) in bases else None
    return t.REALS if len(own) == 1 and t.PI in constants and _is_quadratic(powers[0].base, x) else None


def _calls(part: Node, function: str) -> bool:
    return isinstance(part, t.Call) and part.function == function


def _is_quadratic(term: t.Term, x: t.Symbol) -> bool:
    return _degree(term, x) == 2


def _degree(part: Node, x: t.Symbol) -> float:
    """As it is typed. It is infinite for what is no polynomial."""
    if x.key not in part.free or part == x:
        return int(part == x)
    match part:
        case t.Mul(left, right):
            return _degree(left, x) + _degree(right, x)
        case t.Power(base, t.Number(2)):
            return 2 * _degree(base, x)
        case t.Div(above, below) if x.key not in below.free:
            return _degree(above, x)
        case t.Add() | t.Neg() | t.Transpose() | t.Norm():
            return max(_degree(child, x) for child in part.children)
    return float("inf")


def _are_complementary(first: t.Power, second: t.Power, x: t.Symbol) -> bool:
    """One base is in the other's sum, and each exponent is made of x and 1."""
    leaves = {part for each in (first, second) for part in each.exponent.walk() if not part.children}
    return leaves <= {x, t.ONE} and any(
        total in (t.Add((t.ONE, t.Neg(base))), t.Add((t.ONE, base)), t.Add((base, t.Neg(t.ONE))))
        for base, total in ((first.base, second.base), (second.base, first.base))
    )
