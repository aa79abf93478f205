r"""Let $k_1$ be a valid kernel. Show that $c k_1(\mathbf{x}, \mathbf{x}')$ with $c > 0$, and
$f(\mathbf{x}) k_1(\mathbf{x}, \mathbf{x}') f(\mathbf{x}')$ for any function $f$, are valid too.
"""

from prml_sym.derivations.setups.kernels import gram, kernel_inputs, valid_kernel
from prml_sym.script import Exercise, semidefinite, sqrt

ex = Exercise("Scaling a kernel")
n, m, u, v, x = kernel_inputs(ex)
phi = ex.vectors(r"\phi", ex.sizes("M"), of=[u])
c, f = ex.scalars("c", positive=True), ex.scalars("f", of=[u])

k1 = valid_kernel(ex, "k_1", phi, u, v, x[n], n, m)
with ex.suppose():
    k = ex.define("k", c * k1(u, v), of=[u, v], tag="6.13", why="Scale it by a constant.")
    ex.step(k(u, v), (sqrt(c) * phi(u)).T @ (sqrt(c) * phi(v)), why=r"Give $\sqrt{c}$ to each factor.")
    ex.show(semidefinite(gram(k(x[n], x[m]), n, m)), why="So every Gram matrix is positive semidefinite.")

k = ex.define("k", f(u) * k1(u, v) * f(v), of=[u, v], tag="6.14", why="Now scale it by a function.")
ex.step(k(u, v), (f(u) * phi(u)).T @ (f(v) * phi(v)), why=r"The features are $f \boldsymbol\phi$.")
ex.show(semidefinite(gram(k(x[n], x[m]), n, m)), why="Again every Gram matrix is positive semidefinite.")
