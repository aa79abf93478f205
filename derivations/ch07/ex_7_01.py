r"""Model each of two equally likely classes by a Parzen estimate with the kernel $k$, and find the rule that
makes the fewest mistakes. Show that an inner-product kernel compares the class means in feature space. That
is the rule of the nearest mean only if the two means are equally long.
"""

from prml_sym.derivations.setups.kernels import kernel_inputs
from prml_sym.script import Exercise, Sum, norm, subs

ex = Exercise("Classifying with Parzen estimates")
n, _, u, v, x = kernel_inputs(ex)
t, Z = ex.scalars("t_n", within={-1, 1}), ex.scalars("Z", positive=True)
k = ex.scalars("k", of=[u, v])
phi = ex.vectors(r"\phi", ex.sizes("M"), of=[u])

plus, minus = (1 + t[n]) / 2, (1 - t[n]) / 2
Np = ex.define("N_{+}", Sum(plus, n), why="Count the points of each class.")
Nm = ex.define("N_{-}", Sum(minus, n))
own = ex.define("c_n", plus * Np + minus * Nm, why="The class of point $n$ has the size")
pp = ex.define(
    "p_{+}",
    Sum(plus * k(u, x[n]), n) / (Np * Z),
    of=[u],
    why="With $Z$ the kernel's integral, the class densities are",
)
pm = ex.define("p_{-}", Sum(minus * k(u, x[n]), n) / (Nm * Z), of=[u])
y = ex.define(
    "y", Z * (pp(u) - pm(u)), of=[u], why="With equal priors the larger density wins, so predict the sign of"
)
ex.step(t[n] / own[n], plus / Np - minus / Nm, why="Each target is 1 or $-1$.")
ex.step(y(u), Sum(t[n] * k(u, x[n]) / own[n], n))
mp = ex.define("m_{+}", Sum(plus * phi(x[n]), n) / Np, why="In feature space the class means are")
mm = ex.define("m_{-}", Sum(minus * phi(x[n]), n) / Nm)
linear = ex.step(
    subs(y(u), {k(u, v): phi(u).T @ phi(v)}),
    phi(u).T @ (mp - mm),
    why=r"Take their inner product as the kernel; $\boldsymbol\phi(\mathbf{x}) = \mathbf{x}$ is the "
    "linear one.",
).right
closer = norm(phi(u) - mm) ** 2 - norm(phi(u) - mp) ** 2
ex.step(
    closer,
    2 * linear + norm(mm) ** 2 - norm(mp) ** 2,
    why="The nearest mean is given by the sign of this. The two rules agree if the means are equally long.",
)
