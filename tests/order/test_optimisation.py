"""Optima, norms, eigenvalues and regular functions: against numpy and scipy, and engine against engine."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest
from flint import fmpq
from scipy import optimize

from prml_sym import numeric, symbolic
from prml_sym import script as s
from prml_sym.claims import Claim, Context, Proof
from prml_sym.kernel.evidence import explicit
from prml_sym.kernel.judge import judge
from prml_sym.latex.printing import to_latex
from prml_sym.latex.reader import Notation
from prml_sym.numeric.arithmetic.budget import NoValue, meter
from prml_sym.numeric.evaluate.data import value_of
from prml_sym.numeric.sample.regular import demands_of, regular_function
from prml_sym.terms import nodes as t
from prml_sym.terms.optimisation import Concave, Convex, Lipschitz, Smooth, inner
from prml_sym.terms.regularity import recognised

D, N, T, L, m, r, a, eta, i, k = map(t.Symbol, ("D", "N", "T", "L", "m", "r", "a", r"\eta", "i", "k"))
x, y, z, best = (t.Symbol(rf"\mathbf{{{name}}}", (D, t.ONE)) for name in "xyzb")
A, B = t.Symbol(r"\mathbf{A}", (D, D)), t.Symbol(r"\mathbf{B}", (N, D))
SPAN, STEPS = t.Range(t.ONE, N), t.Range(t.ZERO, t.INFINITY)


def f(point):
    return t.Symbol("f", t.SCALAR, (), (point,))


def slope(point):
    return s.gradient(f(z), z, point)


def w(index):
    return t.Symbol(r"\mathbf{w}", (D, t.ONE), (t.as_term(index),))


def e(index):
    return t.Symbol("e", t.SCALAR, (t.as_term(index),))


def computed(term, **data):
    symbols = {"D": D, "N": N, "A": A, "B": B, "x": x}
    return value_of(term, Context(), {symbols[name]: value for name, value in data.items()})


@pytest.mark.parametrize("seed", range(3))
def test_norms_and_spectra_agree_with_numpy(seed):
    random = np.random.default_rng(seed)
    wide, column = random.integers(-5, 6, (4, 3)), random.integers(-5, 6, 3)
    square = wide[:3] + wide[:3].T
    data = {"D": 3, "N": 4, "A": square.tolist(), "B": wide.tolist(), "x": column.tolist()}
    for order, ours in ((1, 1), (2, 2), (np.inf, s.oo)):
        assert computed(s.norm(x, ours), **data) == pytest.approx(np.linalg.norm(column, order))
        assert computed(s.norm(B, ours), **data) == pytest.approx(np.linalg.norm(wide, order))
    assert computed(s.norm(x, 3), **data) == pytest.approx(np.linalg.norm(column, 3))
    values = [computed(s.eigenvalue(A, place), **data) for place in (3, 2, 1)]
    assert values == pytest.approx(np.linalg.eigvalsh(square))
    singular = [computed(s.singular_value(B, place), **data) for place in (1, 2, 3)]
    assert singular == pytest.approx(np.linalg.svd(wide, compute_uv=False))
    assert computed(s.maximum(z.T * A * z, (z, s.sphere())), **data) == pytest.approx(values[-1])
    fitted = computed(s.argmin(s.norm(B * z - B * x) ** 2 + s.norm(z) ** 2, z), **data)
    assert fitted == pytest.approx(np.linalg.solve(wide.T @ wide + np.eye(3), wide.T @ wide @ column))


def test_a_search_agrees_with_scipy():
    expected = optimize.minimize_scalar(lambda u: np.exp(u) + (u - 3) ** 4 + abs(u), tol=1e-12)
    objective = s.exp(a) + (a - 3) ** 4 + abs(a)
    assert computed(s.argmin(objective, a)) == pytest.approx(expected.x, abs=1e-6)
    assert computed(s.minimum(objective, a)) == pytest.approx(expected.fun)
    expected = optimize.minimize(lambda u: np.exp(u @ [1, 2]) + u @ u, [0, 0], tol=1e-12)
    found = computed(s.argmin(s.exp(x.T * z) + z.T * z, z), D=2, x=[1, 2])
    assert found == pytest.approx(expected.x, abs=1e-5)
    assert computed(s.argmax(3 * s.log(a) + s.log(1 - a), (a, 0, 1))) == pytest.approx(0.75)


@pytest.mark.parametrize("term", [s.maximum(a**2, a), s.argmin((a**2 - 1) ** 2, a), s.maximum(s.exp(a), a)])
def test_an_optimum_that_is_missing_or_shared_has_no_value(term):
    with pytest.raises(NoValue):
        computed(term)


@pytest.mark.parametrize("seed", range(40))
def test_a_drawn_function_has_its_properties(seed):
    random, drawn = Random(seed), {}
    lower, upper, steepest = random.choice([(1, 3, None), (0, 2, 1), (-2, 2, None), (-2, 2, 3), (0, 1, None)])
    hints = [("convex", "=", fmpq(lower)), ("concave", "=", fmpq(-upper))]
    hints += [("lipschitz", "=", fmpq(steepest or 0))] * bool(steepest) + [("least", "=", fmpq(5))] * (
        seed % 2
    )

    def coefficient(name, place, allowed):
        options = allowed.choices or [fmpq(n, 3) for n in range(-6 if allowed.lower is None else 1, 7)]
        return drawn.setdefault((name, place), random.choice(options))

    def value(point):
        with meter.allowance(10**6):
            return Fraction(
                str(regular_function(coefficient, [fmpq(n, 4) for n in point], demands_of(hints)))
            )

    for _ in range(20):
        middle, step = (np.array([random.randint(-size, size) for _ in range(2)]) for size in (12, 4))
        before, here, after = (value((middle + side * step).tolist()) for side in (-1, 0, 1))
        square = Fraction(int(step @ step), 16)
        assert lower * square <= before + after - 2 * here <= upper * square
        assert not steepest or (after - here) ** 2 <= steepest**2 * square
        assert not seed % 2 or here >= 5


def everywhere(fact):
    return t.ForAll(t.ForAll(fact, y, t.Space()), x, t.Space())


@pytest.mark.parametrize(
    ("fact", "kinds"),
    [
        (f(y) >= f(x) + inner(slope(x), y - x), [Convex]),
        (f(x) - f(y) <= inner(x - y, slope(y)) + L * s.norm(y - x) ** 2 / 2, [Concave]),
        (inner(slope(x) - slope(y), x - y) >= m * s.norm(x - y) ** 2, [Convex]),
        (s.norm(slope(y) - slope(x)) <= L * s.norm(x - y), [Smooth]),
        (abs(f(x) - f(y)) <= L * s.norm(x - y), [Lipschitz]),
        (f(y) >= f(x) + inner(slope(y), y - x) / 2, []),
        (f(y) >= f(x) + s.norm(slope(x)) * s.norm(y - x), []),
    ],
)
def test_a_property_is_recognised_by_its_form(fact, kinds):
    found = recognised(everywhere(fact))
    assert [type(each) for each in (found.properties if found else ())] == kinds


SMOOTH, CONVEX = (L > 0, s.smooth(f(z), z, L)), (s.convex(f(z), z),)
DESCENT = (*SMOOTH, t.ForAll(s.Eq(w(k + 1), w(k) - slope(w(k)) / L), k, STEPS), t.Member(k, STEPS))
CONTRACTION = (r > 0, t.ForAll(e(k + 1) <= r * e(k), k, STEPS), t.Member(T, STEPS))
MEAN = t.Sum(w(i), i, SPAN) / N
SHARP = [
    (lambda c: f(y) <= f(x) + inner(slope(x), y - x) + c * L / 2 * s.norm(y - x) ** 2, SMOOTH),
    (lambda c: c * (f(w(k)) - f(w(k + 1))) >= s.norm(slope(w(k))) ** 2 / (2 * L), DESCENT),
    (
        lambda c: c * L * inner(slope(x) - slope(y), x - y) >= s.norm(slope(x) - slope(y)) ** 2,
        SMOOTH + CONVEX,
    ),
    (lambda c: s.norm(slope(x)) ** 2 <= 2 * c * L * (f(x) - f(best)), (*SMOOTH, s.minimiser(f(z), z, best))),
    (lambda c: f(x) - f(y) <= c * L * s.norm(x - y), (L > 0, s.lipschitz(f(z), z, L))),
    (lambda c: e(T) <= c * r**T * e(0), CONTRACTION),
    (lambda c: f(MEAN) <= c * t.Sum(f(w(i)), i, SPAN) / N, CONVEX),
    (lambda c: t.Sum(e(i), i, SPAN) <= c * N * s.maximum(e(i), (i, SPAN)), ()),
    (lambda c: x.T * A * x <= c * s.eigenvalue(A) * s.norm(x) ** 2, (s.Eq(A, A.T),)),
    (lambda c: s.norm(B * x) <= c * s.norm(B, 2) * s.norm(x), ()),
    (lambda c: s.Eq(s.argmin(inner(x, z) + s.norm(z) ** 2 / (2 * eta), z), -c * eta * x), (eta > 0,)),
    (lambda c: s.Eq(s.minimum(a**2 - 2 * r * a, a), -c * r**2), ()),
]


@pytest.mark.parametrize("number", range(len(SHARP)))
def test_a_sharp_bound_is_proved_and_a_tighter_one_is_refuted(number):
    fact, assumptions = SHARP[number]
    sharp, tighter = (explicit(Claim(fact(c), Context((), assumptions))) for c in (1, Fraction(9, 10)))
    assert isinstance(symbolic.prove(sharp, "moderate"), Proof)
    assert numeric.examine(sharp, points=4, thorough=False).counterexample is None
    assert not isinstance(symbolic.prove(tighter, "short"), Proof)
    assert numeric.examine(tighter).counterexample is not None


def test_a_proof_names_the_properties_that_it_uses():
    fact, assumptions = SHARP[2]
    assert set(judge(Claim(fact(1), Context((), assumptions))).used) >= {SMOOTH[1], CONVEX[0]}


def test_convexity_is_a_claim_too():
    assert judge(Claim(s.convex(s.norm(z - x) ** 2, z, 2))).outcome == "proved"
    assert judge(Claim(s.convex(s.norm(z - x) ** 2, z, 3))).outcome == "refuted"


@pytest.mark.parametrize(
    "term",
    [
        s.maximum(e(i), (i, SPAN)) + 1,
        s.argmin(s.norm(z - x) ** 2 + 1, z),
        s.maximum(x.T * z, (z, s.ball(2))),
        s.minimum(a + 1 / a, (a, t.Interval(t.ZERO, t.INFINITY))),
        s.eigenvalue(A + A.T, D) * s.norm(B, 2) ** 2,
        s.norm(x, 1) ** 2 - s.norm(x, s.oo),
    ],
)
def test_what_is_printed_is_read_back(term):
    read = Notation((x, z, A, B, e(i))).term(to_latex(term))
    evidence = numeric.examine(explicit(Claim(s.Eq(term, read))), points=3, thorough=False)
    assert evidence.samples and evidence.counterexample is None


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="a scalar is needed"):
        s.maximum(z, z)
    with pytest.raises(ValueError, match="no norm of order"):
        s.norm(A, 3)
