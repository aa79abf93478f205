r"""Inputs from two classes are projected to $y = \mathbf{w}^T \mathbf{x}$. Fisher's criterion is the squared
distance between the projected means, over the sum of the projected scatters. Write it as a ratio of two
quadratic forms in $\mathbf{w}$.
"""

from prml_sym.derivations.setups.classification import two_classes
from prml_sym.script import Exercise, Sum, sqrt

ex = Exercise("Fisher's criterion in matrix form")
N, D = ex.sizes("N D")
n = ex.indices("n", N)
x, w = ex.vectors("x_n w", D)
(C1, N1, m1), (C2, N2, m2), between, within = two_classes(ex, x, n)

y = ex.define("y_n", w.T @ x[n], tag="4.20", why="Project the points and the means.")
p1 = ex.define("m_1", w.T @ m1, tag="4.23")
p2 = ex.define("m_2", w.T @ m2)
scatter1, scatter2 = Sum((y[n] - p1) ** 2, (n, C1)), Sum((y[n] - p2) ** 2, (n, C2))
s1 = ex.define("s_1", sqrt(scatter1), tag="4.24", why="The projected scatters are the squares of")
s2 = ex.define("s_2", sqrt(scatter2))
J = ex.define("J", (p2 - p1) ** 2 / (s1**2 + s2**2), of=[w], tag="4.25", why="Fisher's criterion is")

ex.step(p2 - p1, w.T @ (m2 - m1), tag="4.22", why="Start with the numerator.")
ex.step((p2 - p1) ** 2, w.T @ between @ w, why="A scalar is its own transpose, so its square is")
ex.step(s1**2, Sum(w.T @ (x[n] - m1) @ (x[n] - m1).T @ w, (n, C1)), why="Treat each scatter likewise.")
ex.step(s2**2, Sum(w.T @ (x[n] - m2) @ (x[n] - m2).T @ w, (n, C2)))
ex.step(s1**2 + s2**2, w.T @ within @ w, why="Add them.")
ex.step(J(w), (w.T @ between @ w) / (w.T @ within @ w), tag="4.26", why="Divide.")
