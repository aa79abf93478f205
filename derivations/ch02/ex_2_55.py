r"""The mean of the points $(\cos\theta_n, \sin\theta_n)$ has the length $\bar{r}$ and the angle
$\bar{\theta}$. Show that the maximum likelihood concentration of a von Mises distribution obeys
$A(m) = \bar{r}$.
"""

from prml_sym.script import Eq, Exercise, Sum, cos, sin

ex = Exercise("The concentration of a von Mises distribution")
N = ex.sizes("N")
n = ex.indices("n", N)
theta, angle = ex.scalars(r"\theta_n \bar{\theta}")
r = ex.scalars(r"\bar{r}", positive=True)

cosines, sines = Sum(cos(theta[n]), n) / N, Sum(sin(theta[n]), n) / N
ex.assume(Eq(cosines, r * cos(angle)), Eq(sines, r * sin(angle)), tag="2.168")
best = ex.define(
    r"\theta_0^{\mathrm{ML}}", angle, why="By (2.184), the maximum likelihood direction is that of the mean."
)
A = ex.define(
    "A", Sum(cos(theta[n] - best), n) / N, tag="2.185", why="The best concentration gives $A(m)$ the value"
)
ex.step(A, cosines * cos(best) + sines * sin(best), tag="2.187", why="Expand the cosine by (2.178).")
inserted = ex.step(A, r * cos(angle) ** 2 + r * sin(angle) ** 2, why="Put in the coordinates of the mean.")
ex.step(inserted.right, r)
