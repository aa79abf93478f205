r"""An error depends on the weights through the values $\mathbf{w}^T \boldsymbol\phi(\mathbf{x}_n)$, and adds
an increasing function $g$ of $\mathbf{w}^T \mathbf{w}$. Show that its minimiser is a linear combination of
the $\boldsymbol\phi(\mathbf{x}_n)$.
"""

from prml_sym.derivations.setups.linear_model import basis_functions
from prml_sym.script import Eq, Exercise, Ne, Sum, rows

ex = Exercise("The representer theorem")
N, M, n, _, x, phi = basis_functions(ex)
w, rest = ex.vectors(r"w w_{\perp}", M)
y, alpha = ex.vectors(r"y \alpha", N)
s = ex.scalars("s")
f, g = ex.scalars("f", of=[y]), ex.scalars("g", of=[s])

J = ex.define("J", f(rows(w.T @ phi(x[n]), n)) + g(w.T @ w), of=[w], tag="6.97", why="The error is")
inside = ex.define("v", Sum(alpha[n] * phi(x[n]), n), why="Name a combination of the features.")
whole = inside + rest
ex.assume(
    Eq(w, whole), tag="6.98", cite="orthogonal decomposition", why="Any weights are such a combination,"
)
ex.assume(Eq(rest.T @ phi(x[n]), 0), why="plus a part that is orthogonal to all the features.")
ex.step(w.T @ phi(x[n]), inside.T @ phi(x[n]), why="That part changes no argument of $f$,")
shorter, longer = inside.T @ inside, inside.T @ inside + rest.T @ rest
ex.step(w.T @ w, longer, why="and adds its squared length to that of $g$.")
ex.step(J(w) - J(inside), g(longer) - g(shorter))
ex.assume(Ne(rest, 0), why="If that part is not zero,")
ex.show(longer > shorter, why="the argument of $g$ grows.")
ex.assume(
    (g(longer) - g(shorter)) / (longer - shorter) > 0,
    why="By hypothesis $g$ is increasing: all its difference quotients are positive, this one among them.",
)
ex.show(J(w) > J(inside), why="So dropping the part lowers the error, and a minimiser has none.")
