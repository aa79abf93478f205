r"""Take the posterior (3.49) after $N$ points as the prior for one more point. Complete the square to show
that the new posterior is (3.49) again, with $N + 1$ in place of $N$.
"""

from prml_sym.derivations.setups.linear_model import matrix_model
from prml_sym.script import Eq, Exercise, Matrix, Normal, inv, log, proportional, up_to_constant

ex = Exercise("Learning from one more point")
N, M, Phi, t, w = matrix_model(ex)
m0, mN, phi = ex.vectors(r"m_0 m_N \phi_{N+1}", M)
S0, SN = ex.matrices("S_0 S_N", M, definite=True)
new, beta = ex.scalars("t_{N+1}"), ex.scalars(r"\beta", positive=True)

joint = Normal(new, w.T @ phi, 1 / beta) * Normal(w, mN, SN)
exponent = beta * (new - w.T @ phi) ** 2 + (w - mN).T @ inv(SN) @ (w - mN)
ex.show(
    up_to_constant(log(joint), -exponent / 2, w),
    why="Multiply the old posterior by the new point's likelihood.",
)
S = ex.define(
    "S_{N+1}", inv(inv(SN) + beta * phi @ phi.T), why=r"The terms of degree two and one in $\mathbf{w}$ give"
)
m = ex.define("m_{N+1}", S @ (inv(SN) @ mN + beta * phi * new))
ex.step(
    exponent,
    (w - m).T @ inv(S) @ (w - m) + beta * new**2 + mN.T @ inv(SN) @ mN - m.T @ inv(S) @ m,
    why="Complete the square.",
)
ex.show(proportional(joint, Normal(w, m, S), w), why="So the new posterior is this Gaussian.")
ex.assume(
    Eq(inv(SN), inv(S0) + beta * Phi.T @ Phi), tag="3.51", why="The old posterior came from $N$ points."
)
ex.assume(Eq(mN, SN @ (inv(S0) @ m0 + beta * Phi.T @ t)), tag="3.50")
longer, targets = Matrix([[Phi], [phi.T]]), Matrix([[t], [new]])
ex.step(
    inv(S), inv(S0) + beta * longer.T @ longer, why="So the new one has the same form, with one more row."
)
ex.step(m, S @ (inv(S0) @ m0 + beta * longer.T @ targets))
