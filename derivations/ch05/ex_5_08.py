r"""Express the derivative of the $\tanh$ activation function through the function's own value."""

from prml_sym.script import Exercise, diff, exp, tanh

ex = Exercise("The derivative of tanh")
a = ex.scalars("a")

top, bottom = exp(a) - exp(-a), exp(a) + exp(-a)
ex.step(tanh(a), top / bottom, tag="5.59", why="The function is a quotient.")
ex.step(diff(top, a), bottom, why="Its numerator and denominator are each other's derivatives.")
ex.step(diff(bottom, a), top)
ex.step(diff(tanh(a), a), (bottom**2 - top**2) / bottom**2, why="Use the quotient rule.")
ex.step(diff(tanh(a), a), 1 - tanh(a) ** 2, why="Divide term by term.")
