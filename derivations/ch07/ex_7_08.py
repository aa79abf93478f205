r"""In support vector regression, show that a point with $\xi_n > 0$ has $a_n = C$, and that a point with
$\widehat{\xi}_n > 0$ has $\widehat{a}_n = C$.
"""

from prml_sym.script import Eq, Exercise

ex = Exercise("Points outside the tube")
n = ex.indices("n", ex.sizes("N"))
C = ex.scalars("C", positive=True)
xi, a, mu = ex.scalars(r"\xi_n a_n \mu_n")
xi_hat, a_hat, mu_hat = ex.scalars(r"\widehat{\xi}_n \widehat{a}_n \widehat{\mu}_n")

ex.assume(Eq(a[n] + mu[n], C), tag="7.59", why="The Lagrangian is stationary in the slack variables.")
ex.assume(Eq(a_hat[n] + mu_hat[n], C), tag="7.60")
ex.assume(
    Eq(mu[n] * xi[n], 0),
    Eq(mu_hat[n] * xi_hat[n], 0),
    cite="complementary slackness, of the Karush-Kuhn-Tucker conditions",
)
ex.step((C - a[n]) * xi[n], 0, tag="7.67", why=r"Eliminate $\mu_n$ and $\widehat{\mu}_n$.")
ex.step((C - a_hat[n]) * xi_hat[n], 0, tag="7.68")
with ex.suppose(xi[n] > 0, fix=[n], why="For a point above the tube,"):
    ex.step(a[n], C, why="the other factor is zero.")
with ex.suppose(xi_hat[n] > 0, fix=[n], why="The same goes for a point below it."):
    ex.step(a_hat[n], C)
