"""`tested` never rests on points at which a false claim would hold too."""

import pytest
from check.reviewing import steps_of

from prml_sym.kernel.judge import judge
from prml_sym.script import Eq, Exercise, Gamma, Rational, for_all


def last_verdict(ex):
    return judge(ex.lines[-1].claim)


@pytest.mark.parametrize(
    ("law", "false", "words"),
    [
        (lambda h, p, q: Eq(h(p * q), h(p) + h(q)), lambda h, p: Eq(h(p * p), 3 * h(p)), "h is 0"),
        (lambda h, p, q: Eq(h(p / 2), h(p)), lambda h, p: Eq(h(p / 3), h(p)), "all the same"),
    ],
)
def test_the_trivial_solution_of_a_functional_equation_tests_nothing(law, false, words):
    ex = Exercise("Trial")
    p, q = ex.scalars("p q", within=(0, 1))
    h = ex.scalars("h", of=[p])
    ex.assume(for_all(law(h, p, q), p, q))
    ex.show(false(h, p))
    verdict = last_verdict(ex)
    assert verdict.outcome == "unknown" and words in verdict.message


def test_a_symbol_that_is_said_to_be_zero_is_no_degeneracy():
    ex = Exercise("Trial")
    x, b = ex.scalars("x", positive=True), ex.scalars("b")
    ex.assume(Eq(b, 0))
    ex.show(Gamma(x) + b >= Rational(4, 5))
    assert last_verdict(ex).outcome == "tested"


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (r"P(\bigcup_{k=1}^K B_k) \ge \frac{1}{12} \sum_{k=1}^K P(B_k)", "unknown"),
        (r"P(X_n > 1) \le 20 / n", "unknown"),
        (r"P(\bigcap_{k=1}^K B_k) \ge \sum_{k=1}^K P(B_k) - 12", "unknown"),
        (r"P(\bigcap_{k=1}^K B_k) \ge \sum_{k=1}^K P(B_k) - K + 1", "tested"),
        (r"K P(B) \le 40 P(B \cup C)", "refuted"),
        (r"P(\bigcup_{k=1}^K B_k) \le \sum_{k=1}^K P(B_k)", "tested"),
    ],
)
def test_a_bound_that_tightens_with_a_size_is_not_tested_at_small_ones(claim, verdict):
    [step] = steps_of(f"<!-- prml-sym: claim -->\n$${claim}$$\n")
    assert step.verdict == verdict
    assert ("draw nearer" in step.message) == (verdict == "unknown")
