"""Uses an assumption such as p(x, y) = p(x) p(y), which gives a function in terms of its own marginals.

That cannot eliminate the function, so it is put in once, everywhere. The marginals then come out unchanged.
"""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.symbolic.analysis.integrals import INTEGRAL
from prml_sym.symbolic.atoms.elementary import EXP, log
from prml_sym.symbolic.atoms.sums import SUM
from prml_sym.symbolic.atoms.symbols import SYMBOL
from prml_sym.symbolic.form.factoring import reciprocal
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import Poly
from prml_sym.symbolic.tactics.elimination import Solution


def factorisations(equation: Known) -> Iterator[Solution]:
    poly, ring = equation.poly, equation.poly.ring
    for atom in poly.atoms if equation.variables else ():
        factor = ring.monomial(((atom, 1),))
        unknown = ring.open(atom).operand if atom[0].kind is EXP else factor
        view = ring.view(unknown, SYMBOL)
        if view is None or set(atom[1]) != set(equation.variables):
            continue
        groups = poly.grouped(atom.__eq__)
        coefficient, rest = groups.pop(((atom, 1),), ring.zero), groups.pop((), ring.zero)
        holders = {other[0].kind for other in rest.atoms if view.label.key in other[0].symbols}
        if holders and holders <= {SUM, INTEGRAL} and not groups and ring.knowledge.is_nonzero(coefficient):
            value: Poly = -rest * reciprocal(coefficient)
            yield Solution(unknown, value if unknown == factor else log(value), equation)
