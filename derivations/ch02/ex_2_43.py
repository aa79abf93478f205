r"""Show that the generalised Gaussian density below is normalised, and is a Gaussian when $q = 2$. Find the
log likelihood of a regression with such noise, where $y_n$ is the prediction $y(\mathbf{x}_n, \mathbf{w})$.
"""

from prml_sym.script import Exercise, Gamma, Integral, Normal, Sum, exp, log, oo, subs

ex = Exercise("A generalised Gaussian")
N = ex.sizes("N")
n = ex.indices("n", N)
x, y, t = ex.scalars("x y_n t_n")
q, sigma, u = ex.scalars(r"q \sigma u", positive=True)

scale = 2 * sigma**2
kernel = exp(-(abs(x) ** q) / scale)
p = ex.define("p", q / (2 * scale ** (1 / q) * Gamma(1 / q)) * kernel, of=[x], tag="2.293")
half = ex.step(
    Integral(kernel, x), 2 * Integral(exp(-(x**q) / scale), (x, 0, oo)), why="The density is even."
)
ex.step(
    half.right,
    2 * scale ** (1 / q) / q * Integral(u ** (1 / q - 1) * exp(-u), u),
    why=r"Put $u = x^q / 2\sigma^2$.",
)
ex.step(Integral(p(x), x), 1, why=r"This integral is $\Gamma(1/q)$, so the constants cancel.")
ex.step(subs(p(x), {q: 2}), Normal(x, 0, sigma**2), why=r"For $q = 2$, use $\Gamma(1/2) = \sqrt{\pi}$.")
ex.step(
    Sum(log(p(t[n] - y[n])), n),
    -Sum(abs(y[n] - t[n]) ** q, n) / scale - N / q * log(scale) + N * log(q / (2 * Gamma(1 / q))),
    tag="2.295",
    why=r"The noise is $t_n - y_n$. The last term depends on neither the weights nor $\sigma$.",
)
