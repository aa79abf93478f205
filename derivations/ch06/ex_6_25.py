r"""Apply the Newton-Raphson rule (4.92) to the log posterior of a Gaussian process classifier, and derive the
update (6.83) for its mode.
"""

from prml_sym.derivations.setups.kernels import class_probabilities, log_joint
from prml_sym.script import Eq, Exercise, diag, diff, eye, inv, rows

ex = Exercise("Newton's method for a Gaussian process classifier")
N = ex.sizes("N")
n = ex.indices("n", N)
t, a = ex.vectors("t_N a_N", N)
C = ex.matrices("C_N", N, definite=True)

W = ex.matrices("W_N", N)

each, s = class_probabilities(ex, a, n)
Psi = ex.define(
    r"\Psi", log_joint(t, a, C, n), of=[a], tag="6.80", why="Up to a constant, the log posterior is"
)
gradient = ex.step(diff(Psi(a), a), t - s - inv(C) @ a, tag="6.81", why="Differentiate it.").right
ex.assume(Eq(W, diag(rows(each[n] * (1 - each[n]), n))), why="With the slopes of the sigmoids on a diagonal,")
hessian = ex.step(diff(Psi(a), a, a), -W - inv(C), tag="6.82", why="the Hessian is").right
new = ex.define(r"a_N^{\mathrm{new}}", a - inv(hessian) @ gradient, tag="4.92", why="Newton's step is")
ex.step(new, inv(W + inv(C)) @ (t - s + W @ a), why="Bring the first term under the inverse.")
ex.step(inv(W + inv(C)), C @ inv(eye(N) + W @ C), why=r"Take $\mathbf{C}_N^{-1}$ out on the right.")
ex.step(new, C @ inv(eye(N) + W @ C) @ (t - s + W @ a), tag="6.83")
