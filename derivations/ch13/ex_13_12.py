r"""A hidden Markov model is trained on $R$ independent sequences. Show that the E step treats each sequence
alone, and derive the M step (13.124) to (13.126) for $\boldsymbol\pi$, $\mathbf{A}$ and the Gaussian means.
Write $Z_r$ for all the states of sequence $r$, and $F_r(Z_r)$ for their joint probability with its
observations under the old parameters.
"""

from prml_sym.derivations.setups.mixtures import solve_for_mean, solve_for_mixing
from prml_sym.script import Eq, Exercise, Joint, Normal, Product, Sum, diff, log

ex = Exercise("EM with several sequences")
R, N, K, D = ex.sizes("R N K D")
(r, s), n = ex.indices("r s", R), ex.indices("n", N)
j, k, l = ex.indices("j k l", K)
p = Joint(ex)
Z = p.sequences("Z")
u = ex.scalars("u")
F, g = ex.scalars("F_r", of=[u], positive=True), ex.scalars("g", of=[u])

p.undirected(Product(F[r](Z[r]), r), Z[1:R], why="The sequences are independent, so the posterior is")
alone = ex.define("q_r", F[r](Z[r]) / p.sum(F[r](Z[r]), Z[r]), why="One sequence by itself has the posterior")
ex.step(p(Z[1:R]), Product(alone[r], r), why="The normaliser is a product too.")
ex.step(
    p.sum(p(Z[1:R]) * g(Z[s]), Z[1:R]),
    p.sum(alone[s] * g(Z[s]), Z[s]),
    why=r"So the mean of any function of one sequence needs only that sequence's $\alpha$ and $\beta$ "
    r"recursions. This gives its $\gamma_{rnk}$ and $\xi_{rnjk}$.",
)

mixing, A, gamma, xi = ex.scalars(r"\pi_k A_{jk} \gamma_{rnk} \xi_{rnjk}", positive=True)
x, mu = ex.vectors(r"x_{rn} \mu_k", D)
Sigma = ex.matrices(r"\Sigma_k", D, definite=True)
row_multiplier = ex.scalars(r"\eta_j")
ex.assume(N >= 2, why="Each sequence has at least one transition.")
Q = ex.define(
    "Q",
    Sum(gamma[r, 1, k] * log(mixing[k]), r, k)
    + Sum(xi[r, n, j, k] * log(A[j, k]), r, (n, 2, N), j, k)
    + Sum(gamma[r, n, k] * log(Normal(x[r, n], mu[k], Sigma[k])), r, n, k),
    why="The complete-data log likelihood is a sum over the sequences, so (13.17) becomes",
)
solve_for_mixing(ex, Q, mixing, k, Sum(gamma[r, 1, k], r), Sum(gamma[r, 1, j], r, j), tag="13.124")

moves, departures = Sum(xi[r, n, j, k], r, (n, 2, N)), Sum(xi[r, n, j, l], r, l, (n, 2, N))
gradient = ex.step(
    diff(Q + Sum(row_multiplier[j] * (Sum(A[j, k], k) - 1), j), A[j, k]),
    moves / A[j, k] + row_multiplier[j],
    why=r"Each row of the transition matrix needs a multiplier $\eta_j$ of its own.",
)
with ex.suppose(
    Eq(gradient.right, 0), Eq(Sum(A[j, k], k), 1), why="Set this to zero, and impose the constraints."
):
    scaled = ex.step(row_multiplier[j] * A[j, k], -moves, why="Multiply by $A_{jk}$.")
    value = ex.step(row_multiplier[j], -departures, why="Sum over $k$.", using=[scaled])
    ex.step(A[j, k], moves / departures, tag="13.125", why=r"Eliminate $\eta_j$.", using=[scaled, value])
total, count = Sum(gamma[r, n, k] * x[r, n], r, n), Sum(gamma[r, n, k], r, n)
solve_for_mean(ex, Q, mu[k], Sigma[k], total, count, tag="13.126")
