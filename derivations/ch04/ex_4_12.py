r"""Express the derivative of the logistic sigmoid through the sigmoid itself."""

from prml_sym.derivations.setups.activations import logistic
from prml_sym.script import Exercise, diff, exp

ex = Exercise("The derivative of the sigmoid")
a = ex.scalars("a")
sigma = logistic(ex, a)

ex.step(diff(sigma(a), a), exp(-a) / (1 + exp(-a)) ** 2, why="Use the chain rule.")
ex.step(1 - sigma(a), exp(-a) / (1 + exp(-a)), why=r"One factor of this is $\sigma(a)$, and the other is")
ex.step(diff(sigma(a), a), sigma(a) * (1 - sigma(a)), tag="4.88", why="Put the two together.")
