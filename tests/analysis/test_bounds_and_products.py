"""Signs that rest on a function's range, means of products, and matrices that are given by their entries."""

import pytest
from analysis.claims import check, is_proved, proves

from prml_sym.kernel.judge import judge
from prml_sym.script import Eq, Exercise, big_O, cos, diff, expansion, minimum, rows, semidefinite

TWINS = [
    (r"\min(1, e^{a - b}) = e^{a - b}", r"\min(1, e^{a - b}) = 1", "a < b"),
    (r"\max(e^a, e^{2 b}) = e^a", r"\max(e^a, 2 e^{2 b}) = e^a", "a \\ge 2 b"),
    (r"|\pi - 2 \arctan x| = \pi - 2 \arctan x", r"|\pi - 3 \arctan x| = \pi - 3 \arctan x", ""),
    ("a b < 2", "a b < 1", "|1 - a b| < 1"),
    (r"x \ge -a", "x > -a", r"|x| \le a"),
    ("|x| > 0", "x > 1", "|x| > 1"),
]


@pytest.mark.parametrize(("true", "false", "given"), TWINS)
def test_a_bound_is_used_and_not_exceeded(true, false, given):
    assert is_proved(true, given)
    assert not is_proved(false, given)


def test_the_mean_of_a_product_over_independent_members():
    coins = r"x_n \sim \operatorname{Bern}(u)"
    once = r"\prod_{n=1}^N (a_n + x_n)"
    check(rf"\mathbb{{E}}[{once}]", r"\prod_{n=1}^N (a_n + u)", r"\prod_{n=1}^N a_n + u^N", coins)
    check(
        rf"\mathbb{{E}}[({once})^2]",
        r"\prod_{n=1}^N (a_n^2 + 2 a_n u + u)",
        r"\prod_{n=1}^N (a_n + u)^2",
        coins,
    )
    for shared in ("a_n + x_1", "a_n + x_n x_{n+1}"):
        apart = shared.replace("x_n x_{n+1}", "u^2").replace("x_1", "u")
        assert not is_proved(rf"\mathbb{{E}}[\prod_{{n=1}}^N ({shared})] = \prod_{{n=1}}^N ({apart})", coins)


@pytest.mark.parametrize("holds", [True, False])
def test_a_semidefinite_gram_matrix_may_be_scaled_on_both_sides(holds):
    ex = Exercise("")
    n, m = ex.indices("n m", ex.sizes("N"))
    x, a = ex.scalars("x_n a_n")
    k = cos(x[n] * x[m])
    ex.assume(semidefinite(rows(rows(k, m).T, n)))
    ex.show(semidefinite(rows(rows(k * (a[n] * a[m] if holds else a[n] ** 2 + a[m] ** 2), m).T, n)))
    assert proves(ex.lines[-1].claim) == holds


@pytest.mark.parametrize(("value", "holds"), [(1, True), (2, False)])
def test_a_bound_that_one_member_meets_is_the_minimum(value, holds):
    ex = Exercise("")
    n, m = ex.indices("n m", ex.sizes("N"))
    a, b = ex.scalars("a_n b_n")
    with ex.suppose(a[n] * b[n] >= 1, Eq(a[m] * b[m], value), fix=[m]):
        ex.step(minimum(a[n] * b[n], n), value)
    assert proves(ex.lines[-1].claim) == holds


@pytest.mark.parametrize(("order", "outcome"), [(2, "proved"), (3, "refuted")])
def test_a_difference_quotient_of_any_function_has_its_order(order, outcome):
    ex = Exercise("")
    x, h = ex.scalars("x h")
    f = ex.scalars("f", of=[x])
    ex.show(expansion((f(x + h) - f(x - h)) / (2 * h), diff(f(x), x) + big_O(h**order), {h: 0}))
    assert judge(ex.lines[-1].claim).outcome == outcome
