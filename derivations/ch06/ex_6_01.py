r"""Start from the dual form (6.7) of regularised least squares. Show that the coefficients $\mathbf{a}$ may
be taken in the span of the columns of $\boldsymbol\Phi$, and that the dual of the dual is the original
problem (6.2) in the weights $\mathbf{w}$.
"""

from prml_sym.derivations.setups.linear_model import basis_functions, design_matrix
from prml_sym.script import Eq, Exercise, Sum, inv, norm, zeros

ex = Exercise("The dual of the dual")
N, M, n, _, x, phi = basis_functions(ex)
t, a, rest = ex.vectors(r"t a a_{\perp}", N)
w, u = ex.vectors("w u", M)
penalty = ex.scalars(r"\lambda", positive=True)

Phi = design_matrix(ex, phi(x[n]), n)
K = ex.define("K", Phi @ Phi.T, why="The Gram matrix and the dual error are")
J = ex.define(
    "J", a.T @ K @ K @ a / 2 - a.T @ K @ t + t.T @ t / 2 + penalty / 2 * a.T @ K @ a, of=[a], tag="6.7"
)
ex.step(
    J(a),
    norm(Phi @ (Phi.T @ a) - t) ** 2 / 2 + penalty / 2 * norm(Phi.T @ a) ** 2,
    why=r"It sees $\mathbf{a}$ only through $\boldsymbol\Phi^T \mathbf{a}$.",
)
with ex.suppose():
    ex.assume(
        Eq(a, Phi @ u + rest),
        Eq(Phi.T @ rest, 0),
        cite="orthogonal decomposition",
        why="Any vector is a combination of the columns plus a part orthogonal to them.",
    )
    ex.step(K @ rest, zeros(N), why="The Gram matrix annihilates that part,")
    ex.step(J(a), J(Phi @ u), why="so dropping it leaves the error as it was.")
with ex.suppose(
    Eq(w, Phi.T @ Phi @ u),
    why=r"Take $\mathbf{a} = \boldsymbol\Phi \mathbf{u}$, and call $\boldsymbol\Phi^T \mathbf{a}$ the "
    "weights.",
):
    ex.step(J(Phi @ u), w.T @ Phi.T @ Phi @ w / 2 - w.T @ Phi.T @ t + t.T @ t / 2 + penalty / 2 * w.T @ w)
    ex.step(
        J(Phi @ u),
        Sum((w.T @ phi(x[n]) - t[n]) ** 2, n) / 2 + penalty / 2 * w.T @ w,
        tag="6.2",
        why="Row by row, this is the original error.",
    )
ex.step(
    Phi.T @ Phi @ (inv(Phi.T @ Phi) @ w),
    w,
    why=r"If the columns are independent, every $\mathbf{w}$ comes from some $\mathbf{u}$.",
)
