r"""The convex hull of a set of points consists of their weighted averages. Show that two linearly separable
sets have disjoint hulls, and so that sets whose hulls meet are not linearly separable.
"""

from prml_sym.script import Eq, Exercise, Sum

ex = Exercise("Convex hulls and linear separability")
N, M, D = ex.sizes("N M D")
n, m = ex.indices("n", N), ex.indices("m", M)
xs, ys, w = ex.vectors(r"x_n y_m \widehat{w}", D)
w0 = ex.scalars("w_0")
alpha, beta = ex.scalars(r"\alpha_n \beta_m", within=[0, 1])

ex.assume(Eq(Sum(alpha[n], n), 1), Eq(Sum(beta[m], m), 1), why="Take any two sets of weights.")
x = ex.define("x", Sum(alpha[n] * xs[n], n), tag="4.156", why="They give one point of each hull.")
y = ex.define("y", Sum(beta[m] * ys[m], m))
first = ex.step(
    w.T @ x + w0,
    Sum(alpha[n] * (w.T @ xs[n] + w0), n),
    why="As the weights sum to one, a linear discriminant of an average is the average of its values.",
)
second = ex.step(w.T @ y + w0, Sum(beta[m] * (w.T @ ys[m] + w0), m))

ex.assume(w.T @ xs[n] + w0 > 0, why="Let the discriminant be positive on the first set.")
above = ex.show(
    first.right > 0, why="No weight is negative and some are positive, so it is positive on the hull."
)
with ex.suppose(Eq(x, y), why="If the hulls meet,"):
    same = ex.step(second.right, first.right, why="the two averages are equal at the common point.")
    ex.show(
        second.right > 0,
        why="So it cannot be negative on all of the second set: the sets are not separable.",
        using=[above, same],
    )
ex.assume(w.T @ ys[m] + w0 < 0, why="Conversely, let the discriminant separate the sets.")
ex.show(second.right < 0, why="Then it is negative on the second hull.")
ex.show(
    w.T @ x + w0 > w.T @ y + w0, why="So the discriminant differs at the two points: the hulls are disjoint."
)
