r"""Take a linear dynamical system with $\mathbf{A} = \mathbf{0}$, $\boldsymbol\Gamma = \mathbf{I}$,
$\boldsymbol\Sigma = \sigma^2 \mathbf{I}$ and $\mathbf{C} = \mathbf{W}$. Show that its Kalman update gives the
posterior (12.42) of probabilistic PCA with $\boldsymbol\mu = \mathbf{0}$.
"""

from prml_sym.script import Exercise, eye, inv, zeros

ex = Exercise("Probabilistic PCA as a Kalman filter")
D, size = ex.sizes("D M")
x, last = ex.vectors("x_n", D), ex.vectors(r"\mu_{n-1}", size)
old, W = ex.matrices("V_{n-1}", size), ex.matrices("W", D, size)
sigma = ex.scalars(r"\sigma", positive=True)

A = ex.define("A", zeros(size, size), why="Take the special case.")
noise = ex.define(r"\Gamma", eye(size))
Sigma = ex.define(r"\Sigma", sigma**2 * eye(D))
C = ex.define("C", W)
P = ex.define("P_{n-1}", A @ old @ A.T + noise, tag="13.88", why="The Kalman filter is")
K = ex.define("K_n", P @ C.T @ inv(C @ P @ C.T + Sigma), tag="13.92")
mean = ex.define(r"\mu_n", A @ last + K @ (x - C @ A @ last), tag="13.89")
V = ex.define("V_n", (eye(size) - K @ C) @ P, tag="13.90")
M = ex.define("M", W.T @ W + sigma**2 * eye(size), tag="12.41")

ex.step(P, eye(size), why="The prediction forgets the past.")
ex.step(K, W.T @ inv(W @ W.T + sigma**2 * eye(D)))
ex.step(K, inv(M) @ W.T, why=r"Move $\mathbf{W}^T$ through the inverse, by (C.5).")
ex.step(mean, inv(M) @ W.T @ x, why="This is the mean of (12.42).")
ex.step(V, inv(M) @ (M - W.T @ W), why=r"Take $\mathbf{M}^{-1}$ out of the covariance.")
ex.step(V, sigma**2 * inv(M), why="This is the covariance of (12.42).")
