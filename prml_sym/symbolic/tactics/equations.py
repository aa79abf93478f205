"""Equations that follow from others, and those that atoms carry by their meaning.

An equation is a `Known` whose polynomial is 0 for all values of its variables. It has no condition: guards
are multiplied in.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from prml_sym.symbolic.atoms.elementary import EXP, LOG, absolute, exp, log
from prml_sym.symbolic.atoms.guards import delta, guard, within
from prml_sym.symbolic.atoms.inverses import (
    INVERSE,
    ROOT,
    definiteness,
    determinant,
    inverse,
    is_invertible,
    matrix_of,
)
from prml_sym.symbolic.atoms.matrix import ROW, Matrix
from prml_sym.symbolic.atoms.matrix_products import Chain, chains, multiplied_out
from prml_sym.symbolic.atoms.rewriting import substitute, views
from prml_sym.symbolic.atoms.sums import SUM, few_values, nonempty, solved_for, summation
from prml_sym.symbolic.atoms.symbols import SYMBOL, Use, symbol_entry
from prml_sym.symbolic.form.factoring import GROUP, assemble, divided_out, factor, reciprocal, times, together
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import (
    ANY_SIGN,
    NONNEGATIVE,
    NONZERO,
    POSITIVE,
    ZERO,
    Poly,
    Variable,
    View,
    is_guard,
    merged,
)
from prml_sym.symbolic.form.subscripts import Subscript, assignments, candidates, subscripts
from prml_sym.symbolic.tactics.matching import Pattern, flattened, pattern, weight
from prml_sym.terms.node import Key

MOST_FACTORED_TERMS = 120
MOST_UNITS = 4
AS_A_NUMBER = "number"


def restated(equation: Known, poly: Poly, *more: Variable) -> Known:
    """Another polynomial that is 0 wherever the equation applies."""
    ring = poly.ring
    variables = (*equation.variables, *more)
    needed = set(poly.variables)
    for variable in reversed(variables):
        if variable not in needed:
            poly *= nonempty(ring, variable)
        ends = (end.variables for end in ring.spans[variable] if end is not None and variable in needed)
        needed = needed.union(poly.variables, *ends)
    return Known(
        poly, ZERO, tuple(variable for variable in variables if variable in needed), None, equation.sources
    )


def plain(equation: Known) -> Known:
    """With no denominator, no repeated factor, and no factor that is known not to be 0."""
    poly = equation.poly if equation.condition is None else equation.poly * equation.condition
    poly = together(poly)[0]
    if 0 < len(poly.terms) <= MOST_FACTORED_TERMS:
        powers = factor(poly).powers
        poly = assemble(poly, [(base, 1) for base, _ in powers if not poly.ring.knowledge.is_nonzero(base)])
    return restated(equation, poly)


def without_exceptions(equation: Known) -> Iterator[Known]:
    """One that holds for i != n as one that holds for all i, with a delta to make up the difference."""
    poly, ring = equation.poly, equation.poly.ring
    for atom in poly.atoms:
        if is_guard(atom) and atom[0].label == NONZERO and ring.knowledge.is_defined(poly):
            rest, tested = poly.grouped(atom.__eq__).get(((atom, 1),), ring.zero), ring.open(atom).operand
            for variable in equation.variables:
                if (
                    rest * ring.open(atom).raised() == poly
                    and (solution := solved_for(tested, variable))
                    and within(solution[0], ring.spans[variable]) == 1
                ):
                    exception = guard(tested, ZERO) * substitute(rest, {variable: solution[0]})
                    yield restated(equation, rest - exception)


def written_out(equation: Known) -> list[Known]:
    """One equation for each value of a variable that has few."""
    ring = equation.poly.ring
    for variable in equation.variables:
        if _is_summable(equation, variable) and (values := few_values(ring, variable)) is not None:
            rest = _without(equation, variable)
            cases = (restated(rest, substitute(equation.poly, {variable: value})) for value in values)
            return [single for case in cases for single in written_out(case)]
    return [equation]


def _is_summable(equation: Known, variable: Variable) -> bool:
    """Its span has fixed ends, and no other span depends on it."""
    spans = equation.poly.ring.spans
    ends = (end for other in equation.variables for end in spans[other] if end is not None)
    return all(end is not None and not end.variables for end in spans[variable]) and all(
        variable not in end.variables for end in ends
    )


def _without(equation: Known, *variables: Variable) -> Known:
    return replace(equation, variables=tuple(v for v in equation.variables if v not in variables))


def instances(equation: Known, targets: Sequence[Subscript]) -> Iterator[Known]:
    """At subscripts other than a plain variable, and with two variables alike: matching does the rest."""
    ring = equation.poly.ring
    options = {
        variable: [ring.index(variable)]
        + [value for value in candidates(equation.poly, variable, targets) if value.as_variable is None]
        for variable in equation.variables
    }
    placed = {variable for _, value in subscripts(equation.poly) for variable in value.variables}
    for variable in set(equation.variables) - placed:
        options[variable] += [value for place, value in targets if place == AS_A_NUMBER]
    alike = [
        {variable: ring.index(first if variable == second else variable) for variable in equation.variables}
        for first, second in combinations(equation.variables, 2)
    ]
    for values in (*list(assignments(options))[1:], *alike):
        moved = [variable for variable, value in values.items() if value.as_variable != variable]
        mentioned = {v for value in values.values() for v in value.variables}
        new = ring.knowledge.unpinned(mentioned - set(equation.variables))
        if ring.knowledge.applies(equation, values) and all(_is_free_of(equation, v) for v in moved):
            yield restated(_without(equation, *moved), substitute(equation.poly, values), *new)


def at_fixed_places(equation: Known, targets: Sequence[Subscript]) -> Iterator[Known]:
    """At those of the subscripts that the equation does not have already."""
    ring, own = equation.poly.ring, all_subscripts([equation.poly])
    fixed = [target for target in targets if target not in own and not target[1].variables]
    options = {v: [ring.index(v), *candidates(equation.poly, v, fixed)] for v in equation.variables}
    for values in list(assignments(options))[1:]:
        moved = {variable: value for variable, value in values.items() if not value.variables}
        if all(_is_free_of(equation, variable) for variable in moved) and ring.knowledge.applies(
            equation, moved
        ):
            yield restated(_without(equation, *moved), substitute(equation.poly, moved))


def _is_free_of(equation: Known, variable: Variable) -> bool:
    ends = (end for other in equation.variables for end in equation.poly.ring.spans[other] if end is not None)
    return all(variable not in end.variables for end in ends)


def all_subscripts(polys: Iterable[Poly]) -> list[Subscript]:
    """Those under outermost sums too."""
    flats = (Poly(p.ring, {flattened(p.ring, monomial).factors: 1}) for p in polys for monomial, _ in p.key)
    return list(
        dict.fromkeys(found for flat in flats for found in subscripts(flat) if found[1].as_variable is None)
    )


def whole_numbers(poly: Poly) -> list[Subscript]:
    """Its integer symbols: values for a variable that is in no subscript, as in an exponent."""
    symbols = (view.raised() for view in views(poly, SYMBOL) if not view.atom[1])
    return [(AS_A_NUMBER, symbol) for symbol in symbols if poly.ring.knowledge.is_integer(symbol)]


def summed(equation: Known) -> Iterator[Known]:
    for variable in equation.variables:
        if _is_summable(equation, variable):
            yield restated(_without(equation, variable), summation(equation.poly, variable))


def sides(poly: Poly) -> list[Poly]:
    """Its terms, with those that have the same exponentials taken together if that leaves two."""
    groups = poly.grouped(lambda atom: atom[0].kind is EXP)
    return (
        [times(rest, factors) for factors, rest in groups.items()]
        if len(groups) == 2
        else list(poly.summands())
    )


def with_logarithms(equation: Known) -> Iterator[Known]:
    """From a = b with a side known not to be 0, ln|a| = ln|b|; from ln|a| = b, |a| = exp(b)."""
    poly, knowledge = equation.poly, equation.poly.ring.knowledge
    parts = sides(poly)
    if len(parts) == 2 and any(map(knowledge.is_nonzero, parts)):
        yield restated(equation, log(parts[0]) - log(parts[1]))
    for atom in (atom for atom in poly.atoms if atom[0].kind is LOG):
        groups = poly.grouped(atom.__eq__)
        coefficient = groups.pop(((atom, 1),), poly.ring.zero)
        if groups.keys() <= {()} and knowledge.is_nonzero(coefficient) and knowledge.is_defined(poly):
            value = -groups.get((), poly.ring.zero) * reciprocal(coefficient)
            yield restated(equation, absolute(poly.ring.open(atom).operand) - exp(divided_out(value)))


def of_squares(equation: Known) -> Iterator[Known]:
    """Terms of one sign that add up to 0 are each 0, and so is each term of such a sum."""
    poly, knowledge = equation.poly, equation.poly.ring.knowledge
    for side in (poly, -poly):
        if all(knowledge.has_sign(summand, NONNEGATIVE) for summand in side.summands()):
            for monomial, _ in side.key:
                factors, bound = flattened(poly.ring, monomial)
                body = Poly(poly.ring, {factors: 1})
                if knowledge.has_sign(body, NONNEGATIVE):
                    yield restated(equation, body, *bound)


def one_hot(equation: Known) -> Iterator[Known]:
    """If members of {0, 1} add up to 1, they are δ(k, c) for some c in their range. A new symbol names it."""
    poly, ring, knowledge = equation.poly, equation.poly.ring, equation.poly.ring.knowledge
    total = ring.view((poly - poly.offset).over(-poly.offset), SUM) if poly.offset else None
    member = total.operand.as_atom if total and len(total.bound) == 1 else None
    if (
        not total
        or not member
        or knowledge.values(member) != (0, 1)
        or not poly.variables <= set(equation.variables)
    ):
        return
    (variable,), indices = total.bound, tuple(map(ring.index, equation.variables))
    choice = symbol_entry(Use(Key(f"#{ring.number(object())}", len(indices)), ring.one, ring.one, indices))
    lower, upper = ring.bounds(variable)
    knowledge.learn(replace(equation, poly=choice, signs=ANY_SIGN, is_integer=True))
    for gap in (choice - lower, upper - choice):
        knowledge.learn(replace(equation, poly=gap, signs=NONNEGATIVE))
    yield restated(equation, total.operand - delta(ring.index(variable), choice), variable)


def is_axis_like(poly: Poly, variable: Variable) -> bool:
    lower, upper = poly.ring.spans[variable]
    return (
        lower == 1 and upper is not None and not upper.variables and few_values(poly.ring, variable) is None
    )


def as_column(poly: Poly, variable: Variable) -> Matrix:
    ring = poly.ring
    size = ring.bounds(variable)[1]
    return Matrix.block(size, ring.one, poly.renamed({variable: ring.axis(size, ROW)}))


def multiplied(poly: Poly, variable: Variable, matrix: Matrix) -> Poly:
    """The square matrix times `poly`, taken as a column whose row is `variable`."""
    return (matrix @ as_column(poly, variable)).entry(poly.ring.index(variable), poly.ring.one)


def first_units(poly: Poly, variable: Variable) -> list[Matrix]:
    """Invertible matrices worth taking off the front: those of the longest chains, and inverses."""
    if not is_axis_like(poly, variable):
        return []
    found = sorted(chains(as_column(poly, variable)), key=len, reverse=True)
    links = dict.fromkeys(chain[0] for chain in found if len(chain) > 1)
    longest = {chain[0] for chain in found if chain and len(chain) == len(found[0])}
    return [m for m in links if (INVERSE.operand(m) or m in longest) and is_invertible(m)]


def unit_multiples(equation: Known) -> Iterator[Known]:
    """The equation with invertible matrices taken off its ends, one after another."""
    poly = equation.poly
    seen = {poly}
    for variable in filter(lambda variable: _is_summable(equation, variable), equation.variables):
        for _ in range(MOST_UNITS):
            options = [multiplied(poly, variable, inverse(unit)) for unit in first_units(poly, variable)]
            if not (options := [option for option in options if option not in seen]):
                break
            seen.update(options)
            yield from (restated(equation, option) for option in options)
            poly = options[0]


def between_square_chains(equation: Known) -> Iterator[Known]:
    """What follows from an equation between two products of square matrices."""
    poly, ring = equation.poly, equation.poly.ring
    for row, column in combinations(equation.variables, 2):
        if not is_axis_like(poly, row) or ring.spans[row] != ring.spans[column]:
            continue
        if not (_is_summable(equation, row) and _is_summable(equation, column)):
            continue
        size, rest = ring.bounds(row)[1], _without(equation, row, column)
        matrix = Matrix.unbound(poly, row, column)
        terms = sorted(chains(matrix).items(), key=lambda term: len(term[0]))
        if len(terms) < 2:
            continue
        (short, scale), others = terms[0], terms[1:]
        lone = multiplied_out(short, size).scaled(scale)
        yield restated(rest, determinant(lone) - determinant(lone - matrix))
        long: Chain = others[0][0]
        is_multiple_of_identity = len(others) == 1 and not short and ring.knowledge.is_nonzero(scale)
        if is_multiple_of_identity and len(long) > 1 and long[0].width == size:
            first, after = long[0], multiplied_out(long[1:], size).scaled(others[0][1])
            for result in (after @ first + lone, inverse(first).scaled(scale) + after):
                yield restated(equation, result.entry(ring.index(row), ring.index(column)))


def _distinct(found: Iterable[View]) -> list[View]:
    return list({view.atom[0]: view for view in found}.values())


def _anywhere(view: View) -> View:
    """The atom over variables with no bounds. An equation that must match it there needs no range."""
    head, arguments = view.atom
    return view.ring.open_afresh((head, tuple(view.ring.variable(None, None) for _ in arguments)))


def division_rules(poly: Poly) -> list[Pattern]:
    """P / P = 1 for each denominator that depends on an index, as rules that lower the numerator's degree."""
    ring = poly.ring
    rules = []
    for view in map(_anywhere, _distinct(view for view in views(poly, GROUP) if view.atom[1])):
        below = ((view.atom, -1),)
        unity = times(view.operand, below) - 1
        lead = max(view.operand.terms, key=lambda monomial: (weight(flattened(ring, monomial)), monomial))
        rules.append(pattern(Known(unity, ZERO, view.atom[1]), merged(lead, below), divide=False))
        for atom in view.operand.atoms:
            lacking = [monomial for monomial in view.operand.terms if atom not in dict(monomial)]
            if len(lacking) == 1 and lacking[0] != lead:
                step = ((atom, -min(dict(m)[atom] for m in view.operand.terms if m not in lacking)),)
                equation = Known(times(unity, step), ZERO, view.atom[1])
                rules.append(pattern(equation, merged(merged(lacking[0], step), below), divide=False))
    return [rule for rule in rules if rule]


def of_inverses(poly: Poly) -> list[Known]:
    """M M^-1 = I = M^-1 M for the inverses in `poly` that are known to exist."""
    ring = poly.ring
    found: dict[Matrix, None] = {}
    for view in views(poly, INVERSE):
        if not ring.view(view.parts[2], SYMBOL) and is_invertible(matrix := matrix_of(view)):
            found.update(dict.fromkeys((matrix, matrix.T)))
    equations = []
    for matrix in {INVERSE.of(matrix).cell.atoms[0][0]: matrix for matrix in found}.values():
        parameters = ring.knowledge.unpinned(matrix.cell.variables - ring.axes)
        row, column = (ring.variable(ring.one, matrix.height) for _ in range(2))
        place = ring.index(row), ring.index(column)
        for side in dict.fromkeys((matrix, matrix.T)):
            unity = (side @ INVERSE.of(side)).entry(*place) - delta(*place)
            equations.append(Known(unity, ZERO, (*parameters, row, column)))
    return equations


def of_roots(poly: Poly) -> Iterator[Known]:
    """How a square root R meets its matrix M and their inverses."""
    ring = poly.ring
    for matrix in dict.fromkeys(map(matrix_of, views(poly, ROOT))):
        if definiteness(matrix) == POSITIVE and matrix.is_whole:
            half, undone = ROOT.of(matrix), inverse(matrix)
            back = inverse(half)
            parameters = ring.knowledge.unpinned(matrix.cell.variables - ring.axes)
            axes = [ring.variable(ring.one, matrix.height) for _ in range(2)]
            for zero in (
                half @ undone - back,
                back @ matrix - half,
                back @ back - undone,
                half @ matrix - matrix @ half,
            ):
                yield Known(zero.entry(*map(ring.index, axes)), ZERO, (*parameters, *axes))
