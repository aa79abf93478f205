r"""Show that the exponential error (14.20) of AdaBoost is not the negative log likelihood of any normalised
model $p(t | \mathbf{x})$, even up to a constant.
"""

from prml_sym.script import Exercise, Limit, exp, log, oo

ex = Exercise("The exponential error is no log likelihood")
y = ex.scalars("y")
t = ex.scalars("t", within={-1, 1})
c = ex.scalars("c", positive=True)

error = ex.define(
    "E", exp(-t * y), of=[t, y], tag="14.20", why="One point with the prediction $y$ has the error"
)
p = ex.define(
    "p", c * exp(-error(t, y)), of=[t], given=[y], why="A model with this error, up to a constant, must be"
)
ex.step(-log(p(t, y)), error(t, y) - log(c))
mass = ex.define("Z", p(1, y) + p(-1, y), of=[y], why="Its total probability must be one at every $y$.")
ex.step(mass(y), c * (exp(-exp(-y)) + exp(-exp(y))))
ex.step(mass(0), 2 * c * exp(-1), why="But compare an undecided prediction with a confident one.")
ex.step(Limit(mass(y), y, oo), c)
ex.show(mass(0) < c, why="They differ, so no constant $c$ normalises the model.")
