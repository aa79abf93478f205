r"""Let the observation noise of a linear dynamical system vanish. Show that the posterior of $\mathbf{z}_n$
has the mean $\mathbf{x}_n$ and no variance. This needs $\mathbf{C} = \mathbf{I}$, which the book leaves
unsaid.
"""

from prml_sym.script import Exercise, eye, inv, zeros

ex = Exercise("The Kalman filter with exact observations")
M = ex.sizes("M")
x, last = ex.vectors(r"x_n \mu_{n-1}", M)
A, P = ex.matrices("A", M), ex.matrices("P_{n-1}", M, definite=True)

Sigma = ex.define(r"\Sigma", zeros(M, M), why="Take the special case.")
C = ex.define("C", eye(M))
K = ex.define("K_n", P @ C.T @ inv(C @ P @ C.T + Sigma), tag="13.92", why="The Kalman filter is")
mean = ex.define(r"\mu_n", A @ last + K @ (x - C @ A @ last), tag="13.89")
V = ex.define("V_n", (eye(M) - K @ C) @ P, tag="13.90")

ex.step(K, P @ inv(P), why="With no noise, the gain is")
ex.step(K, eye(M))
ex.step(mean, x, why="So the prediction cancels, and the observation alone is left.")
ex.step(V, zeros(M, M), why="No uncertainty remains.")
