r"""Relate $\tanh$ to the logistic sigmoid, and so rewrite a combination of sigmoids (3.101) as a combination
of $\tanh$ functions. The book's (3.102) divides by $s$, where $2s$ is needed.
"""

from prml_sym.derivations.setups.activations import logistic
from prml_sym.script import Exercise, Sum, exp, tanh

ex = Exercise("Sigmoids and hyperbolic tangents")
j = ex.indices("j", ex.sizes("M"))
a, x, w0, w, mu = ex.scalars(r"a x w_0 w_j \mu_j")
s = ex.scalars("s", positive=True)

sigma = logistic(ex, a)
ex.step(2 * sigma(2 * a) - 1, (1 - exp(-2 * a)) / (1 + exp(-2 * a)), why="Use a common denominator,")
ex.step(
    2 * sigma(2 * a) - 1,
    (exp(a) - exp(-a)) / (exp(a) + exp(-a)),
    why="and multiply above and below by $e^a$.",
)
ex.step(tanh(a), 2 * sigma(2 * a) - 1, tag="3.100")
ex.step(sigma(a), (1 + tanh(a / 2)) / 2, why="Solve for the sigmoid.")
y = ex.define("y", w0 + Sum(w[j] * sigma((x - mu[j]) / s), j), of=[x], tag="3.101", why="Put this into")
ex.step(y(x), w0 + Sum(w[j] / 2 * (1 + tanh((x - mu[j]) / (2 * s))), j))
u0 = ex.define("u_0", w0 + Sum(w[j], j) / 2, why="So the new coefficients are")
u = ex.define("u_j", w[j] / 2)
ex.step(y(x), u0 + Sum(u[j] * tanh((x - mu[j]) / (2 * s)), j), tag="3.102")
