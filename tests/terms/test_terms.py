import pickle
import weakref

import pytest
import sympy

from prml_sym.latex.printing import to_latex
from prml_sym.terms import nodes as t
from prml_sym.terms.conditions import conditions
from prml_sym.terms.conventions import conventions
from prml_sym.terms.shapes import misfits, multiply
from prml_sym.terms.substitution import CircularDefinition, expand, substitute

x, y, i, j, N, M = map(t.Symbol, "xyijNM")
u, v = (t.Symbol(rf"\mathbf{{{name}}}", (N, t.ONE)) for name in "uv")
A, B = t.Symbol(r"\mathbf{A}", (N, N)), t.Symbol(r"\mathbf{B}", (N, M))


def a(*indices):
    return t.Symbol("a", indices=indices)


def f(*arguments):
    return t.Symbol("f", arguments=arguments)


def total(body, index):
    return t.Sum(body, index, t.Range(t.ONE, N))


def test_terms_stay_as_written():
    assert to_latex(x / x) == r"\frac{x}{x}"
    assert (u - u).shape == (N, t.ONE)
    assert to_latex((A * B).T) == r"(\mathbf{A} \mathbf{B})^{\mathrm{T}}"


def test_terms_mix_with_stock_sympy():
    assert isinstance(x, sympy.Expr)
    assert to_latex(sympy.Rational(1, 2) * x + sympy.exp(y)) == r"\frac{1}{2} x + \exp(y)"
    assert to_latex(x + sympy.Symbol("z")) == "x + z"


def test_a_decimal_is_exact():
    assert t.as_term(0.1) == t.as_term(sympy.Rational(1, 10))


def test_a_chained_comparison_is_an_error_and_not_half_a_fact():
    with pytest.raises(TypeError, match="two facts"):
        _ = 0 < x < 1


def test_a_term_survives_pickling():
    term = total(a(i) * x, i)
    assert pickle.loads(pickle.dumps(term)) == term


def test_substitution_renames_a_bound_index():
    assert to_latex(substitute(total(a(i) * a(j), i), {j: i})) == r"\sum_{i'=1}^{N} a_{i'} a_{i}"


def test_substitution_is_simultaneous():
    assert substitute(x - y, {x: y, y: x}) == y - x


def test_a_family_is_replaced_under_a_sum():
    assert substitute(total(a(i), i), {a(j): j * x}) == total(i * x, i)


def test_a_derivative_is_taken_before_its_variable_is_replaced():
    slope = t.Derivative(x * y, x)
    assert substitute(slope, {y: x}) == t.At(slope, (t.Definition(y, x),))


def test_a_parameter_reaches_into_other_definitions():
    definitions = [t.Definition(y, 2 * x), t.Definition(f(x), y**2)]
    assert expand(f(j), definitions) == (2 * j) ** 2


def test_a_summation_index_does_not_reach_into_definitions():
    assert to_latex(expand(total(y, i), [t.Definition(y, a(i))])) == r"\sum_{i'=1}^{N} a_{i}"


def test_circular_definitions_are_refused():
    with pytest.raises(CircularDefinition):
        expand(x, [t.Definition(x, y), t.Definition(y, x + 1)])


def test_a_misfit_names_both_shapes():
    assert [(m.first, m.second) for m in misfits(B * u)] == [((N, M), (N, t.ONE))]
    assert not list(misfits(B.T * u))


def test_an_inner_product_inside_a_run_of_factors_is_a_scalar():
    assert multiply([A, u.T, v]) == A * (u.T * v)


def test_conditions_name_denominators_but_not_evident_ones():
    term = 1 / (1 + t.Call("exp", (x,))) + total(1 / a(i), i)
    assert [to_latex(need) for need in conditions(term)] == [
        r"a_{i} \ne 0 \quad \forall i \in \{1, \dots, N\}"
    ]


def test_limits_are_positive_integers_unless_said_otherwise():
    fact = t.Relation("=", total(a(i), i), a(j))
    assert conventions(fact, []) == (t.Member(N, t.NATURALS), t.Member(j, t.INTEGERS))
    assert conventions(fact, [t.Member(N, t.Range(t.ZERO, t.INFINITY))]) == (t.Member(j, t.INTEGERS),)


@pytest.mark.parametrize(
    ("term", "latex"),
    [
        (x - (y - 1), "x - (y - 1)"),
        (x * -y, "x (-y)"),
        ((-x) ** 2, "(-x)^{2}"),
        ((x + y) * 2, r"(x + y) \cdot 2"),
        ((-x + y) * x, "(-x + y) x"),
        (t.Call("log", (x,)) * y, r"(\ln x) y"),
        (total(a(i), i) * x, r"\left( \sum_{i=1}^{N} a_{i} \right) x"),
        (total(x, i) + a(i), r"\left( \sum_{i=1}^{N} x \right) + a_{i}"),
        (A[i, j] * u[i], "A_{ij} u_{i}"),
    ],
)
def test_printing_keeps_the_grouping(term, latex):
    assert to_latex(term) == latex


def test_equal_terms_are_one_object_however_they_are_built():
    built = t.Symbol("a", t.SCALAR, (i,), ()) + 1
    assert a(i) + 1 is built is pickle.loads(pickle.dumps(built))
    assert built != a(j) + 1 and built != sympy.Symbol("a")


def test_a_term_that_nothing_holds_is_freed():
    held = weakref.ref(t.Symbol("a name used nowhere else") * x)
    assert held() is None


def test_blocks_of_no_rows_have_a_number_for_their_height():
    empty = t.Zero((t.ZERO, t.ONE))
    assert t.Block(((empty,), (empty,))).shape == (t.ZERO, t.ONE)
