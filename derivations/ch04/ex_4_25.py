r"""The sigmoid $\sigma(a)$ is to be approximated by a scaled probit function $\Phi(\lambda a)$. Find the
scale that gives the two the same slope at the origin.
"""

from prml_sym.derivations.setups.activations import logistic, probit
from prml_sym.script import Eq, Exercise, Normal, Rational, diff, pi, sqrt, subs

ex = Exercise("Matching the probit to the sigmoid")
a, scale = ex.scalars(r"a \lambda")
sigma = logistic(ex, a)
Phi = probit(ex, a)

ex.step(diff(sigma(a), a), sigma(a) * (1 - sigma(a)), tag="4.88", why="Differentiate the sigmoid.")
first = ex.step(subs(diff(sigma(a), a), {a: 0}), Rational(1, 4), why=r"At the origin, $\sigma(0) = 1/2$.")
ex.step(
    diff(Phi(scale * a), a),
    scale * Normal(scale * a, 0, 1),
    why="The probit depends on $a$ through the upper limit of its integral.",
)
second = ex.step(subs(diff(Phi(scale * a), a), {a: 0}), scale / sqrt(2 * pi), why="At the origin this is")
ex.solve(Eq(first.right, second.right), scale, sqrt(2 * pi) / 4, why="Equate the slopes.")
ex.step(scale**2, pi / 8, why="Square it.")
