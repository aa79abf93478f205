r"""The covariance of probabilistic PCA has $DM + 1 - M(M - 1)/2$ free parameters. Check that this is the
count of a general covariance for $M = D - 1$, and that of an isotropic one for $M = 0$.
"""

from prml_sym.script import Exercise, Sum

ex = Exercise("Counting the parameters of probabilistic PCA")
D = ex.sizes("D")
M = ex.scalars("M")
i, j = ex.indices("i j", D)

count = ex.define("P", D * M + 1 - M * (M - 1) / 2, of=[M], tag="12.51")
ex.step(count(D - 1), D * (D - 1) + 1 - (D - 1) * (D - 2) / 2, why="Put in $M = D - 1$.")
ex.step(count(D - 1), D * (D + 1) / 2, why="Collect the terms.")
ex.step(count(D - 1), Sum(1, i, (j, 1, i)), why="That counts the lower triangle of a symmetric matrix.")
ex.step(count(0), 1, why=r"For $M = 0$ one parameter is left, the $\sigma^2$ of an isotropic covariance.")
