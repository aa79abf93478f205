r"""Starting from the integral that defines the gamma function, show that $\Gamma(x + 1) = x \Gamma(x)$ and
$\Gamma(1) = 1$. Deduce that $\Gamma(n + 1) = n!$ for whole numbers $n$.
"""

from prml_sym.script import Eq, Exercise, Gamma, Integral, Limit, diff, exp, factorial, oo

ex = Exercise("The gamma function extends the factorial")
x, u = ex.scalars("x u", positive=True)
n = ex.indices("n", oo, start=0)

ex.step(Gamma(x), Integral(u ** (x - 1) * exp(-u), u), tag="1.141", why="This is the definition.")
boundary = u**x * exp(-u)
ex.step(
    diff(boundary, u),
    x * u ** (x - 1) * exp(-u) - boundary,
    why="To integrate by parts, differentiate the product.",
)
ex.step(Limit(boundary, u, 0), 0, why="The product vanishes at both ends.")
ex.step(Limit(boundary, u, oo), 0)
ex.step(
    Integral(boundary, u),
    x * Integral(u ** (x - 1) * exp(-u), u),
    why="So the two terms of its derivative have equal integrals.",
)
ex.step(Gamma(x + 1), x * Gamma(x))
ex.step(Gamma(1), Integral(exp(-u), u), why="At $x = 1$ the integral is elementary.")
ex.step(Integral(exp(-u), u), 1)
ex.induction(Eq(Gamma(n + 1), factorial(n)), n)
