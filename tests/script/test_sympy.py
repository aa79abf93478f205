"""Stock SymPy in and out."""

import pytest
import sympy as sp

from prml_sym import UsageError, check_claim
from prml_sym.kernel.judge import judge
from prml_sym.script import E, Exercise, Normal, Product, Sum, det, diff, eye, inv, log, norm, subs, without
from prml_sym.script.checking import check
from prml_sym.script.claiming import derivation_of
from prml_sym.terms import nodes as t
from prml_sym.terms.node import node

x, y = sp.symbols("x y", real=True)
p, minus = sp.Symbol("p", positive=True), sp.Symbol("q", negative=True)
i, j = sp.symbols("i j", integer=True)
N, M = sp.symbols("N M", integer=True, positive=True)
a, b, f = sp.IndexedBase("a"), sp.IndexedBase("b", positive=True), sp.Function("f")
A, B, R = sp.MatrixSymbol("A", N, N), sp.MatrixSymbol("B", N, N), sp.MatrixSymbol("R", N, M)
u, w = sp.MatrixSymbol("u", N, 1), sp.MatrixSymbol("w", N, 1)


def eq(left, right):
    return sp.Eq(left, right, evaluate=False)


def verdict(claim, assume=(), define=()):
    (step,) = check(derivation_of(claim, assume, define), judge)
    return step.verdict


@pytest.mark.parametrize(
    ("left", "right", "wrong"),
    [
        ((x + y) ** 2, x**2 + 2 * x * y + y**2, x**2 + y**2),
        (sp.Abs(p, evaluate=False), p, -p),
        (sp.Abs(minus, evaluate=False), -minus, minus),
        (sp.Sum(a[i] + 1, (i, 1, N)), N + sp.Sum(a[j], (j, 1, N)), 1 + sp.Sum(a[j], (j, 1, N))),
        (sp.log(sp.Product(b[i], (i, 1, N))), sp.Sum(sp.log(b[i]), (i, 1, N)), sp.Sum(b[i], (i, 1, N))),
        (sp.Sum(a[j], (j, 1, i), (i, 1, 2)), 2 * a[1] + a[2], a[1] + 2 * a[2]),
        (sp.Derivative(f(x**2), x), f(x**2).diff(x), f(x).diff(x)),
        (sp.Derivative(x**3, x, 2), 6 * x, 3 * x**2),
        (sp.Integral(sp.exp(-p * x**2), (x, -sp.oo, sp.oo)), sp.sqrt(sp.pi / p), sp.pi / p),
        (sp.Transpose(A * B), B.T * A.T, A.T * B.T),
        (sp.Trace(w * u.T), u.T * w, w.T * w),
        (sp.Derivative(sp.Trace(A * B), A), B.T, B),
        ((A * w)[0, 0], sp.Sum(A[0, i] * w[i, 0], (i, 0, N - 1)), A[0, 0] * w[0, 0]),
        (sp.Piecewise((x, x > 0), (-x, True)), sp.Abs(x), x),
        (sp.Limit(sp.sin(x) / x, x, 0, "+-"), 1, 0),
        (sp.Float("0.1") * x, x / 10, x / 9),
        (sp.Determinant(sp.Matrix([[x, 1], [2, y]])), x * y - 2, x * y + 2),
    ],
    ids=str,
)
def test_sympys_expressions_keep_their_meaning(left, right, wrong):
    assert verdict(eq(left, right)) == "proved"
    assert verdict(eq(left, wrong)) == "refuted"


def test_a_limit_of_sympys_is_from_one_side():
    assert verdict(eq(sp.Limit(sp.Abs(x) / x, x, 0), 1)) in ("proved", "tested")
    assert verdict(eq(sp.Limit(sp.Abs(x) / x, x, 0, "-"), 1)) == "refuted"


def test_a_claim_takes_hypotheses_and_definitions_in_either_language():
    claim = eq(sp.Abs(x), x)
    assert [verdict(claim, assume) for assume in ([], [x > 1], ["x > 1"])] == ["refuted", "proved", "proved"]
    assert verdict(sp.Sum(a[i], (i, 1, N)) > 0, [a[i] > 0]) == "proved"
    assert verdict(sp.Sum(a[i], (i, 1, N)) > 0, [a[N] > 0]) == "refuted"
    assert verdict(eq(A.T, A), [sp.Q.symmetric(A)]) == "proved"
    assert verdict(eq(f(2 * y), 4 * y**2), define=[eq(f(x), x**2)]) == "proved"


def test_check_claim_reports_on_a_relation():
    report = check_claim(sp.Eq((x + 1) ** 2, x**2 + 1), assume=x > 0)
    assert (report.verdict, report.exit_status, len(report.steps)) == ("refuted", 1, 1)
    assert "check_claim(sp.Eq(" in str(report)


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        (sp.Eq(x, x), "already turned"),
        (x + 1, "not a relation"),
        (x == y, "not with =="),
        (eq(sp.Abs(x), sp.Symbol("x", positive=True)), "two different SymPy symbols"),
        (eq(sp.Symbol("z", complex=True), 1), "complex"),
        (eq(sp.Symbol("k", odd=True), 1), "odd"),
        (eq(sp.I * x, 1), "ImaginaryUnit"),
        (eq(sp.besselj(1, x), 1), "besselj"),
        (eq(sp.Integral(x, x), x**2 / 2), "give both limits"),
    ],
    ids=str,
)
def test_what_cannot_be_taken_is_refused(claim, message):
    with pytest.raises(UsageError, match=message):
        check_claim(claim)


def test_a_script_mixes_both_kinds_of_symbol():
    ex = Exercise("Mixed")
    v, c = ex.vectors("v", N), ex.scalars("c")
    square = ex.define("g", p * (x - c) ** 2, of=[x])
    ex.step(diff(square(x), x), r"2 p (x - c)")
    ex.step(diff(v.T @ A @ v, v), (A + A.T) * v)
    ex.step(Sum(a[i] * c, (i, 1, N)), c * sp.Sum(a[i], (i, 1, N)))
    ex.solve(sp.Eq(p * x, 1), x, 1 / p)
    assert [step.verdict for step in check(ex, judge) if step.verdict != "given"] == ["proved"] * 4
    with pytest.raises(ValueError, match="more assumptions"):
        ex.step(abs(c), sp.Symbol("c", positive=True))


@pytest.fixture
def ours():
    ex = Exercise("Ours")
    a, b, s = *ex.scalars("a b"), ex.scalars(r"\sigma", positive=True)
    N = ex.sizes("N")
    n = ex.indices("n", N)
    x, w, A = ex.scalars("x_n"), ex.vectors("w", N), ex.matrices("A", N)
    L = ex.define("L", a**2 + b)
    return type("Symbols", (), dict(locals()))


CALLS = {
    "solve": lambda e, a: sp.solve(e, a),
    "diff": lambda e, a: sp.diff(e, a),
    "integrate": lambda e, a: sp.integrate(e, (a, 0, 1)),
    "limit": lambda e, a: sp.limit(e, a, 1),
    "series": lambda e, a: sp.series(e, a, 0, 2),
    "solveset": lambda e, a: sp.solveset(e, a),
    "linsolve": lambda e, a: sp.linsolve([e], [a]),
    "roots": lambda e, a: sp.roots(e, a),
    "degree": lambda e, a: sp.degree(e, a),
    "Poly": lambda e, a: sp.Poly(e, a).all_coeffs(),
    "summation": lambda e, a: sp.summation(e, (a, 1, 3)),
    "lambdify": lambda e, a: sp.lambdify(a, e)(1),
    "jacobian": lambda e, a: sp.Matrix([e]).jacobian([a]),
    "subs": lambda e, a: sp.exp(e).subs(a, 1),
    "xreplace": lambda e, a: sp.exp(e).xreplace({sp.sympify(a): 1}),
    "has": lambda e, a: e.has(a),
    "coeff": lambda e, a: e.coeff(a),
    "free_symbols": lambda e, a: e.free_symbols,
    "is_polynomial": lambda e, a: e.is_polynomial(a),
    "is_constant": lambda e, a: e.is_constant(),
    "as_independent": lambda e, a: e.as_independent(a),
    "equals": lambda e, a: e.equals(0),
    "collect": lambda e, a: sp.collect(e, a, evaluate=False),
    "apart": lambda e, a: sp.apart(sp.Pow(e, -1), a),
    "singularities": lambda e, a: sp.singularities(sp.Pow(e, -1), a),
    "nonlinsolve": lambda e, a: sp.nonlinsolve([e], [a]),
    "Eq": lambda e, a: sp.Eq(e, a).subs(a, 1),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_function_of_sympys_is_right_or_says_why_not(ours, name):
    for term in (2 * ours.a - ours.b, ours.L, Sum(ours.x[ours.n] - ours.a, ours.n), ours.a * ours.w[1]):
        try:
            found = CALLS[name](term, ours.a)
        except TypeError as error:
            assert "to_sympy()" in str(error)
        else:
            assert found == CALLS[name](term.to_sympy(), ours.a.to_sympy())


def test_sympy_works_on_elementary_terms(ours):
    a, b = ours.a, ours.b
    assert sp.solve(2 * a - b, a) == [b.to_sympy() / 2]
    assert sp.diff(a**2 * b, a) == (2 * a * b).to_sympy()
    assert sp.simplify(a * b / a) == b.to_sympy()
    assert sp.latex(2 * a - b) == "2 a - b"
    assert sp.expand((a + b) ** 2) == (a**2 + 2 * a * b + b**2).to_sympy()
    assert sp.Abs(ours.s) == sp.Symbol("sigma", positive=True)
    with pytest.raises(TypeError, match="to_sympy"):
        sp.diff(log(det(ours.A)), ours.A)


@pytest.mark.parametrize(
    "function", ["exp", "log", "sqrt", "sin", "cos", "tanh", "erf", "gamma", "Abs", "atan"]
)
def test_sympys_elementary_functions_take_any_scalar_term(ours, function):
    term = ours.w.T @ ours.w + ours.L
    value = getattr(sp, function)(term)
    assert term in t.as_term(2 * value * sp.exp(ours.a * ours.b) - sp.log(term) / 3).walk()


def test_to_sympy_avoids_what_sympy_gets_wrong(ours):
    n, x, N, A = ours.n, ours.x, ours.N, ours.A
    size, stock = N.to_sympy(), A.to_sympy()
    assert diff(ours.L, ours.a).to_sympy().doit() == 2 * ours.a.to_sympy()
    assert diff(log(det(A)), A).to_sympy() == stock.I.T
    assert Sum(n**2, (n, 3, N)).to_sympy().subs(size, 1).doit() == 0
    assert Sum(x[n] * A, n).to_sympy().is_Matrix
    assert Product(n, without(n, 2)).to_sympy().subs(size, 4).doit() == 12
    share = diff(log(Sum(x[n], n)), x[n]).to_sympy().doit().subs({size: 2, n.to_sympy(): 1}).doit()
    assert share == (1 / (x[1] + x[2])).to_sympy()
    assert subs(diff(ours.L, ours.a), {ours.a: 3}).to_sympy().doit() == 6


def test_sympys_own_symbols_come_back_as_they_were():
    for stock in (sp.Sum(a[i] * p, (i, 1, N)), A * R, f(x) + sp.Symbol("alpha_1"), A[0, 1], sp.Eq(x, y)):
        ours = t.as_fact(stock) if isinstance(stock, sp.Rel) else t.as_term(stock)
        assert ours.to_sympy() == stock


@node
class Double(t.Abbreviation):
    operand: t.Term

    def unfold(self):
        return 2 * self.operand


def test_a_node_that_is_not_listed_is_unfolded_or_refused(ours):
    assert Double(ours.a).to_sympy() == 2 * ours.a.to_sympy()
    assert str(Double(ours.a) + 1) == "Double(a) + 1"
    with pytest.raises(TypeError, match="cannot be given to SymPy"):
        E(ours.a).to_sympy()


def test_terms_print_readably(ours):
    a, b, w, A, n = ours.a, ours.b, ours.w, ours.A, ours.n
    assert str(2 * a - b) == "2*a - b"
    assert str(-((a - b) ** 2) / (2 * ours.s)) == "-(a - b)**2/(2*sigma)"
    assert str(w.T @ inv(A + eye(ours.N)) @ w < norm(w)) == "w.T*(A + eye(N))**(-1)*w < norm(w)"
    assert str(Sum(log(Normal(ours.x[n], a, b)), n)) == "Sum(log(Normal(x[n], a, b)), (n, 1, N))"
    assert repr(t.Symbol("D")) != repr(t.Symbol(r"\mathcal{D}"))  # The prover names things by it.
    assert (a / b)._repr_latex_() == r"$\displaystyle \frac{a}{b}$"


@pytest.mark.parametrize("binder", [Sum, Product])
def test_a_sum_needs_an_index(ours, binder):
    with pytest.raises(TypeError, match="needs a variable"):
        binder(ours.x[ours.n])
