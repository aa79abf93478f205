"""The normal form: sums of monomials in atoms, with rational coefficients and exponents.

An atom is a closed template (its `Head`) applied to distinct index variables, so renaming an index never
looks inside an atom and can capture nothing.

Invariant: a monomial is 0 where one of its guards fails, and all its factors are defined elsewhere. So an
atom with a negative exponent is not 0 there, and one with a fractional exponent is not negative.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from prml_sym.symbolic.form.budget import OutOfBudget, Unsupported
from prml_sym.terms.node import Key, remembered

if TYPE_CHECKING:
    from prml_sym.symbolic.form.ring import Ring
    from prml_sym.terms.nodes import Term

Rational: TypeAlias = int | Fraction
Variable: TypeAlias = int
Atom: TypeAlias = "tuple[Head, tuple[Variable, ...]]"
Factor: TypeAlias = "tuple[Atom, Rational]"
Monomial: TypeAlias = "tuple[Factor, ...]"
Span: TypeAlias = "tuple[Poly | None, Poly | None]"
"""The least and greatest value of an index variable; None for no bound."""

Signs: TypeAlias = int
"""A set of possible signs, as a bit mask."""
NEGATIVE, ZERO, POSITIVE = 1, 2, 4
NONPOSITIVE, NONZERO, NONNEGATIVE, ANY_SIGN = 3, 5, 6, 7

MOST_BITS = 100_000
BITS_FOR_A_UNIT = 500
HIGH_POWER = 20


class Writer(Protocol):
    """Turns normal forms back into terms. Each kind of atom asks it for the terms of its parts."""

    def term(self, poly: Poly) -> Term: ...
    def index(self, variable: Variable) -> Term: ...
    def symbol(self, view: View) -> Term: ...
    def matrix_inside(self, view: View) -> Term: ...
    def sum(self, view: View) -> Term: ...
    def product(self, view: View) -> Term: ...


class Kind:
    """The rules of one kind of atom. Each kind has one instance."""

    is_guard = False
    is_continuous = True
    contracts = False

    @property
    def noun(self) -> str:
        return type(self).__name__.removesuffix("Kind").lower()

    def rebuild(self, view: View) -> Poly:
        """The normal form of this kind of atom over parts that have changed."""
        return view.ring.atom(self, view.label, view.parts, view.bound)

    def derivative(self, view: View, of: Callable[[Poly], Poly]) -> Poly:
        """The chain rule, given the derivative `of` any part."""
        raise Unsupported(f"the derivative of {self.noun}")

    def contract(self, view: View, other: View, variable: Variable) -> Poly | None:
        """The sum over `variable` of the product of the two atoms, if it is simpler. See `contracts`."""
        return None

    def subscripts(self, head: Head) -> Iterable[tuple[Hashable, Poly]]:
        """The parts that are subscripts, each with a name for its position."""
        return ()

    def logarithm(self, view: View) -> Poly | None:
        """ln|atom|, if that can be taken apart."""
        return None

    def signs(self, view: View) -> Signs:
        return ANY_SIGN

    def is_defined(self, view: View) -> bool:
        """Whether it is known to have a value, given that its parts have."""
        return True

    def is_integer(self, view: View) -> bool:
        return False

    def window(self, parts: tuple[Poly, ...]) -> tuple[float, float] | None:
        """Exponents below the first bound, or from the second on, are removed by `fold`."""
        return None

    def fold(self, view: View, exponent: Rational) -> Poly:
        raise NotImplementedError

    def to_term(self, view: View, writer: Writer) -> Term:
        raise Unsupported(f"writing out {self.noun}")


class Head(int):
    """Numbered as created. Its parts use variables 0, 1, ...: the arguments, then the bound ones."""

    kind: Kind
    label: Any
    parts: tuple[Poly, ...]
    spans: tuple[Span, ...]
    symmetries: tuple[tuple[int, ...], ...]
    """The permutations of the arguments, other than the identity, that keep the value."""
    symbols: frozenset[Key]
    kinds: frozenset[Kind]
    """Its own kind and every kind inside it."""
    window: tuple[float, float] | None


@dataclass(slots=True, unsafe_hash=True)  # Never changed, but a frozen one is three times slower to make.
class View:
    """An atom opened: its parts over its actual arguments, and over `bound` variables that have spans."""

    ring: Ring
    kind: Kind
    label: Any
    parts: tuple[Poly, ...]
    bound: tuple[Variable, ...]
    atom: Atom
    """The atom that was opened. It is stale once the parts have been replaced."""
    is_intact: bool = False
    """A rewriting has been through the parts, and left them as they were."""

    @property
    def operand(self) -> Poly:
        return self.parts[0]

    def raised(self, exponent: Rational = 1) -> Poly:
        return self.ring.monomial(((self.atom, whole(exponent)),) if exponent else ())


class Poly:
    """Immutable. `==` compares forms, so unequal forms may still have equal values."""

    def __init__(self, ring: Ring, terms: dict[Monomial, Rational]) -> None:
        self.ring = ring
        self.terms = terms
        self._hash: int | None = None

    @remembered
    def key(self) -> tuple[tuple[Monomial, Rational], ...]:
        """The terms in a fixed order."""
        return tuple(sorted(self.terms.items()))

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(frozenset([(m, c.numerator, c.denominator) for m, c in self.terms.items()]))
        return self._hash

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Poly):
            return self is other or self.terms == other.terms
        return other is not None and self.constant == other

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __repr__(self) -> str:
        return " + ".join(f"{c}{''.join(map(_describe, m))}" for m, c in self.key) or "0"

    @property
    def constant(self) -> Rational | None:
        """The value, if it is a rational number."""
        if not self.terms:
            return 0
        return self.terms.get(()) if len(self.terms) == 1 else None

    @property
    def offset(self) -> Rational:
        """The constant term."""
        return self.terms.get((), 0)

    @remembered
    def atoms(self) -> tuple[Atom, ...]:
        return tuple(sorted({atom for monomial in self.terms for atom, _ in monomial}))

    @remembered
    def variables(self) -> frozenset[Variable]:
        return frozenset([v for monomial in self.terms for atom, _ in monomial for v in atom[1]])

    @remembered
    def symbols(self) -> frozenset[Key]:
        return frozenset[Key]().union(*(head.symbols for head, _ in self.atoms))

    @remembered
    def kinds(self) -> frozenset[Kind]:
        return frozenset[Kind]().union(*(head.kinds for head, _ in self.atoms))

    @remembered
    def as_atom(self) -> Atom | None:
        if len(self.terms) != 1:
            return None
        ((monomial, coefficient),) = self.terms.items()
        return monomial[0][0] if coefficient == 1 and len(monomial) == 1 and monomial[0][1] == 1 else None

    @remembered
    def as_variable(self) -> Variable | None:
        atom = self.as_atom
        return atom[1][0] if atom and atom[0] == self.ring.index_head else None

    def summands(self) -> Iterator[Poly]:
        return (Poly(self.ring, {monomial: coefficient}) for monomial, coefficient in self.key)

    def __add__(self, other: Poly | Rational) -> Poly:
        return self.ring.total((self, self.ring.coerce(other))) if other else self

    __radd__ = __add__

    def __neg__(self) -> Poly:
        return self.scaled(-1)

    def __sub__(self, other: Poly | Rational) -> Poly:
        return self + -other

    def __rsub__(self, other: Rational) -> Poly:
        return -self + other

    def scaled(self, factor: Rational) -> Poly:
        if factor == 1:
            return self
        return Poly(self.ring, {m: whole(c * factor) for m, c in self.terms.items()} if factor else {})

    def over(self, divisor: Rational) -> Poly:
        return self.scaled(divisor if divisor in (1, -1) else whole(1 / Fraction(divisor)))

    def __mul__(self, other: Poly | Rational) -> Poly:
        if not isinstance(other, Poly):
            return self.scaled(other)
        if (factor := other.constant) is not None:
            return self.scaled(factor)
        if (factor := self.constant) is not None:
            return other.scaled(factor)
        (first, a), (second, b) = next(iter(self.terms.items())), next(iter(other.terms.items()))
        bits = a.numerator.bit_length() + b.numerator.bit_length()
        cost = 1 + (len(first) + len(second)) // 3 + bits // BITS_FOR_A_UNIT
        self.ring.budget.spend(len(self.terms) * len(other.terms) * cost)
        return self.ring.collect(
            (merged(left, right), a * b) for left, a in self.terms.items() for right, b in other.terms.items()
        )

    __rmul__ = __mul__

    def __pow__(self, exponent: int) -> Poly:
        """For an exponent that is not negative; `elementary.power` takes any."""
        if exponent <= 1:
            return self if exponent else self.ring.one
        if len(self.terms) <= 1:
            return self.ring.collect(
                (raised(m, exponent), number_power(c, exponent)) for m, c in self.terms.items()
            )
        count = len(self.terms)
        if exponent > HIGH_POWER and comb(exponent + count - 1, count - 1) * exponent > self.ring.budget.left:
            raise OutOfBudget("a power of a sum is too high")
        result = self
        for _ in range(exponent - 1):
            result *= self
        return result

    def renamed(self, names: Mapping[Variable, Variable]) -> Poly:
        """Variables that differ must still differ afterwards; `rewriting.substitute` has no such limit."""
        if self.variables.isdisjoint(names):
            return self
        self.ring.budget.spend(len(self.terms))
        if (variable := self.as_variable) is not None:
            return self.ring.index(names[variable])
        return Poly(self.ring, {renamed(m, names): c for m, c in self.terms.items()})

    def grouped(self, chosen: Callable[[Atom], bool]) -> dict[Monomial, Poly]:
        """As a polynomial in the chosen atoms: each of their monomials, with its coefficient."""
        groups: dict[Monomial, dict[Monomial, Rational]] = {}
        for monomial, coefficient in self.key:
            inside, outside = partition(monomial, chosen)
            groups.setdefault(inside, {})[outside] = coefficient
        return {monomial: Poly(self.ring, terms) for monomial, terms in groups.items()}


def whole(number: Rational) -> Rational:
    """An int where possible, as those are much quicker."""
    return number if type(number) is int or number.denominator != 1 else number.numerator


def magnitude(number: Rational) -> Rational:
    return -number if number < 0 else number


def number_power(base: Rational, exponent: int) -> Rational:
    size = max(abs(base.numerator), base.denominator).bit_length() - 1
    if size * abs(exponent) > MOST_BITS:
        raise OutOfBudget("a number is too large")
    return whole(Fraction(base) ** exponent)


def merged(left: Monomial, right: Iterable[Factor]) -> Monomial:
    exponents = dict(left)
    for atom, exponent in right:
        total = exponents.get(atom, 0) + exponent
        if total:
            exponents[atom] = whole(total)
        else:
            del exponents[atom]
    return tuple(sorted(exponents.items()))


def raised(monomial: Monomial, power: Rational) -> Monomial:
    return tuple((atom, whole(exponent * power)) for atom, exponent in monomial)


def partition(monomial: Monomial, chosen: Callable[[Atom], bool]) -> tuple[Monomial, Monomial]:
    inside: list[Factor] = []
    outside: list[Factor] = []
    for factor in monomial:
        (inside if chosen(factor[0]) else outside).append(factor)
    return tuple(inside), tuple(outside)


def mentioning(*variables: Variable) -> Callable[[Atom], bool]:
    chosen = frozenset(variables)
    return lambda atom: not chosen.isdisjoint(atom[1])


def is_guard(atom: Atom) -> bool:
    return atom[0].kind.is_guard


def is_natural(exponent: Rational) -> bool:
    return exponent.denominator == 1 and exponent > 0


def arrangements(atom: Atom) -> list[tuple[Variable, ...]]:
    """Every order of the arguments that gives this atom."""
    head, arguments = atom
    if not head.symmetries:
        return [arguments]
    return [arguments, *(tuple([arguments[place] for place in order]) for order in head.symmetries)]


def renamed(monomial: Monomial, names: Mapping[Variable, Variable]) -> Monomial:
    factors = []
    for factor in monomial:
        (head, arguments), exponent = factor
        if not arguments:
            factors.append(factor)
            continue
        moved = tuple(map(names.get, arguments, arguments))
        factors.append(((head, min(arrangements((head, moved))) if head.symmetries else moved), exponent))
    factors.sort()
    return tuple(factors)


def outline(monomial: Monomial) -> tuple[tuple[Head, Rational], ...]:
    """What no renaming of variables changes."""
    return tuple(sorted((atom[0], exponent) for atom, exponent in monomial))


def _describe(factor: Factor) -> str:
    (head, arguments), exponent = factor
    label: Hashable = head.label
    name = type(head.kind).__name__ if label is None else str(label)
    inside = f"({', '.join(map(repr, head.parts))})" if head.parts else ""
    return f" {name}{inside}{list(arguments) or ''}{'' if exponent == 1 else f'^{exponent}'}"
