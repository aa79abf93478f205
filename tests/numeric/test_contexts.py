"""Points are found on the assumptions, and only there."""

from fractions import Fraction

import pytest
from numeric.kit import (
    D,
    K,
    M,
    N,
    a,
    always,
    among,
    assert_holds,
    assert_tells_apart,
    b,
    c,
    call,
    claim,
    eq,
    every,
    exp,
    family,
    function,
    i,
    integral,
    j,
    k,
    log,
    matrix,
    n,
    normal,
    refutation,
    total,
    upto,
    vector,
    x,
    y,
)

from prml_sym.numeric import examine
from prml_sym.terms import nodes as t
from prml_sym.terms.nodes import ONE, as_term

S, A, B, U = matrix("S"), matrix("A"), matrix("B"), matrix("U", D, M)
u, w, mu = vector("u"), vector("w"), vector("mu")
xs, ts, weight, share = family("x"), family("t"), family("p"), family("r")
points, means = family("x", (D, ONE)), family("mu", (D, ONE))
f, g = function("f"), function("g")
d = t.Derivative


def test_weights_on_a_simplex():
    facts = every(weight(k) > 0, k), eq(total(weight(k), k, K), 1)
    assert_tells_apart(total(weight(k) * c, k, K), c, K * c, *facts)
    assert_holds(total(weight(k) ** 2, k, K) <= 1, *facts, thorough=True)


def test_weights_may_be_negative_unless_assumed_otherwise():
    refutation(total(weight(k) ** 2, k, K) <= 1, eq(total(weight(k), k, K), 1))


def test_one_of_k_coding():
    facts = every(among(share(n, k), 0, 1), n, k), every(eq(total(share(n, k), k, K), 1), n)
    assert_tells_apart(total(total(share(n, k) ** 2, k, K), n, N), N, K, *facts)


def test_orthonormal_columns():
    assert_tells_apart(t.Trace(U * U.T), M, D, eq(U.T * U, t.Identity(M)))


def test_orthonormal_family():
    frame = every(eq(means(i).T * means(j), t.Delta(i, j)), i, j, last=D)
    assert_tells_apart(total(means(i) * means(i).T, i, D), t.Identity(D), 2 * t.Identity(D), frame)


def test_commuting_matrices():
    assert_tells_apart((A + B) ** 2, A**2 + 2 * A * B + B**2, (A + B.T) ** 2, eq(A * B, B * A))


def test_eigenvector_of_a_definite_matrix():
    facts = t.Definite(S), eq(S * u, a * u), eq(u.T * u, 1)
    assert_tells_apart(u.T * S**-1 * u, 1 / a, a, *facts)
    refutation(eq(t.Trace(S), D * a), *facts, thorough=False)


def test_eigenvector_of_a_covariance_of_data():
    spread = t.Definition(S, total(points(n) * points(n).T, n, N) / N)
    facts = spread, eq(S * u, a * u), eq(u.T * u, 1)
    assert_tells_apart(total((u.T * points(n)) ** 2, n, N), N * a, a, *facts)


def test_all_eigenvectors_of_a_symmetric_matrix():
    facts = (
        t.Definite(S),
        every(eq(S * means(i), xs(i) * means(i)), i, last=D),
        every(eq(means(i).T * means(j), t.Delta(i, j)), i, j, last=D),
    )
    assert_tells_apart(t.Det(S), t.Product(xs(i), i, upto(D)), total(xs(i), i, D), *facts)


def test_chain_of_redundant_equations():
    phi, multiplier, lagrangian = family("phi", (D, ONE)), family("a"), t.Symbol("L")
    slack = total(multiplier(n) * (ts(n) * (w.T * phi(n) + b) - 1), n, N)
    gap = phi(1) - phi(2)
    facts = (
        t.Definition(lagrangian, t.Norm(w) ** 2 / 2 - slack),
        *(eq(N, 2), eq(ts(1), 1), eq(ts(2), -1), every(among(ts(n), -1, 1), n), every(multiplier(n) >= 0, n)),
        *(eq(d(lagrangian, w), 0), eq(d(lagrangian, b), 0)),
        eq(w, multiplier(1) * phi(1) - multiplier(2) * phi(2)),
        *(eq(multiplier(1), multiplier(2)), eq(multiplier(1), a), eq(a, 2 / (gap.T * gap))),
        eq(b, 1 - w.T * phi(1)),
    )
    assert_tells_apart(w.T * phi(2) + b, -1, 1, *facts)


def test_mixing_weights_by_a_lagrange_multiplier():
    lagrangian = total(total(share(n, j) * log(weight(j)), j, K), n, N) + a * (total(weight(j), j, K) - 1)
    facts = (
        *(every(weight(k) > 0, k), every(share(n, k) > 0, n, k)),
        *(every(eq(total(share(n, k), k, K), 1), n), eq(total(weight(k), k, K), 1)),
        every(eq(d(lagrangian, weight(k)), 0), k, last=K),
    )
    assert_tells_apart(a, -N, -K, *facts)


def test_maximum_likelihood_covariance():
    likelihood = total(log(normal(points(n), mu, S)), n, N)
    facts = t.Definite(S), eq(d(likelihood, mu), 0), eq(d(likelihood, S), 0)
    scatter = total((points(n) - mu) * (points(n) - mu).T, n, N)
    assert_tells_apart(S, scatter / N, scatter / (N + 1), *facts)


def test_fixed_point_of_a_mixture():
    component = lambda index: weight(index) * normal(xs(n), ts(index), 1)  # noqa: E731
    posterior = t.Definition(share(n, k), component(k) / total(component(j), j, K))
    likelihood = total(log(total(component(j), j, K)), n, N)
    facts = posterior, every(weight(k) > 0, k), every(eq(d(likelihood, ts(k)), 0), k, last=K)
    weighted = total(share(n, 1) * xs(n), n, N)
    assert_tells_apart(ts(1), weighted / total(share(n, 1), n, N), weighted / N, *facts)


def test_a_written_out_gradient_by_a_covariance_is_solved_exactly():
    covariance, member = matrix("S"), family("r", (D, t.ONE))
    scatter = total(member(n) * member(n).T, n, N)
    facts = t.Definite(covariance), eq(covariance**-1 * scatter * covariance**-1 - N * covariance**-1, 0)
    found = refutation(eq(covariance, scatter), *facts, thorough=False)
    assert "." not in found.left


@pytest.mark.parametrize("sizes", [(M, N), (N, M)])
@pytest.mark.parametrize("equal", [eq(M, N), eq(N, M)])
def test_equal_sizes_are_one_number_in_the_context_and_in_the_claim(sizes, equal):
    declared = [t.Member(size, t.NATURALS) for size in sizes]
    assert_holds(k <= M, *declared, equal, t.Member(k, t.Range(t.ONE, N)), thorough=True)


def test_a_function_that_is_known_at_one_value_of_an_argument():
    model = function("h")
    fits = always(eq(model(x, a), x**2), x)
    assert_tells_apart(model(3, a), t.as_term(9), model(3, a + 1), fits)
    refutation(eq(t.Derivative(model(3, a), a), 0), fits, thorough=False)


def test_transcendental_root():
    assert_tells_apart(x, log(2 - x), log(2 + x), eq(exp(x) + x, 2))


def test_recurrence_over_all_integers():
    step = every(eq(xs(n + 1), 2 * xs(n)), n)
    assert_tells_apart(xs(5), 16 * xs(1), 8 * xs(1), step)
    assert_holds(eq(xs(1), 0), every(eq(xs(n + 7), 0), n))


def test_ordered_chain_and_narrow_region():
    assert_holds(c > 0, a > 0, b > a, c > b, thorough=True)
    assert_holds(x * y < 50.1, x**2 + y**2 > 100, x**2 + y**2 < 100.1)


def test_zero_branch_of_an_equation():
    assert dict(refutation(eq(x, y), eq(a * x, a * y)).values)["a"] == "0"


def test_functions_keep_what_is_assumed_of_them():
    kernel = function("k")
    assert_holds(f(y) > 0, always(f(x) > 0, x), thorough=True)
    assert_holds(eq(kernel(a, b), kernel(b, a)), always(eq(kernel(x, y), kernel(y, x)), x, y))
    assert_tells_apart(d(f(y), y), 2 * y, y, always(eq(f(x), x**2), x))
    assert_tells_apart(integral(c * f(y), y), c, 1, always(f(x) > 0, x), eq(integral(f(x), x), 1))
    conditional = always(kernel(x, y) > 0, x, y), always(eq(integral(kernel(x, y), x), 1), y)
    assert_tells_apart(integral(integral(kernel(x, y) * f(y), x), y), integral(f(y), y), 1, *conditional)


def test_an_assumption_that_can_only_be_sampled_refutes_nothing():
    evidence = examine(claim(a >= 0, always(a * exp(-((x - 50) ** 2)) + exp(-30) >= 0, x), a < 1))
    assert evidence.counterexample is None


@pytest.mark.parametrize(
    "facts",
    [
        (x > 1, x < 0),
        (eq(x**2, -1),),
        (eq(x**2, -Fraction(1, 10**40)),),
        (eq(exp(x), 0),),
        (x > 800, eq(1 / (1 + exp(-x)), 1)),
        (eq(x * y, 1), eq(x, 0)),
        (eq(exp(x), 2), eq(exp(x), 2 + Fraction(1, 10**20))),
        (every(weight(k) > 1, k), eq(total(weight(k), k, K), 1)),
        (t.Definite(S), eq(S.T, -S)),
        (t.Member(N, t.NATURALS), eq(2 * N, 3)),
        (always(f(x) > 0, x), always(f(x) < 0, x)),
        (always(x**2 > a, x), a > 100),
    ],
)
def test_contradictory_assumptions_have_no_witness(facts):
    for related in (as_term(1), x + a):
        evidence = examine(claim(eq(related, related + 1), *facts), thorough=False)
        assert not evidence.witnessed
        assert evidence.counterexample is None


def test_a_function_that_is_stationary_at_each_argument():
    joint = function("p")
    facts = always(joint(x, y) > 0, x, y), always(eq(integral((f(x) - y) * joint(x, y), y), 0), x)
    first_moment = integral(y * joint(a, y), y)
    assert_tells_apart(f(a), first_moment / integral(joint(a, y), y), first_moment, *facts)


def test_an_assumed_precision():
    facts = t.Definite(S), t.Definite(A), t.Definite(B), eq(S**-1, A + B)
    assert_tells_apart(S * A + S * B, t.Identity(D), S, *facts)


def test_a_nonlinear_recurrence():
    step = t.ForAll(eq(1 / xs(n), 1 / xs(n - 1) + a), n, upto(N, 2))
    assert_tells_apart(xs(N), xs(1) / (1 + (N - 1) * a * xs(1)), xs(1) / (1 + N * a * xs(1)), step)


def test_a_fact_about_all_integers_covers_far_members_of_a_defined_family():
    shifted = t.Definition(ts(n), xs(n) - 1)
    assert_holds(ts(20) * ts(-3) > 0, shifted, every(ts(n) > 0, n))


def test_a_bound_by_every_integer_refutes_nothing():
    evidence = examine(claim(x <= 0, t.ForAll(x < 1 / n, n, t.NATURALS)), thorough=False)
    assert evidence.counterexample is None


def test_evidence_does_not_depend_on_what_was_examined_before():
    facts = eq(exp(x) + x * y, 3), y > 0
    false = claim(eq(x, y), *facts)
    first = examine(false, seed=7, thorough=False)
    assert_holds(eq(exp(x), 3 - x * y), *facts)
    assert examine(false, seed=7, thorough=False) == first


@pytest.mark.parametrize("flat", [call("tanh"), call("erf"), lambda x: exp(x) / (1 + exp(x))])
def test_a_flat_tail_is_not_taken_for_a_tie(flat):
    assert_holds(eq(x, y), eq(flat(x), flat(y)), thorough=True)
    assert not examine(claim(x < 0, x > 30, eq(flat(x + 1), flat(x))), thorough=False).counterexample
