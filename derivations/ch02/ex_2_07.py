r"""A coin with a beta prior shows $m$ heads and $l$ tails. Show that the posterior mean of its bias lies
between the prior mean and the maximum likelihood estimate.
"""

from prml_sym.script import Beta, Exercise, Integral, oo, proportional

ex = Exercise("The posterior mean is a compromise")
a, b = ex.scalars("a b", positive=True)
heads, tails = ex.scalars("m l", within=[0, oo])
mu = ex.scalars(r"\mu", within=(0, 1))
ex.assume(heads + tails > 0)

posterior = Beta(mu, heads + a, tails + b)
ex.show(
    proportional(mu**heads * (1 - mu) ** tails * Beta(mu, a, b), posterior, mu),
    tag="2.18",
    why="The likelihood times the prior is another beta density.",
)
mean = ex.step(Integral(mu * posterior, mu), (heads + a) / (heads + a + tails + b), tag="2.20")
lam = ex.define(
    r"\lambda", (a + b) / (a + b + heads + tails), why="Take the prior's share of all the counts."
)
ex.step(
    mean.right,
    lam * a / (a + b) + (1 - lam) * heads / (heads + tails),
    why="It weights the prior mean against the observed frequency.",
)
ex.show(lam > 0, why="Both weights are positive.")
ex.show(lam < 1)
