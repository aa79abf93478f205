r"""Under the Gaussian-Wishart factor (10.59) of one component, find the mean (10.64) of the quadratic form
that the responsibilities need. We drop the subscripts $n$ and $k$.
"""

from prml_sym.script import E, Exercise, Normal, Wishart, inv

ex = Exercise("A quadratic form under a Gaussian-Wishart law")
D = ex.sizes("D")
x, mu, m = ex.vectors(r"x \mu m", D)
Lambda, W = ex.matrices(r"\Lambda W", D, definite=True)
beta, nu = ex.scalars(r"\beta \nu", positive=True)

ex.assume(nu > D - 1, why="The Wishart density needs")
ex.random(Wishart(Lambda, W, nu), Normal(mu, m, inv(beta * Lambda)), why="The factor is")
form = (x - mu).T @ Lambda @ (x - mu)
ex.step(
    E((x - mu) @ (x - mu).T, given=Lambda),
    (x - m) @ (x - m).T + inv(beta * Lambda),
    why=r"First hold $\boldsymbol\Lambda$ fixed, and average over the Gaussian.",
)
inner = ex.step(
    E(form, given=Lambda),
    D / beta + (x - m).T @ Lambda @ (x - m),
    why=r"Multiply by $\boldsymbol\Lambda$, and take the trace.",
)
ex.step(E(Lambda), nu * W, tag="B.80", why="That is linear in the precision, whose mean is")
ex.step(E(form), E(inner.right), why="So the mean over both is")
ex.step(E(form), D / beta + nu * (x - m).T @ W @ (x - m), tag="10.64")
