r"""Find the mean of a Gaussian by a change of variable, and its second moment by differentiating the
normalisation condition by $\sigma^2$. Deduce its variance.
"""

from prml_sym.script import E, Exercise, Integral, Normal, diff, var

ex = Exercise("Moments of a Gaussian")
x, y, mu = ex.scalars(r"x y \mu")
sigma, v = ex.scalars(r"\sigma v", positive=True)
density = Normal(x, mu, sigma**2)
ex.random(density)

shifted = ex.step(
    Integral(density * x, x),
    Integral(Normal(y, 0, sigma**2) * (y + mu), y),
    why=r"For the mean, put $y = x - \mu$.",
)
ex.step(Integral(Normal(y, 0, sigma**2) * y, y), 0, why="The odd part integrates to zero.")
ex.step(E(x), mu, tag="1.49", why=r"What is left is $\mu$ times the whole mass.")

ex.step(Integral(Normal(x, mu, v), x), 1, tag="1.127", why=r"Write $v$ for $\sigma^2$ in the normalisation.")
slope = ex.step(
    diff(Normal(x, mu, v), v),
    Normal(x, mu, v) * ((x - mu) ** 2 - v) / (2 * v**2),
    why="Differentiate the integrand.",
)
ex.step(Integral(slope.right, x), 0, why="The mass does not change with $v$.")
central = ex.step(Integral(density * (x - mu) ** 2, x), sigma**2, why="Multiply by $2v^2$ and rearrange.")
ex.step(central.left, E(x**2) - 2 * mu * E(x) + mu**2, why="Expand the square.")
ex.step(E(x**2), mu**2 + sigma**2, tag="1.50")
ex.step(var(x), E(x**2) - E(x) ** 2, why="The two moments give the variance.")
ex.step(var(x), sigma**2, tag="1.51")
