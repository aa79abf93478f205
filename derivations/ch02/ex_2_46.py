r"""Average a Gaussian over a gamma distribution of its precision, and show that the result is Student's
t-distribution.
"""

from prml_sym.script import Exercise, Gam, Gamma, Integral, Normal, Rational, St, exp, pi, sqrt, subs

ex = Exercise("Student's distribution as a mixture of Gaussians")
x, mu = ex.scalars(r"x \mu")
tau, z, a, b, nu, lam = ex.scalars(r"\tau z a b \nu \lambda", positive=True)

p = ex.define("p", Integral(Normal(x, mu, 1 / tau) * Gam(tau, a, b), tau), of=[x], tag="2.158")
half = Rational(1, 2)
constant, rate = b**a / (Gamma(a) * sqrt(2 * pi)), b + (x - mu) ** 2 / 2
ex.step(
    p(x), constant * Integral(tau ** (a - half) * exp(-rate * tau), tau), why=r"Gather the factors in $\tau$."
)
ex.step(
    p(x),
    constant * rate ** (-a - half) * Integral(z ** (a - half) * exp(-z), z),
    why="Call the exponent $-z$, and change the variable.",
)
mixed = ex.step(
    p(x), constant * rate ** (-a - half) * Gamma(a + half), why="This is the gamma function (1.141)."
)
student = ex.step(
    subs(mixed.right, {a: nu / 2, b: nu / (2 * lam)}),
    Gamma(nu / 2 + half)
    / Gamma(nu / 2)
    * sqrt(lam / (pi * nu))
    * (1 + lam * (x - mu) ** 2 / nu) ** (-nu / 2 - half),
    tag="2.159",
    why=r"Change the parameters to $\nu = 2a$ and $\lambda = a/b$.",
)
ex.step(student.right, St(x, mu, lam, nu))
