r"""Derive the EM algorithm for probabilistic PCA when some entries of the data are missing at random. Show
that with nothing missing it is the usual one, (12.54) to (12.57). For one point, $o_i$ is 1 if entry $i$ is
observed, and else 0.
"""

from prml_sym.script import (
    E,
    Eq,
    Exercise,
    Integral,
    Normal,
    Product,
    Sum,
    cov,
    diag,
    diff,
    eye,
    inv,
    log,
    norm,
    proportional,
    rows,
    trace,
    zeros,
)

ex = Exercise("Probabilistic PCA with missing data")
N, D, size = ex.sizes("N D M")
n, i = ex.indices("n", N), ex.indices("i", D)
x, h, mu, data, y = ex.vectors(r"x h \mu x_n y_n", D)
z, latent = ex.vectors("z z_n", size)
W = ex.matrices("W", D, size)
sigma, s, o = ex.scalars(r"\sigma", positive=True), ex.scalars("s"), ex.scalars("o_i", within={0, 1})

noise, prior = sigma**2 * eye(D), Normal(z, 0, eye(size))
ex.step(
    Integral(Normal(s, (W @ z + mu)[i], sigma**2), s),
    1,
    why=r"Given $\mathbf{z}$ the entries are independent, so each missing one integrates out.",
)
joint = ex.define(
    "p",
    prior * Product(Normal(x[i], (W @ z + mu)[i], sigma**2) ** o[i], i),
    why="The latent point and the observed entries have the density",
)
O = ex.define("O", diag(rows(o[i], i)), why="For the E step, mask the rows that are missing.")
M = ex.define("M", W.T @ O @ W + sigma**2 * eye(size))
m = ex.define("m", inv(M) @ W.T @ O @ (x - mu))
V = ex.define("V", sigma**2 * inv(M))
ex.show(proportional(joint, Normal(z, m, V), z), why="Completing the square gives the posterior.")
hidden = eye(D) - O
whole = ex.define(
    "y", O @ x + hidden @ h, why=r"Complete the point with the entries of a draw $\mathbf{h}$ from the model."
)
with ex.suppose():
    ex.random(Normal(z, m, V), Normal(h, W @ z + mu, noise), why="Given what is observed,")
    ex.step(E(whole), O @ x + hidden @ (W @ m + mu), why="These moments complete the E step.")
    ex.step(cov(whole, z), hidden @ W @ V)
    ex.step(cov(whole), hidden @ (W @ V @ W.T + noise) @ hidden)

with ex.suppose():
    ex.random(y, latent, why="For the M step, hold that posterior fixed for each completed point.")
    Q = ex.define(
        "Q",
        Sum(E(log(Normal(y[n], W @ latent[n] + mu, noise))), n),
        why="The part of the expected log likelihood that has the parameters is",
    )
    centre = ex.define(r"\bar{y}", Sum(E(y[n]), n) / N, why="Name the means and the second moments.")
    middle = ex.define(r"\bar{z}", Sum(E(latent[n]), n) / N)
    B = ex.define("B", Sum(E(y[n] @ latent[n].T), n) / N)
    C = ex.define("C", Sum(E(latent[n] @ latent[n].T), n) / N)
    error = Sum(E(norm(y[n] - W @ latent[n] - mu) ** 2), n)
    ex.step(diff(Q, mu), N / sigma**2 * (centre - W @ middle - mu), why="Differentiate by each parameter.")
    ex.step(diff(Q, W), N / sigma**2 * (B - W @ C - mu @ middle.T))
    spread = ex.step(diff(Q, sigma), error / sigma**3 - N * D / sigma)
    with ex.suppose():
        ex.solve(Eq(spread.right, 0), sigma**2, error / (N * D), why="The last is zero at the new variance.")
    ex.solve(Eq(centre - W @ middle - mu, 0), mu, centre - W @ middle, why="Set the first to zero.")
    loadings = (B - centre @ middle.T) @ inv(C - middle @ middle.T)
    ex.solve(
        Eq(B - W @ C - mu @ middle.T, 0), W, loadings, why="Put that mean in the second, and set it to zero."
    )

mean = ex.define(
    r"\bar{x}", Sum(data[n], n) / N, why="Now let nothing be missing, and start at the sample mean."
)
with ex.suppose(Eq(o[i], 1)):
    ex.step(whole, x, why="Then each point is complete,")
    full = ex.step(M, W.T @ W + sigma**2 * eye(size), why="and the E step is (12.54) and (12.55), with")
    ex.step(m, inv(M) @ W.T @ (x - mu), tag="12.54")
ex.step(
    Sum(inv(full.right) @ W.T @ (data[n] - mean), n), zeros(size), why="The posterior means add up to zero."
)
ex.random(latent, why="So in the M step, only the latent points are random.")
ex.assume(Eq(Sum(E(latent[n]), n), 0), why="As we have just seen,")
d, middle = data[n] - mean, Sum(E(latent[n]), n) / N
ex.step(Sum(E(data[n]), n) / N - W @ middle, mean, why="The mean stays where it is,")
second = E(latent[n] @ latent[n].T)
ex.step(
    (Sum(E(data[n] @ latent[n].T), n) / N - mean @ middle.T) @ inv(Sum(second, n) / N - middle @ middle.T),
    Sum(d @ E(latent[n]).T, n) @ inv(Sum(second, n)),
    tag="12.56",
    why="and the other two updates are the usual ones.",
)
ex.step(
    Sum(E(norm(d - W @ latent[n]) ** 2), n) / (N * D),
    Sum(norm(d) ** 2 - 2 * E(latent[n]).T @ W.T @ d + trace(second @ W.T @ W), n) / (N * D),
    tag="12.57",
)
