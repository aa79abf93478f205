r"""Prove Pascal's rule for binomial coefficients, and then the binomial theorem by induction. Deduce that the
binomial distribution is normalised.
"""

from prml_sym.script import Eq, Exercise, Sum, binomial, factorial, oo

ex = Exercise("The binomial distribution is normalised")
N = ex.indices("N", oo, start=0)
m = ex.indices("m", N, start=0)
x = ex.scalars("x")
mu = ex.scalars(r"\mu", within=(0, 1))

with ex.suppose(m >= 1, fix=[N, m]):
    common = ex.step(
        binomial(N, m) + binomial(N, m - 1),
        factorial(N) * ((N + 1 - m) + m) / (factorial(m) * factorial(N + 1 - m)),
        why="Put the two coefficients (2.10) over a common denominator.",
    )
    ex.step(common.left, binomial(N + 1, m), tag="2.262")

series = Sum(binomial(N, m) * x**m, m)
gathered = ex.step(
    (1 + x) * series,
    1 + Sum((binomial(N, m) + binomial(N, m - 1)) * x**m, (m, 1, N)) + x ** (N + 1),
    why="Multiply the sum by $1 + x$ and gather equal powers.",
)
ex.step(gathered.right, Sum(binomial(N + 1, m) * x**m, (m, 0, N + 1)), why="Apply Pascal's rule.")
ex.induction(Eq((1 + x) ** N, series), N, tag="2.263")

mass = Sum(binomial(N, m) * mu**m * (1 - mu) ** (N - m), m)
odds = mu / (1 - mu)
ex.step(mass, (1 - mu) ** N * Sum(binomial(N, m) * odds**m, m), why=r"Take $(1 - \mu)^N$ out of the mass.")
ex.step(mass, (1 - mu) ** N * (1 + odds) ** N, why="Use the binomial theorem.")
ex.step(mass, 1, tag="2.264")
