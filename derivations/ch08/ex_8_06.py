r"""The noisy-OR model (8.104) gives the probability $P$ that $y = 1$, from $M$ binary inputs $x_i$. Show that
it is a soft form of the logical OR of its inputs, and interpret $\mu_0$.
"""

from prml_sym.script import Eq, Exercise, Limit, Product, subs, without

ex = Exercise("The noisy OR")
M = ex.sizes("M")
i, j = ex.indices("i j", M)
x = ex.scalars("x_i", within={0, 1})
leak, mu, m = ex.scalars(r"\mu_0 \mu_i m", within=(0, 1))

P = ex.define("P", 1 - (1 - leak) * Product((1 - mu[i]) ** x[i], i), tag="8.104")
ex.step(subs(P, {x[i]: 0}), leak, why=r"So $\mu_0$ is the probability that $y = 1$ when every input is off.")
ex.step((1 - mu[i]) ** x[i], 1 - mu[i] * x[i], why="An input is 0 or 1, so")
ex.step(
    P,
    1 - (1 - leak) * Product(1 - mu[i] * x[i], i),
    why=r"Thus $y$ stays off only if each input that is on fails to act, with the probability $1 - \mu_i$.",
)
with ex.suppose(Eq(x[j], 1), fix=[j], why="Let any one input be on."):
    others = (1 - leak) * Product((1 - mu[i]) ** x[i], without(i, j))
    ex.step(P, 1 - (1 - mu[j]) * others, why="Take its factor out.")
    ex.step(
        Limit(1 - (1 - m) * others, m, 1),
        1,
        why=r"As its strength $\mu_j = m$ tends to 1, it turns $y$ on for certain. With $\mu_0 \to 0$ as "
        "well, that is the logical OR.",
    )
