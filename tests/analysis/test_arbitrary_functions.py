"""Integrals of arbitrary functions, and expectations over arbitrary distributions."""

import pytest
from analysis.claims import proves

from prml_sym.claims import Claim, Context
from prml_sym.script import (
    E,
    Eq,
    Integral,
    Normal,
    Sum,
    cov,
    delta,
    det,
    diff,
    erf,
    exp,
    for_all,
    log,
    oo,
    sqrt,
    subs,
    var,
)
from prml_sym.terms import nodes as t

x, y, z, a, b, c, s, n, m, N, D = map(t.Symbol, "xyzabcsnmND")
u, v = (t.Symbol(name, (D, t.ONE)) for name in "uv")
A = t.Symbol("A", (D, D))


def function(name):
    return lambda *arguments: t.Symbol(name, arguments=tuple(map(t.as_term, arguments)))


def family(name):
    return lambda *indices: t.Symbol(name, indices=tuple(map(t.as_term, indices)))


f, g, p, q = map(function, "fgpq")
w, e = family("w"), family("e")


def P(k, x):
    return t.Symbol("P", indices=(k,), arguments=(x,))


def everywhere(fact, *variables):
    return for_all(fact, *((variable, t.Space()) for variable in variables))


def total(body, index=n):
    return Sum(body, (index, 1, N))


JOINT = [everywhere(p(x, y) > 0, x, y)]
CLASSES = [for_all(everywhere(P(n, x) > 0, x), (n, t.INTEGERS))]
DENSITIES = [
    everywhere(p(x) > 0, x),
    everywhere(q(x) > 0, x),
    Eq(Integral(p(x), x), 1),
    Eq(Integral(q(x), x), 1),
]

px, py = Integral(p(x, y), y), Integral(p(x, y), x)
regression = Integral(y * p(x, y), y) / px
evidence = total(P(m, x), m)


def probit(value):
    return (1 + erf(value / sqrt(2))) / 2


def entropy(density):
    return -Integral(p(x, y) * log(density), x, y)


INTEGRALS = {
    "linearity": (
        Integral(a * f(x) + g(x), x),
        a * Integral(f(y), y) + Integral(g(z), z),
        Integral(f(y) + g(y), y),
        [],
    ),
    "order": (Integral(f(x, y), x, y), Integral(f(y, x), x, y), Integral(f(x, x), x, y), []),
    "square": (Integral(f(x), x) ** 2, Integral(f(x) * f(y), x, y), Integral(f(x) ** 2, x), []),
    "sums": (
        Integral(total(w(n) * P(n, x)), x),
        total(w(n) * Integral(P(n, x), x)),
        total(Integral(P(n, x), x)),
        [],
    ),
    "fractions": (
        Integral(f(x) ** 2 / (f(x) + g(x)), x) + Integral(f(x) * g(x) / (f(x) + g(x)), x),
        Integral(f(x), x),
        Integral(g(x), x),
        [],
    ),
    "adjacent": (
        Integral(f(x), (x, a, b)) + Integral(f(x), (x, b, oo)),
        Integral(f(x), (x, a, oo)),
        Integral(f(x), x),
        [],
    ),
    "reversed": (Integral(f(x), (x, a, b)), -Integral(f(x), (x, b, a)), Integral(f(x), (x, b, a)), []),
    "scale": (Integral(f((x - a) / s) / s, x), Integral(f(x), x), s * Integral(f(x), x), [s > 0]),
    "scale of any sign": (Integral(f(s * x), x), Integral(f(x), x) / abs(s), Integral(f(x), x) / s, []),
    "reflection": (
        Integral(f(a - x), (x, 0, oo)),
        Integral(f(x), (x, -oo, a)),
        Integral(f(x), (x, a, oo)),
        [],
    ),
    "linear map": (
        Integral(f(A * u + v), u),
        Integral(f(u), u) / abs(det(A)),
        Integral(f(u), u) / det(A),
        [],
    ),
    "convolution": (
        Integral(f(x - y) * g(y), y),
        Integral(f(y) * g(x - y), y),
        Integral(f(y) * g(x + y), y),
        [],
    ),
    "mass of a convolution": (
        Integral(f(x - y) * g(y), y, x),
        Integral(f(x), x) * Integral(g(y), y),
        Integral(f(x) * g(x), x),
        [],
    ),
    "standard": (
        Integral(Normal(x, a, s**2) / (1 + exp(-x)), x),
        Integral(Normal(z, 0, 1) / (1 + exp(-a - s * z)), z),
        Integral(Normal(z, 0, 1) / (1 + exp(-a - z)), z),
        [s > 0],
    ),
    "probit": (
        Integral(probit(b * x) * Normal(x, a, s**2), x),
        probit(a / sqrt(b**-2 + s**2)),
        probit(a / sqrt(b**2 + s**2)),
        [s > 0, b > 0],
    ),
    "under the sign": (
        diff(Integral((a - x) ** 2 * p(x), x), a),
        2 * a - 2 * Integral(x * p(x), x),
        2 * a,
        DENSITIES,
    ),
    "by a limit": (
        diff(Integral(f(x, a), (x, 0, a**2)), a),
        2 * a * f(a**2, a) + Integral(diff(f(x, a), a), (x, 0, a**2)),
        2 * a * f(a**2, a),
        [],
    ),
    "median": (
        diff(Integral(abs(a - x) * p(x), x), a),
        Integral(p(x), (x, -oo, a)) - Integral(p(x), (x, a, oo)),
        Integral(p(x), x),
        [],
    ),
    "fundamental theorem": (Integral(diff(f(x), x), (x, a, b)), f(b) - f(a), f(a) - f(b), []),
    "by parts": (
        Integral(diff(f(x), x) * g(x), (x, 0, 1)),
        f(1) * g(1) - f(0) * g(0) - Integral(f(x) * diff(g(x), x), (x, 0, 1)),
        -Integral(f(x) * diff(g(x), x), (x, 0, 1)),
        [],
    ),
    "conditional mass": (Integral(p(x, y) / px, y), 1, px, JOINT),
    "tower": (Integral(regression * px, x), Integral(y * p(x, y), x, y), Integral(y * px, x, y), JOINT),
    "squared loss": (
        Integral((f(x) - y) ** 2 * p(x, y), y, x),
        Integral((f(x) - regression) ** 2 * px, x) + Integral((regression - y) ** 2 * p(x, y), y, x),
        Integral((f(x) - regression) ** 2 * px, x),
        JOINT,
    ),
    "chain rule": (
        entropy(p(x, y)),
        entropy(p(x, y) / px) - Integral(px * log(px), x),
        entropy(p(x, y) / px) - Integral(py * log(py), y),
        JOINT,
    ),
    "classes": (
        total(Integral(P(n, x) / evidence * f(x), x)),
        Integral(f(x), x),
        N * Integral(f(x), x),
        CLASSES,
    ),
    "assumed product": (
        Integral(x * y * p(x, y), x, y),
        Integral(x * f(x), x) * Integral(y * g(y), y),
        Integral(x * f(x), x) ** 2,
        [everywhere(Eq(p(x, y), f(x) * g(y)), x, y)],
    ),
    "independence": (
        Integral(x * y * p(x, y), x, y),
        Integral(x * px, x) * Integral(y * py, y),
        Integral(x * px, x) ** 2,
        [everywhere(Eq(p(x, y), px * py), x, y), Eq(Integral(px, x), 1)],
    ),
    "assumed conditional": (
        Integral(q(x, y) * f(x), x, y),
        Integral(f(x), x),
        Integral(f(x), x) + 1,
        [everywhere(Eq(Integral(q(x, y), y), 1), x)],
    ),
    "assumed conditional mean": (
        Integral((y - g(x)) * q(x, y) * f(x), x, y),
        0,
        1,
        [everywhere(Eq(Integral(q(x, y), y), 1), x), everywhere(Eq(Integral(y * q(x, y), y), g(x)), x)],
    ),
    "evidence bound": (
        Integral(q(x) * log(p(x) * c / q(x)), x) - Integral(q(x) * log(p(x) / q(x)), x),
        log(c),
        c,
        [*DENSITIES, c > 0],
    ),
    "exponential family": (
        diff(log(Integral(p(x) * exp(a * f(x)), x)), a),
        Integral(f(x) * p(x) * exp(a * f(x)), x) / Integral(p(x) * exp(a * f(x)), x),
        Integral(f(x) * p(x) * exp(a * f(x)), x),
        DENSITIES,
    ),
}

TOGETHER, APART = [t.Random((x, y))], [t.Random((x,)), t.Random((y,))]
ALIKE, ERRORS = [t.Random((w(n),), True)], [t.Random((e(n),))]
UNCORRELATED = for_all(Eq(E(e(n) * e(m)), delta(n, m) * s**2), (n, 1, N), (m, 1, N))
CENTRED = for_all(Eq(E(e(n)), 0), (n, 1, N))

EXPECTATIONS = {
    "covariance": (cov(x, y), E(x * y) - E(x) * E(y), 0, TOGETHER),
    "independent": (var(x + y), var(x) + var(y), var(x) - var(y), APART),
    "functions": (E(f(x) * g(y)), E(f(x)) * E(g(y)), f(E(x)) * E(g(y)), APART),
    "mean of draws": (var(total(f(w(n))) / N), var(f(w(1))) / N, var(f(w(1))), ALIKE),
    "assumed moments": (
        E(total(a + e(n)) ** 2),
        N**2 * a**2 + N * s**2,
        N**2 * (a**2 + s**2),
        [*ERRORS, UNCORRELATED, CENTRED],
    ),
    "only uncorrelated": (
        E(total(e(n)) ** 2),
        total(E(e(n) ** 2)),
        N * E(e(1) ** 2),
        [*ERRORS, for_all(Eq(E(e(n) * e(m)), 0), (n, 1, N), (m, t.Without(t.Range(t.ONE, N), n)))],
    ),
    "two values": (var(x), 1 - E(x) ** 2, 0, [*TOGETHER, t.Member(x, t.Finite((-t.ONE, t.ONE)))]),
    "vectors": (cov(A * u + v), A * cov(u) * A.T, A.T * cov(u) * A, [t.Random((u,))]),
    "random function": (
        E(Integral((f(z) - g(z)) ** 2, z)),
        Integral((E(f(z)) - g(z)) ** 2 + var(f(z)), z),
        Integral((E(f(z)) - g(z)) ** 2, z),
        [t.Random((f(z),))],
    ),
    "complement": (E(1 / (1 + exp(x))) + E(1 / (1 + exp(-x))), 1, 2, TOGETHER),
}


def holds(fact, facts=()):
    return proves(Claim(fact, Context((), tuple(facts))))


@pytest.mark.parametrize("name", INTEGRALS | EXPECTATIONS)
def test_identities(name):
    left, right, wrong, facts = (INTEGRALS | EXPECTATIONS)[name]
    assert holds(Eq(left, right), facts)
    assert not holds(Eq(left, wrong), facts)


def test_signs():
    assert holds(Integral(p(x) * log(p(x) / q(x)), x) >= 0, DENSITIES)
    assert holds(Integral(p(x - a) * exp(x), x) > 0, DENSITIES)
    assert holds(var(x) >= 0, TOGETHER)
    assert not holds(var(x) > 0, TOGETHER)
    assert not holds(Integral(f(x) ** 2, (x, a, b)) >= 0)


def test_a_part_that_may_diverge_is_not_shifted():
    assert not holds(Eq(Integral(f(x + 1) - f(x), x), 0))


def test_no_case_is_taken_on_a_bound_variable():
    half = Integral(f(x) * (1 + t.Call("sign", (g(x),))), x)
    assert not holds(Eq(half * (half - Integral(f(x), x)) * (half - 2 * Integral(f(x), x)), 0))


def test_a_value_put_under_an_integral_is_not_captured():
    outer = subs(diff(Integral(f(x, a), x) * a, a), {a: Integral(g(x), x)})
    assert not holds(Eq(outer, Integral(f(x, g(x)), x)))
    assert holds(Eq(subs(diff(Integral(f(x) * a**2, x), a), {a: x}), 2 * x * Integral(f(y), y)))
