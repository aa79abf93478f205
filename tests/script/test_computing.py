"""Lines that print no result."""

import pytest

from prml_sym.script import Exercise, diff

SYMBOLS = r"""
N, M = ex.sizes("N M")
n, k = ex.indices("n", N), ex.indices("k", M)
a, b, y, mu, r = ex.scalars(r"a b y_n \mu \mu_k")
s, g = ex.scalars(r"\sigma \gamma_{nk}", positive=True)
w, x, t = *ex.vectors("w x_n", M), ex.vectors("t", N)
Phi, W, T = ex.matrices(r"\Phi", N, M), ex.matrices("W", M), ex.matrices("T", N, M)
S = ex.matrices("S", M, definite=True)
error = ex.define("E", norm(Phi @ w - t) ** 2 / 2 + s * norm(w) ** 2 / 2, of=[w])
L = ex.define("L", Sum(log(Normal(y[n], mu, s**2)), n))
"""


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("ex.step(diff(error(w), w))", "Phi.T*(Phi*w - t) + sigma*w"),
        ("ex.step(diff(error(w), w, w))", "sigma*eye(M) + Phi.T*Phi"),
        ("ex.step(diff(log(det(W)), W))", "(W**(-1)).T"),
        ("ex.step((a + b) ** 2 - (a - b) ** 2)", "4*a*b"),
        ("ex.step(Integral(Normal(a, mu, s**2) * a, a))", "mu"),
        ("ex.step(Sum(n, n))", "N*(N + 1)/2"),
        ("ex.solve(stationary(error(w), w), w)", "(sigma*eye(M) + Phi.T*Phi)**(-1)*Phi.T*t"),
        ("ex.solve(stationary(L, mu), mu)", "Sum(y[n], (n, 1, N))/N"),
        ("ex.solve(Eq(s**2, 4), s)", "2"),
        ("ex.solve(Eq(N / s, a), 1 / s)", "a/N"),
        ("ex.solve(stationary(norm(Phi @ W - T) ** 2, W), W)", "(Phi.T*Phi)**(-1)*Phi.T*T"),
        ("ex.solve(stationary(Sum(log(Normal(x[n], 0, S)), n), S), S)", "1/N*Sum(x[n]*x[n].T, (n, 1, N))"),
        (
            "ex.solve(stationary(Sum(g[n, k] * (y[n] - r[k]) ** 2, n, k), r[k]), r[k])",
            "Sum(y[n]*gamma[n, k], (n, 1, N))/Sum(gamma[n, k], (n, 1, N))",
        ),
        ("ex.maximise(a * b - s * a**2, a)", "b/(2*sigma)"),
    ],
)
def test_a_result_is_computed_and_proved(loaded, claims, line, result):
    script = loaded(f"{SYMBOLS}ex.result = {line}")
    assert not script.problems
    assert str(script.exercise.result.right) == result
    assert {step.verdict for step in claims(SYMBOLS + line)} == {"proved"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ex.solve(Eq(a**2, 4), a)", "does not force one value"),
        ("ex.solve(Eq(cos(a), a), a)", "no solution"),
        ("ex.solve(a > 0, a)", "not an equation"),
        ('f = ex.scalars("f", of=[a]); ex.step(Integral(f(a), (a, 0, 1)))', "no other form"),
    ],
)
def test_no_result_is_made_up(loaded, line, message):
    assert message in loaded(SYMBOLS + line).problems[0].message


def test_verify_reports_on_the_lines_so_far():
    ex = Exercise("Trial")
    x = ex.scalars("x")
    ex.step(diff(x**3, x))
    assert ex.verify().verdict == "proved"
    ex.step(diff(x**3, x), x**2)
    report = ex.verify()
    assert [step.verdict for step in report.steps] == ["proved", "refuted"]
    assert report.exit_status == 1
    assert "ex.step(diff(x**3, x), x**2)" in str(report)
