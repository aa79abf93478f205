r"""Use the identity (3.110) to show that one more data point never raises the predictive variance (3.59)."""

from prml_sym.script import Exercise, inv

ex = Exercise("More data, less variance")
M, D = ex.sizes("M D")
x, new = ex.vectors("x x_{N+1}", D)
phi = ex.vectors(r"\phi", M, of=[x])
SN, beta = ex.matrices("S_N", M, definite=True), ex.scalars(r"\beta", positive=True)

psi = ex.define(r"\psi", phi(new), why="The new point's features add a term of rank one to the precision.")
S = ex.define("S_{N+1}", inv(inv(SN) + beta * psi @ psi.T))
before = ex.define(
    r"\sigma_N^2", 1 / beta + phi(x).T @ SN @ phi(x), of=[x], tag="3.59", why="The predictive variances are"
)
after = ex.define(r"\sigma_{N+1}^2", 1 / beta + phi(x).T @ S @ phi(x), of=[x])
scale = 1 + beta * psi.T @ SN @ psi
ex.step(S, SN - beta * SN @ psi @ psi.T @ SN / scale, why="Apply (3.110).")
ex.step(before(x) - after(x), beta * (phi(x).T @ SN @ psi) ** 2 / scale, why="So the variance falls by")
ex.show(scale > 0, why=r"As $\mathbf{S}_N$ is positive definite,")
ex.show(after(x) <= before(x), tag="3.111")
