r"""Find the Kullback-Leibler divergence between two Gaussians in $D$ dimensions."""

from prml_sym.script import Exercise, Integral, Normal, det, inv, log, trace

ex = Exercise("The divergence between two multivariate Gaussians")
D = ex.sizes("D")
x, mu, m = ex.vectors(r"x \mu m", D)
Sigma, L = ex.matrices(r"\Sigma L", D, definite=True)

p = ex.define("p", Normal(x, mu, Sigma), of=[x])
q = ex.define("q", Normal(x, m, L), of=[x])
divergence = ex.define(r"\mathrm{KL}", -Integral(p(x) * log(q(x) / p(x)), x), tag="1.113")
own, other = (x - mu).T @ inv(Sigma) @ (x - mu), (x - m).T @ inv(L) @ (x - m)
volumes, shift = log(det(L) / det(Sigma)), (mu - m).T @ inv(L) @ (mu - m)
ex.step(-log(q(x) / p(x)), (volumes - own + other) / 2, why="The logarithm of the ratio is a quadratic.")
ex.step(
    Integral(p(x) * (x - m) @ (x - m).T, x),
    Sigma + (mu - m) @ (mu - m).T,
    why="The moments (2.59) and (2.62) give the scatter about any point.",
)
ex.step(
    Integral(p(x) * other, x), trace(inv(L) @ Sigma) + shift, why="A quadratic form is a trace against it."
)
ex.step(Integral(p(x) * own, x), D, why="For the density's own form, this is the trace of the identity.")
ex.step(divergence, (volumes - D + trace(inv(L) @ Sigma) + shift) / 2, why="Add the three averages.")
