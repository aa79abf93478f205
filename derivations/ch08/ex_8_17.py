r"""A chain of five nodes has $x_3$ and $x_5$ observed. Show that $x_2$ is independent of $x_5$ given $x_3$,
and that message passing gives a $p(x_2 | x_3, x_5)$ that does not depend on $x_5$.
"""

from prml_sym.derivations.setups.graphs import chain
from prml_sym.script import Exercise, Joint

ex = Exercise("An observed node cuts a chain")
p = Joint(ex)
x, psi, links = chain(ex, p, 5, ex.indices("k", 4))

ex.show(p.independent(x[2], x[5], given=x[3]), why="The one path from $x_2$ to $x_5$ passes through $x_3$.")
alpha = ex.define(r"\alpha", p.sum(psi[1](x[1], x[2]), x[1]), why="The forward message to $x_2$ is")
far = ex.define(
    r"\beta",
    p.sum(psi[3](x[3], x[4]) * psi[4](x[4], x[5]), x[4]),
    why="With $x_5$ clamped, the backward message to $x_3$ is",
)
near = alpha * psi[2](x[2], x[3])
posterior = p(x[2], given=[x[3], x[5]])
ex.step(
    posterior,
    near * far / p.sum(near * far, x[2]),
    why="As $x_3$ is clamped too, it goes on to $x_2$ with no sum. Multiply the messages, and normalise.",
)
ex.step(
    posterior,
    near / p.sum(near, x[2]),
    why=r"Only $\beta$ has $x_5$. It is free of $x_2$, and cancels.",
)
