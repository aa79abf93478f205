"""`to_sympy` and the way back, on random terms."""

import sympy
from hypothesis import assume, given
from properties.strategies import DEFINITIONS, SUBSET, Grammar, built, equation, seeded

from prml_sym import numeric
from prml_sym.interop.scopes import set_aside
from prml_sym.interop.symbols import unmarked
from prml_sym.terms import nodes as t
from prml_sym.terms.node import distinct_parts
from prml_sym.terms.substitution import expand


def has_a_stock_form(term):
    return not any(part == SUBSET or isinstance(part, t.Average) for part in distinct_parts(term))


@seeded
@given(built(Grammar.any_term))
def test_the_round_trip_keeps_the_value(term):
    assume(has_a_stock_form(term))
    with set_aside():
        stock = expand(term, DEFINITIONS).to_sympy()
    assert not any(isinstance(part, t.Term) for part in sympy.preorder_traversal(stock))
    again, _ = unmarked(t.as_term(stock))
    assert again.shape == term.shape
    assert numeric.examine(equation(term, again), points=3, thorough=False).counterexample is None
