"""The atoms and index variables of one proof. Equal templates get one head."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import permutations
from typing import TYPE_CHECKING, Any

from prml_sym.symbolic.form.budget import Budget
from prml_sym.symbolic.form.polynomial import (
    Atom,
    Head,
    Kind,
    Monomial,
    Poly,
    Rational,
    Span,
    Variable,
    View,
    Writer,
    arrangements,
    whole,
)
from prml_sym.terms.node import Key

if TYPE_CHECKING:
    from prml_sym.symbolic.context.knowledge import Knowledge
    from prml_sym.terms.nodes import Subset, Symbol, Term

FIRST_VARIABLE = 1_000_000
"""Smaller numbers are the slots of templates."""
MOST_PERMUTED = 4
UNROLLED = 12

Spelling = tuple[Sequence[Poly], Sequence[Variable], Sequence[Variable]]
"""One way to write an atom: its parts, an order of its free variables, and one of its bound variables."""


class Index(Kind):
    """An index variable, as a number."""

    def rebuild(self, view: View) -> Poly:
        return view.raised()

    def is_integer(self, view: View) -> bool:
        return True

    def to_term(self, view: View, writer: Writer) -> Term:
        return writer.index(view.atom[1][0])


INDEX = Index()


class Ring:
    knowledge: Knowledge

    def __init__(self, budget: Budget, knowledge: Callable[[Ring], Knowledge], unrolled: int) -> None:
        self.budget = budget
        self.unrolled = unrolled
        """Sums of at most this many terms are written out."""
        self.zero, self.one = Poly(self, {}), Poly(self, {(): 1})
        self.spans: dict[Variable, Span] = {}
        self._heads: dict[Hashable, Head] = {}
        self._views: dict[Atom, View] = {}
        self._indices: dict[Variable, Poly] = {}
        self._atoms: dict[Hashable, Poly] = {}
        self._numbers: dict[Hashable, int] = {}
        self._axes: dict[tuple[Poly, int], Variable] = {}
        self.axes: set[Variable] = set()
        self.memo: dict[Hashable, Any] = {}
        """For results that do not depend on what is known."""
        self.symmetric: set[Key] = set()
        """The symbols of which some fact says that they, or some members, are symmetric."""
        self.shapes: dict[Key, Symbol] = {}
        self.subsets: dict[Key, Subset] = {}
        """These two keep what is needed to write a symbol or a subset out again."""
        self.index_head = self._head(INDEX, None, (), (), ())
        self.knowledge = knowledge(self)

    def coerce(self, value: Poly | Rational) -> Poly:
        return value if isinstance(value, Poly) else Poly(self, {(): whole(value)} if value else {})

    def monomial(self, factors: Monomial, coefficient: Rational = 1) -> Poly:
        return self.collect(((factors, coefficient),))

    def collect(self, terms: Iterable[tuple[Monomial, Rational]]) -> Poly:
        """The sum of terms whose factors are in order. Exponents outside their windows are folded."""
        found: dict[Monomial, Rational] = {}
        for monomial, coefficient in terms:
            for place, (atom, exponent) in enumerate(monomial):
                window = atom[0].window
                if window and not window[0] <= exponent < window[1]:
                    rest = self.monomial(monomial[:place] + monomial[place + 1 :], coefficient)
                    for folded, share in (atom[0].kind.fold(self.open(atom), exponent) * rest).terms.items():
                        found[folded] = found.get(folded, 0) + share
                    break
            else:
                found[monomial] = found.get(monomial, 0) + coefficient
        return Poly(self, {monomial: whole(c) for monomial, c in found.items() if c})

    def total(self, summands: Iterable[Poly]) -> Poly:
        parts = [summand for summand in summands if summand.terms]
        if len(parts) <= 1:
            return parts[0] if parts else self.zero
        found: dict[Monomial, Rational] = {}
        for summand in parts:
            if not found:
                found.update(summand.terms)
                continue
            self.budget.spend(1 + len(summand.terms) // 4)
            for monomial, coefficient in summand.terms.items():
                if together := found.get(monomial, 0) + coefficient:
                    found[monomial] = whole(together)
                else:
                    del found[monomial]
        return Poly(self, found)

    def product(self, factors: Iterable[Poly]) -> Poly:
        result = self.one
        for factor in factors:
            result = factor if result is self.one else result * factor
        return result

    def variable(self, lower: Poly | None, upper: Poly | None) -> Variable:
        """A new integer variable. Whatever mentions it is meant only for its values in this span."""
        variable = FIRST_VARIABLE + len(self.spans)
        self.spans[variable] = (lower, upper)
        return variable

    def bounds(self, variable: Variable) -> tuple[Poly, Poly]:
        """The span of a variable that is summed over, and so has both ends."""
        lower, upper = self.spans[variable]
        assert lower is not None and upper is not None
        return lower, upper

    def index(self, variable: Variable) -> Poly:
        if (index := self._indices.get(variable)) is None:
            index = self._indices[variable] = Poly(self, {(((self.index_head, (variable,)), 1),): 1})
        return index

    def axis(self, size: Poly, role: int) -> Variable:
        """The one variable from 1 to `size` that all matrices use in this role."""
        if (size, role) not in self._axes:
            self._axes[size, role] = self.variable(self.one, size)
            self.axes.add(self._axes[size, role])
        return self._axes[size, role]

    def off_axes(self, *polys: Poly) -> dict[Variable, Variable]:
        """New names for the axes in `polys`, so that the matrices inside their atoms can be worked on."""
        present = self.axes & frozenset[Variable]().union(*(poly.variables for poly in polys))
        return {axis: self.variable(*self.spans[axis]) for axis in sorted(present)}

    def number(self, value: Hashable) -> int:
        """A serial number, by which things without an order of their own can be sorted."""
        return self._numbers.setdefault(value, len(self._numbers))

    def atom(
        self,
        kind: Kind,
        label: Hashable,
        parts: Sequence[Poly],
        bound: Sequence[Variable] = (),
        also: Iterable[Sequence[Poly]] = (),
    ) -> Poly:
        """An atom just as given. `also` lists other parts that are known to give the same value."""
        ways = (tuple(parts), *map(tuple, also))
        place = (kind, label, ways, tuple(bound))
        if (made := self._atoms.get(place)) is None:
            ends = [end for variable in bound for end in self.spans[variable] if end is not None]
            spellings = ((way, order, bound) for way in ways for order in _orders([*way, *ends], bound))
            made = self._atoms[place] = self.least_atom(kind, label, spellings)
        return made

    def least_atom(self, kind: Kind, label: Hashable, spellings: Iterable[Spelling]) -> Poly:
        """The atom whose template is the least of these equal spellings. Ties are its symmetries."""
        found = []
        for parts, free, bound in spellings:
            self.budget.spend(4)
            slots = {variable: slot for slot, variable in enumerate((*free, *bound))}
            template = tuple(part.renamed(slots) for part in parts)
            spans = tuple(_renamed_span(self.spans[variable], slots) for variable in bound)
            order = [part.key for part in template] + [e.key for span in spans for e in span if e is not None]
            found.append((order, tuple(free), template, spans))
        if len(found) == 1:
            _, arguments, template, spans = found[0]
            return Poly(self, {(((self._head(kind, label, template, spans, ()), arguments), 1),): 1})
        least, arguments, template, spans = min(found, key=lambda spelling: spelling[:2])
        ties = {tuple(map(arguments.index, s[1])) for s in found if s[0] == least and s[1] != arguments}
        head = self._head(kind, label, template, spans, tuple(sorted(ties)))
        return Poly(self, {(((head, min(arrangements((head, arguments)))), 1),): 1})

    def _head(
        self,
        kind: Kind,
        label: Hashable,
        parts: tuple[Poly, ...],
        spans: tuple[Span, ...],
        symmetries: tuple[tuple[int, ...], ...],
    ) -> Head:
        identity = (kind, label, parts, spans, symmetries)
        if (head := self._heads.get(identity)) is None:
            head = self._heads[identity] = Head(len(self._heads))
            inside = [*parts, *(end for span in spans for end in span if end is not None)]
            head.kind, head.label, head.parts, head.spans, head.symmetries = identity
            named = getattr(label, "key", None)
            head.symbols = frozenset([named] if isinstance(named, Key) else []).union(
                *(part.symbols for part in inside)
            )
            head.kinds = frozenset([kind]).union(*(part.kinds for part in inside))
            head.window = kind.window(parts)
        return head

    def open(self, atom: Atom) -> View:
        """The same view each time; see `open_afresh`."""
        if (view := self._views.get(atom)) is None:
            view = self._views[atom] = self.open_afresh(atom)
        return view

    def open_afresh(self, atom: Atom) -> View:
        """A view whose bound variables occur nowhere else."""
        head, arguments = atom
        names = dict(enumerate(arguments))
        if not head.spans:
            parts = tuple([part.renamed(names) for part in head.parts]) if arguments else head.parts
            return View(self, head.kind, head.label, parts, (), atom)
        bound = tuple(self.variable(*_renamed_span(span, names)) for span in head.spans)
        names.update(enumerate(bound, len(arguments)))
        return View(self, head.kind, head.label, tuple(p.renamed(names) for p in head.parts), bound, atom)

    def inspect(self, atom: Atom) -> View:
        """A view in which any matrix can be worked on, for questions whose answer mentions no variable."""
        if not atom[0].spans or self.axes.isdisjoint(atom[1]):
            return self.open(atom)
        unit = Poly(self, {((atom, 1),): 1})
        return self.open(unit.renamed(self.off_axes(unit)).atoms[0])

    def view(self, poly: Poly, kind: Kind) -> View | None:
        """If `poly` is one atom of this kind, its view."""
        atom = poly.as_atom
        return self.open(atom) if atom and atom[0].kind is kind else None


def _renamed_span(span: Span, names: dict[Variable, Variable]) -> Span:
    lower, upper = span
    return None if lower is None else lower.renamed(names), None if upper is None else upper.renamed(names)


def _orders(parts: list[Poly], bound: Sequence[Variable]) -> Iterator[tuple[Variable, ...]]:
    """Free variables in order of the first part that has them; those that come together, in every order."""
    orders: list[tuple[Variable, ...]] = [()]
    seen = set(bound)
    for part in parts:
        if new := sorted(part.variables - seen):
            seen.update(new)
            endings = list(permutations(new)) if len(new) <= MOST_PERMUTED else [tuple(new)]
            orders = [order + ending for order in orders for ending in endings]
    return iter(orders)
