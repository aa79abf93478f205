r"""Show that the logistic sigmoid has the symmetry $\sigma(-a) = 1 - \sigma(a)$, and that its inverse is
$\ln\{y / (1 - y)\}$.
"""

from prml_sym.derivations.setups.activations import logistic
from prml_sym.script import Eq, Exercise, exp, log

ex = Exercise("Symmetry and inverse of the sigmoid")
a = ex.scalars("a")
y = ex.scalars("y", within=(0, 1))
sigma = logistic(ex, a)

ex.step(1 - sigma(a), exp(-a) / (1 + exp(-a)), why="Use a common denominator.")
ex.step(exp(-a) / (1 + exp(-a)), 1 / (exp(a) + 1), why="Multiply above and below by $e^a$.")
ex.step(sigma(-a), 1 - sigma(a), tag="4.60", why="That is the sigmoid of $-a$.")

logit = log(y / (1 - y))
ex.step(sigma(logit), y, why="The sigmoid reaches every $y$ between 0 and 1.")
ex.assume(Eq(y, sigma(a)), why="To see that it does so only once, take any $a$ with this value.")
ex.step(y / (1 - y), exp(a), why="Form the odds.")
ex.step(a, logit, tag="4.61", why="Take logarithms.")
