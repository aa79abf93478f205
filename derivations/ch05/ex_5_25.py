r"""Gradient descent with the rate $\rho$ starts at the origin, on a quadratic error with a positive definite
Hessian. Find the weights after $\tau$ steps, along each eigenvector, and their limit. Show that stopping
early leaves a component near its optimum if $\eta_j \gg (\rho \tau)^{-1}$, and near zero if
$\eta_j \ll (\rho \tau)^{-1}$.
"""

from prml_sym.script import Eq, Exercise, Limit, diff, gradient, oo

ex = Exercise("Early stopping as weight decay")
W = ex.sizes("W")
tau = ex.indices(r"\tau", oo, start=0)
v, best, u, w = ex.vectors(r"w w^* u_j w_\tau", W)
least = ex.scalars("E_0")
rho, eta = ex.scalars(r"\rho \eta_j", positive=True)
H = ex.matrices("H", W, symmetric=True)

error = ex.define("E", least + (v - best).T @ H @ (v - best) / 2, of=[v], tag="5.195", why="The error is")
ex.step(diff(error(v), v), H @ (v - best), why="Its gradient is")
goal = ex.define("c^*", u.T @ best, why="Along one eigenvector, the optimum has the component")
left = (1 - rho * eta) ** tau
with ex.suppose(Eq(H @ u, eta * u), why="The eigenvector has a positive eigenvalue."):
    ex.assume(
        Eq(w[0], 0),
        Eq(w[tau + 1], w[tau] - rho * gradient(error(v), v, w[tau])),
        why="The descent (5.196) starts at zero.",
    )
    along = u.T @ w[tau]
    ex.step(u.T @ w[tau + 1], along - rho * eta * (along - goal), why="Each component moves on its own.")
    solved = ex.induction(Eq(along, (1 - left) * goal), tau, tag="5.197")

c = ex.define(r"c_\tau", solved.right, why="Name this component.")
with ex.suppose(abs(1 - rho * eta) < 1, why="Let the rate be small enough."):
    ex.step(Limit(solved.right, tau, oo), goal, why="Then the power dies away, and the descent converges.")

ex.assume(rho * eta < 1, why="Now stop early, with a rate that does not overshoot.")
ex.step(c[tau] / goal, 1 - left, why="A component has come this fraction of its way.")
above = ex.induction(left * (1 + rho * eta * tau) <= 1, tau, why="Bound the power from above.")
ex.show(
    1 - left >= 1 - 1 / (1 + rho * eta * tau),
    tag="5.199",
    why=r"So the fraction is all but 1 if $\rho \eta_j \tau \gg 1$.",
    using=[above],
)
ex.induction(
    1 - left <= rho * eta * tau,
    tau,
    tag="5.200",
    why=r"It is still small if $\rho \eta_j \tau \ll 1$, as under a weight decay of $1 / (\rho \tau)$.",
)
