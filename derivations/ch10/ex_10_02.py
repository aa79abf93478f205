r"""The factors of the mean-field approximation to a bivariate Gaussian have means that satisfy the coupled
equations (10.13) and (10.15). Show that, if the precision matrix is not singular, their only solution is the
mean of the Gaussian itself.
"""

from prml_sym.script import Eq, Exercise, Matrix, Ne, det, subs

ex = Exercise("The means of a factorised Gaussian")
m1, m2, mu1, mu2 = ex.scalars(r"m_1 m_2 \mu_1 \mu_2")
L11, L22 = ex.scalars(r"\Lambda_{11} \Lambda_{22}", positive=True)
L12, L21 = ex.scalars(r"\Lambda_{12} \Lambda_{21}")

first, second = mu1 - L12 / L11 * (m2 - mu2), mu2 - L21 / L22 * (m1 - mu1)
ex.step(subs(first, {m2: mu2}), mu1, why="The true means solve both equations.")
ex.step(subs(second, {m1: mu1}), mu2)

ex.assume(Eq(m1, first), tag="10.13", why=r"Now take any solution, with $m_i$ for $\mathbb{E}[z_i]$.")
ex.assume(Eq(m2, second), tag="10.15")
ex.step(m1 - mu1, L12 * L21 / (L11 * L22) * (m1 - mu1), why="Put the second equation into the first.")
determinant = det(Matrix([[L11, L12], [L21, L22]]))
ex.step(determinant * (m1 - mu1), 0, why="Clear the denominator, and collect the terms.")
ex.assume(Ne(determinant, 0), why="The precision matrix is not singular.")
ex.step(m1, mu1, why="So the other factor is zero.")
ex.step(m2, mu2, why="Put this into (10.15).")
