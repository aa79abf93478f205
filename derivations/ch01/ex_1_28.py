r"""The information $h(p)$ of an event is a continuous function of its probability, and adds over independent
events. Show that $h(p^x) = x h(p)$, first for whole and then for rational and for real $x > 0$. Deduce that
$h(p)$ is a multiple of $\ln p$.
"""

from prml_sym.script import Eq, Exercise, for_all, log, oo

ex = Exercise("Information is a logarithm")
p, q = ex.scalars("p q", within=(0, 1))
x = ex.scalars("x", positive=True)
n, m = ex.indices("n m", oo)
h = ex.scalars("h", of=[p])
ex.assume(for_all(Eq(h(p * q), h(p) + h(q)), p, q), why="Independent events multiply their probabilities.")

ex.step(h(p * p), 2 * h(p), why="Take two events that are equally likely.")
ex.show(p**n < 1, why="Every power is a probability too.")
ex.step(h(p**n * p), h(p**n) + h(p), why="Each further one adds the same.")
ex.induction(Eq(h(p**n), n * h(p)), n)
root = p ** (1 / m)
ex.show(root < 1, why="A root of $p$ and its powers are probabilities as well.")
ex.show(root**n < 1)
ex.step(h(root**n * root), h(root**n) + h(root), why="So the same argument serves for them.")
ex.induction(Eq(h(root**n), n * h(root)), n)
whole = ex.step(h(root**m), m * h(root), why="With $n = m$, the left side is $h(p)$.")
ex.step(h(root), h(p) / m, using=[whole])
ex.step(h(p ** (n / m)), n / m * h(p), why="This gives every rational power.")
ex.assume(
    for_all(Eq(h(p**x), x * h(p)), x),
    cite="two continuous functions that agree on the rationals agree everywhere",
)
power = log(q) / log(p)
ex.show(power > 0, why="Any other probability is a positive power of $p$.")
ex.step(p**power, q)
last = ex.step(h(p**power), power * h(p))
ex.step(
    h(q), h(p) / log(p) * log(q), why="Hold $p$ fixed. Then $h$ is a multiple of the logarithm.", using=[last]
)
