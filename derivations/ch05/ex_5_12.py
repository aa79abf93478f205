r"""Use the quadratic expansion (5.32) about a stationary point to show that the point is a strict local
minimum just if the Hessian is positive definite. The claim is about the quadratic: the error itself may have
a strict minimum with a singular Hessian, as $w^4$ does.
"""

from prml_sym.script import Exercise, Ne, definite, diff, gradient, zeros

ex = Exercise("When a stationary point is a minimum")
W = ex.sizes("W")
w, best, v = ex.vectors("w w^* v", W)
level = ex.scalars("E^*")
epsilon = ex.scalars(r"\epsilon", positive=True)
H = ex.matrices("H", W, symmetric=True)

error = ex.define("E", level + (w - best).T @ H @ (w - best) / 2, of=[w], tag="5.32", why="The expansion is")
ex.step(gradient(error(w), w, best), zeros(W), why="It is stationary at its centre,")
ex.step(diff(error(w), w, w), H, why="and has the Hessian")
ex.assume(Ne(v, 0), why=r"Take any direction $\mathbf{v}$.")
moved = error(best + epsilon * v)
ex.step(
    moved - error(best),
    epsilon**2 / 2 * v.T @ H @ v,
    why=r"A step $\epsilon > 0$ along it changes the error by",
)
with ex.suppose(definite(H), why="Let the Hessian be positive definite."):
    ex.show(moved > error(best), why="Then every step raises the error, so the point is a strict minimum.")
with ex.suppose(moved > error(best), why="Conversely, at a strict minimum a small enough step raises it."):
    ex.show(v.T @ H @ v > 0, tag="5.37", why="So the form is positive in every direction.")
