r"""The nearest-neighbour rule gives $\mathbf{x}$ the class of the closest training point. Write the squared
distance with scalar products, and so state the rule for any kernel.
"""

from prml_sym.derivations.setups.kernels import feature_kernel, kernel_inputs
from prml_sym.script import Exercise, norm

ex = Exercise("Nearest neighbours with a kernel")
n, m, u, v, x = kernel_inputs(ex)
phi = ex.vectors(r"\phi", ex.sizes("M"), of=[u])

ex.step(
    norm(u - x[n]) ** 2,
    u.T @ u - 2 * u.T @ x[n] + x[n].T @ x[n],
    why="The Euclidean distance needs only scalar products.",
)
k = feature_kernel(ex, "k", phi, u, v)
d = ex.define(
    "d", norm(phi(u) - phi(v)) ** 2, of=[u, v], why="Measure the squared distance between features."
)
ex.step(d(u, x[n]), phi(u).T @ phi(u) - 2 * phi(u).T @ phi(x[n]) + phi(x[n]).T @ phi(x[n]), why="Expand it.")
distance = ex.step(
    d(u, x[n]), k(u, u) - 2 * k(u, x[n]) + k(x[n], x[n]), why="Each product is a value of the kernel."
)
ex.free_of(distance, phi, but_inside=[k])
ex.step(
    d(u, x[n]) - d(u, x[m]),
    k(x[n], x[n]) - 2 * k(u, x[n]) - (k(x[m], x[m]) - 2 * k(u, x[m])),
    why="So the rule picks the $n$ with the least "
    r"$k(\mathbf{x}_n, \mathbf{x}_n) - 2 k(\mathbf{x}, \mathbf{x}_n)$.",
)
