r"""Two parents $a$ and $b$ have a child $c$, whose own child is $d$. Show that $a$ and $b$ are independent
while nothing is observed, and that in general they are not once $d$ is.
"""

from prml_sym.script import Exercise, Joint

ex = Exercise("Observing a collider's descendant")
p = Joint(ex)
a, b, c, d = p.variables("a b c d")

product = p(a) * p(b) * p(c, given=[a, b]) * p(d, given=c)
p.directed(product, why="The graph gives the factorisation.")
ex.step(p(a, b), p.sum(product, c, d), why="The sum rule.")
ex.step(p.sum(product, c, d), p.read("p(a) p(b)"), why="Sum over $d$, and then over $c$: each gives 1.")
ex.show(p.independent(a, b), why="The joint distribution of the two is the product of their marginals.")
ex.step(
    p(a, b, given=d),
    p.read(r"\frac{p(a) p(b)}{p(d)} \sum_c p(c | a, b) p(d | c)"),
    why="Now only $c$ is summed over.",
)
ex.show(p.dependent(a, b, given=d), why="That sum couples $a$ and $b$, as one table is enough to show.")
