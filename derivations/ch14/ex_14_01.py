r"""Several models $h$ each have parameters $\theta$, and a latent variable $z$ for each point. Write out the
predictive distribution of a target $t$ at an input $x$, given the data $X$ and $T$. Use it to contrast an
average over models with a mixture.
"""

from prml_sym.script import Exercise, Joint

ex = Exercise("Model averaging and latent variables")
p = Joint(ex)
h, X, T, x, z, t = p.variables("h X T x z t")
theta = p.variables(r"\theta", continuous=True)
p.directed(
    p(h)
    * p(theta, given=h)
    * p(X)
    * p(T, given=[X, theta, h])
    * p(x)
    * p(z, given=[theta, h])
    * p(t, given=[x, z, theta, h]),
    why="A model and its parameters are drawn once. They explain the data, and the new point too.",
)
known = [x, X, T]
ex.step(
    p(t, given=known),
    p.sum(p(t, z, theta, h, given=known), h, theta, z),
    why="Marginalise the unknowns.",
)
ex.step(
    p(t, z, theta, h, given=known),
    p(h, given=[X, T]) * p(theta, given=[X, T, h]) * p(z, given=[theta, h]) * p(t, given=[x, z, theta, h]),
    why="Use the product rule, and drop the conditions that the model makes idle.",
)
mixture = p.sum(p(t, given=[x, z, theta, h]) * p(z, given=[theta, h]), z)
ex.step(
    p(t, given=known),
    p.sum(p(h, given=[X, T]) * p.sum(p(theta, given=[X, T, h]) * mixture, theta), h),
    why="So the predictive distribution is",
)
evidence = p(h) * p.sum(p(theta, given=h) * p(T, given=[X, theta, h]), theta)
ex.step(
    p(h, given=[X, T]),
    evidence / p.sum(evidence, h),
    why="One model explains the whole data set, so every point bears on its weight.",
)
ex.show(
    p.independent(z, [X, T], given=[theta, h]),
    why="But each point has a latent variable of its own, and within a model no amount of data settles it.",
)
