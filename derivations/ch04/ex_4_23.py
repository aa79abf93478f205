r"""Derive the Bayesian information criterion from the Laplace approximation (4.137) to the log evidence, with
a Gaussian prior. Write $L$ for the likelihood at the mode, and $\mathbf{H}$ for the Hessian of the negative
log likelihood there. For $N$ independent points, $\mathbf{H}$ is $N$ times an average $\widehat{\mathbf{H}}$,
which we take to be constant and of full rank.
"""

from prml_sym.script import Exercise, Limit, Normal, det, diff, inv, log, oo, pi

ex = Exercise("The Bayesian information criterion")
M = ex.sizes("M")
theta, mode, m = ex.vectors(r"\theta \theta_{\mathrm{MAP}} m", M)
V, average = ex.matrices(r"V_0 \widehat{H}", M, definite=True)
N, L = ex.scalars("N L", positive=True)

p = ex.define("p", Normal(theta, m, V), of=[theta], why="The prior is")
ex.step(-diff(log(p(theta)), theta, theta), inv(V), why="It adds this to the Hessian.")
H = ex.define("H", N * average, why="So the negative log posterior has the Hessian $\\mathbf{A}$, where")
A = ex.define("A", H + inv(V))
evidence = log(L) + log(p(mode)) + M / 2 * log(2 * pi) - log(det(A)) / 2
penalty = (mode - m).T @ inv(V) @ (mode - m) / 2
ex.step(
    evidence,
    log(L) - penalty - log(det(V)) / 2 - log(det(A)) / 2,
    why=r"Put the prior into (4.137). The terms in $2 \pi$ cancel.",
)
rest = log(det(average + inv(V) / N))
ex.step(log(det(A)), M * log(N) + rest, why="Take $N$ out of the determinant.")
ex.step(Limit(rest, N, oo), log(det(average)), why="With much data, the prior's share of it fades.")
criterion = log(L) - M / 2 * log(N)
difference = ex.step(
    evidence - criterion, -penalty - log(det(V)) / 2 - rest / 2, why="Subtract the criterion (4.139)."
)
ex.step(
    Limit(difference.right, N, oo),
    -penalty - log(det(V)) / 2 - log(det(average)) / 2,
    why="What it leaves out tends to a constant, while the criterion itself grows with $N$.",
)
