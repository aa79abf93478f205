r"""Minimise the reconstruction error (12.95) in turn by the mean, by the latent points and by $\mathbf{W}$.
Show that this gives the E step (12.58) and the M step (12.59) of PCA.
"""

from prml_sym.script import Exercise, Sum, definite, diff, inv, norm, rows, stationary, subs

ex = Exercise("EM for PCA as alternating least squares")
N, D, M = ex.sizes("N D M")
n = ex.indices("n", N)
x, mu = ex.vectors(r"x_n \mu", D)
z = ex.vectors("z_n", M)
W, Omega = ex.matrices("W", D, M), ex.matrices(r"\Omega", M, N)

J = ex.define("J", Sum(norm(x[n] - mu - W @ z[n]) ** 2, n), tag="12.95", why="The error is")
centre = ex.define(r"\bar{x}", Sum(x[n], n) / N, why="The data and the latent points have the means")
middle = ex.define(r"\bar{z}", Sum(z[n], n) / N)
ex.step(diff(J, mu), 2 * N * (mu - centre + W @ middle), why="Differentiate by the offset.")
with ex.suppose():
    ex.solve(stationary(J, mu), mu, centre - W @ middle)
X = ex.define("X", rows((x[n] - centre).T, n), why="Let the rows of a matrix be the centred data.")
cost = ex.define("F", norm(X.T - W @ Omega) ** 2, of=[W, Omega], why=r"For any $\boldsymbol\Omega$, define")
ex.step(
    subs(J, {mu: centre - W @ middle}),
    cost(W, rows((z[n] - middle).T, n).T),
    why=r"At the best offset the error is $F$, with the centred latent points as the columns of "
    r"$\boldsymbol\Omega$.",
)
F = cost(W, Omega)
ex.step(diff(F, Omega), 2 * W.T @ (W @ Omega - X.T), why=r"Hold $\mathbf{W}$ fixed, and differentiate.")
with ex.suppose(definite(W.T @ W), why="Let its columns be independent."):
    ex.solve(stationary(F, Omega), Omega, inv(W.T @ W) @ W.T @ X.T, tag="12.58")
    B = ex.matrices("B", M, N)
    ex.step(cost(W, Omega + B), F + norm(W @ B) ** 2, why="Any change adds a square, so this is the minimum.")
ex.step(diff(F, W), 2 * (W @ Omega - X.T) @ Omega.T, why="Now hold the latent points fixed.")
with ex.suppose(definite(Omega @ Omega.T), why="Let them span the latent space."):
    ex.solve(stationary(F, W), W, X.T @ Omega.T @ inv(Omega @ Omega.T), tag="12.59")
    C = ex.matrices("C", D, M)
    ex.step(cost(W + C, Omega), F + norm(C @ Omega) ** 2, why="This too is the minimum.")
