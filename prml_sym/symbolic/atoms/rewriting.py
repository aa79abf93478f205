"""Substitution into a normal form. Every atom that is touched is built again by its kind's rules."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from prml_sym.symbolic.atoms.elementary import rational_power
from prml_sym.symbolic.form.polynomial import Atom, Kind, Monomial, Poly, Variable, View, is_guard, mentioning
from prml_sym.symbolic.form.ring import INDEX
from prml_sym.terms.node import Key


def map_atoms(poly: Poly, touched: Callable[[Atom], bool], image: Callable[[Atom], Poly]) -> Poly:
    """Replace outermost atoms. Guards go first, since what they protect may have no value."""
    ring = poly.ring
    if not any(map(touched, poly.atoms)):
        return poly

    if atom := poly.as_atom:
        return image(atom)

    def product(factors: Monomial) -> Poly:
        result = ring.one
        for atom, exponent in sorted(factors, key=lambda factor: not is_guard(factor[0])):
            result *= rational_power(image(atom), exponent)
            if not result and is_guard(atom):
                break
        return result

    return ring.total(product(factors) * rest for factors, rest in poly.grouped(touched).items())


def with_parts(view: View, change: Callable[[Poly], Poly]) -> View:
    """The view with its parts and its bound variables' spans changed."""
    ring = view.ring
    names = {}
    for variable in view.bound:
        lower, upper = (None if end is None else change(end) for end in ring.spans[variable])
        if (lower, upper) != ring.spans[variable]:
            names[variable] = ring.variable(lower, upper)
    parts = tuple(change(part.renamed(names)) for part in view.parts)
    bound = tuple(names.get(variable, variable) for variable in view.bound)
    return View(ring, view.kind, view.label, parts, bound, view.atom, not names and parts == view.parts)


def rebuilt(view: View) -> Poly:
    if not view.is_intact:
        return view.kind.rebuild(view)
    memo = view.ring.knowledge.memo
    if (built := memo.get(("rebuilt", view.atom))) is None:
        built = memo["rebuilt", view.atom] = view.kind.rebuild(view)
    return built


def rewrite(
    poly: Poly,
    touched: Callable[[Atom], bool],
    build: Callable[[View], Poly] = rebuilt,
    then: Callable[[Poly], Poly] = lambda part: part,
) -> Poly:
    """From the inside out: `build` each touched atom from its new parts, and pass each part to `then`."""
    ring = poly.ring
    images: dict[Atom, Poly] = {}

    def image(atom: Atom) -> Poly:
        if atom not in images:
            ring.budget.spend(3)
            images[atom] = build(with_parts(ring.open_afresh(atom), inside))
        return images[atom]

    def inside(part: Poly) -> Poly:
        return then(map_atoms(part, touched, image))

    if not any(map(touched, poly.atoms)):
        return then(poly)
    names = ring.off_axes(poly)
    return inside(poly.renamed(names)).renamed(undone(names))


def undone(names: Mapping[Variable, Variable]) -> dict[Variable, Variable]:
    return {new: old for old, new in names.items()}


def refreshed(poly: Poly) -> Poly:
    """Built again, so as to use all that is known by now."""
    return rewrite(poly, lambda atom: True)


def containing(*kinds: Kind) -> Callable[[Atom], bool]:
    return lambda atom: not atom[0].kinds.isdisjoint(kinds)


def rewrite_kind(poly: Poly, kind: Kind, build: Callable[[View], Poly]) -> Poly:
    return rewrite(poly, containing(kind), lambda view: build(view) if view.kind is kind else rebuilt(view))


def substitute(poly: Poly, values: Mapping[Variable, Poly]) -> Poly:
    """Give index variables values, all at once. Each value must lie in its variable's span."""
    ring = poly.ring
    names = {old: new for old, value in values.items() if (new := value.as_variable) is not None}
    present = poly.variables & values.keys()
    same_spans = all(v in names and ring.spans[v] == ring.spans[names[v]] for v in present)
    if same_spans and len({names.get(v, v) for v in poly.variables}) == len(poly.variables):
        return poly.renamed(names)

    if not present:
        return poly
    aside = ring.off_axes(poly, *(values[variable] for variable in present))
    moved = {aside.get(variable, variable): values[variable].renamed(aside) for variable in present}

    def build(view: View) -> Poly:
        return moved[view.atom[1][0]] if view.kind is INDEX else rebuilt(view)

    def image(atom: Atom) -> Poly:
        memo, place = (
            ring.knowledge.memo,
            ("substituted", atom[0], *(moved[v] if v in moved else ring.index(v) for v in atom[1])),
        )
        if place not in memo:
            ring.budget.spend(3)
            memo[place] = build(with_parts(ring.open_afresh(atom), inside))
        known: Poly = memo[place]
        return known

    def inside(part: Poly) -> Poly:
        return map_atoms(part, touched, image)

    touched = mentioning(*moved)
    return inside(poly.renamed(aside)).renamed(undone(aside))


def replace_atom(poly: Poly, atom: Atom, value: Poly) -> Poly:
    """Put `value` for one atom, at any depth. Neither may mention an axis."""

    def touched(other: Atom) -> bool:
        return atom[0].symbols <= other[0].symbols and set(atom[1]) <= set(other[1])

    return rewrite(poly, touched, lambda view: value if view.atom == atom else rebuilt(view))


def views(poly: Poly, *kinds: Kind) -> Iterator[View]:
    """The atoms of these kinds at any depth, outermost first. Inner ones may mention bound variables."""
    ring = poly.ring
    pending = list(filter(containing(*kinds), poly.atoms))
    seen = set(pending)
    for atom in pending:
        ring.budget.spend()
        view = ring.open(atom)
        if view.kind in kinds:
            yield view
        ends = (end for variable in view.bound for end in ring.spans[variable] if end is not None)
        for inner in (inner for part in (*view.parts, *ends) for inner in part.atoms):
            if inner not in seen and not inner[0].kinds.isdisjoint(kinds):
                seen.add(inner)
                pending.append(inner)


def is_continuous_in(poly: Poly, key: Key) -> bool:
    rough = [kind for kind in poly.kinds if not kind.is_continuous]
    return not any(key in view.atom[0].symbols for view in views(poly, *rough))
