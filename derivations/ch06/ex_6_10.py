r"""Show that a linear learning machine with the kernel $k(\mathbf{x}, \mathbf{x}') = f(\mathbf{x})
f(\mathbf{x}')$ always finds a multiple of $f(\mathbf{x})$, which makes it a fine kernel for learning $f$.
"""

from prml_sym.derivations.setups.kernels import gram, kernel_inputs
from prml_sym.script import Exercise, Sum, eye, inv, rows, subs

ex = Exercise("A kernel for learning one function")
n, m, u, v, x = kernel_inputs(ex)
N = ex.ranges[n].upper
a, t = ex.vectors("a t", N)
f, penalty = ex.scalars("f", of=[u]), ex.scalars(r"\lambda", positive=True)

k = ex.define("k", f(u) * f(v), of=[u, v], why="The kernel has $f$ as its only feature.")
y = ex.define("y", Sum(a[n] * k(u, x[n]), n), of=[u], tag="6.9", why="A prediction combines its values.")
ex.step(
    y(u),
    f(u) * Sum(a[n] * f(x[n]), n),
    why=r"Take out $f(\mathbf{x})$. The sum does not depend on $\mathbf{x}$.",
)
values = ex.define(
    "f", rows(f(x[n]), n), why="To find the multiple for least squares, collect the values of $f$."
)
K = ex.define("K", gram(k(x[n], x[m]), n, m))
ex.step(K, values @ values.T, why="The Gram matrix has rank one at most,")
ex.step(
    values.T @ inv(K + penalty * eye(N)),
    values.T / (penalty + values.T @ values),
    why=r"and $\mathbf{f}$ lies in its eigenspace.",
)
ex.step(
    subs(y(u), {a: inv(K + penalty * eye(N)) @ t}),
    f(u) * (values.T @ t) / (penalty + values.T @ values),
    why="So the coefficients (6.8) predict",
)
