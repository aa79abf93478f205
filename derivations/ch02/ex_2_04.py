r"""Find the mean and the variance of the binomial distribution by differentiating its normalisation condition
once and twice.
"""

from prml_sym.script import Exercise, Sum, binomial, diff

ex = Exercise("Moments of the binomial distribution")
N = ex.sizes("N")
m = ex.indices("m", N, start=0)
mu = ex.scalars(r"\mu", within=(0, 1))

p = ex.define("p", binomial(N, m) * mu**m * (1 - mu) ** (N - m), of=[m], tag="2.9")
ex.step(Sum(p(m), m), 1, tag="2.264", why=r"The mass is the same for every $\mu$.")
spread = mu * (1 - mu)
ex.step(diff(p(m), mu), p(m) * (m - N * mu) / spread, why="Differentiate one term.")
ex.step(Sum(p(m) * (m - N * mu), m), 0, why="These derivatives sum to zero.")
ex.step(Sum(m * p(m), m), N * mu, tag="2.11")
ex.step(
    diff(p(m) * (m - N * mu), mu),
    p(m) * ((m - N * mu) ** 2 / spread - N),
    why="Differentiate a second time.",
)
ex.step(Sum((m - N * mu) ** 2 * p(m), m), N * spread, tag="2.12", why="Again the derivatives sum to zero.")
