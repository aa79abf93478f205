"""Hunting, shrinking, precision and bounded work."""

from functools import reduce

import pytest
from numeric.kit import (
    M,
    N,
    a,
    among,
    assert_holds,
    assert_tells_apart,
    call,
    claim,
    eq,
    every,
    exp,
    family,
    gamma,
    log,
    matrix,
    n,
    ne,
    refutation,
    total,
    x,
    y,
)

from prml_sym.numeric import examine
from prml_sym.numeric.sample import reuse
from prml_sym.terms import nodes as t
from prml_sym.terms.nodes import as_term

A, B = matrix("A"), matrix("B")
xs = family("x")
TEN = as_term(10)


@pytest.mark.parametrize(
    ("fact", "premises"),
    [
        (eq(exp(x), exp(x) + TEN**-30), ()),
        (eq(exp(x), exp(x) + TEN**-300), ()),
        (eq(abs(x - 1000), 1000 - x), ()),
        (log(x) < x - 1, (x > 0,)),
        (49 * x**2 + 1369 > 518 * x, ()),
        (exp(x) >= x**2.7183, (x > 0,)),
        ((x - 3.3) ** 2 + (y + 7.1) ** 2 >= 0.001, ()),
        (ne(3 * x, 17), ()),
        (total(xs(n), n, N) ** 2 <= 8 * total(xs(n) ** 2, n, N), ()),
        (eq(t.Trace(A**2 * B**2 * A * B), t.Trace(B * A * B**2 * A**2)), ()),
        (t.Definite(A * A.T), ()),
        (t.Member(N / 2, t.NATURALS), (t.Member(N, t.NATURALS),)),
        (every(xs(n) > 0, n, last=N), (xs(1) > 0,)),
    ],
)
def test_hard_counterexamples_are_found(fact, premises):
    refutation(fact, *premises)


@pytest.mark.parametrize(
    ("fact", "premises"),
    [
        (exp(x) > 1 + x, (x > 0, x < TEN**-40)),
        (1 / (1 + exp(-x)) < 1, (x > 800,)),
        (eq(gamma(a + 2) / gamma(a), a * (a + 1)), (a > 500,)),
        (eq(log(x * y), log(x) + log(y)), ()),
        (call("sin")(x) ** 2 + call("cos")(x) ** 2 <= 1, ()),
        (t.Definite(A * A.T, strict=False), ()),
        (every(xs(n) ** 2 >= 0, n, last=N), ()),
    ],
)
def test_true_claims_survive_the_hunt(fact, premises):
    assert_holds(fact, *premises, thorough=True)


def test_a_counterexample_is_shrunk():
    found = refutation(eq(total(xs(n), n, N) ** 2, total(xs(n) ** 2, n, N)))
    assert found.values == (("N", "2"), ("x_{1}", "1"), ("x_{2}", "1"))
    assert (found.left, found.right) == ("4", "2")


def test_sizes_are_told_apart():
    sizes = t.Member(N, t.NATURALS), t.Member(M, t.NATURALS)
    assert sorted(value for _, value in refutation(eq(N, M), *sizes).values) == ["1", "2"]
    assert_holds(eq(N, M), *sizes, eq(M, N), thorough=True)


@pytest.mark.parametrize(
    "term",
    [
        9 ** (9 ** (9 ** as_term(9))),
        total(n, n, 10**12),
        t.Trace(t.Identity(TEN**9)),
        call("binomial")(t.PI, TEN**9),
        t.Trace(matrix("A", 2, 2) ** (TEN**30)) / 0,
    ],
)
def test_huge_terms_end_without_a_verdict(term):
    evidence = examine(claim(eq(term, term)))
    assert evidence.samples == 0
    assert evidence.counterexample is None
    assert evidence.detail


def test_huge_expansions_are_compared_without_being_expanded():
    power = (a + x + y + xs(1)) ** 500
    assert_tells_apart(power, (-a - x - y - xs(1)) ** 500, 2 * power)
    factors = [matrix(f"A{number}") for number in range(40)]
    forwards, rotated, backwards = (
        t.Trace(reduce(t.Mul, order)) for order in (factors, factors[1:] + factors[:1], factors[::-1])
    )
    assert_holds(eq(forwards, rotated))
    refutation(eq(forwards, backwards))


def test_one_point_is_one_sample():
    assert examine(claim(eq(exp(1) * exp(1), exp(2)))).samples == 1
    assert examine(claim(eq(x * x, 1), among(x, -1, 1))).samples == 2


def test_evidence_does_not_depend_on_what_was_examined_before():
    """The claims share a context, whose points are remembered, but allow different work for them."""
    root = eq(total(exp(xs(n)) * xs(n), n, N), exp(y) + y)
    claims = [claim(fact, root) for fact in (eq(y, y), eq(y, 2 * y), total(xs(n), n, N) < 9, eq(N, 1))]

    def examined(order):
        reuse._attempt.cache_clear()
        return {(each, thorough): examine(each, 0, 6, thorough) for each, thorough in order}

    runs = [(each, thorough) for each in claims for thorough in (False, True)]
    assert examined(runs) == examined(runs[::-1])


def test_a_huge_factorial_is_still_compared():
    assert_tells_apart(call("factorial")(TEN**9), gamma(TEN**9) * TEN**9, gamma(TEN**9))


def test_the_same_seed_gives_the_same_evidence():
    false = claim(eq(A * B, B * A))
    assert examine(false, seed=5) == examine(false, seed=5)
