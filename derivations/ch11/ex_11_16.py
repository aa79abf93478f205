r"""In hybrid Monte Carlo, position and momentum have a joint density proportional to $\exp(-H)$. Show that
the momentum, given the position, is a standard Gaussian.
"""

from prml_sym.script import Exercise, Integral, Normal, exp, eye, norm, pi

ex = Exercise("The momentum is Gaussian")
D = ex.sizes("D")
z, r = ex.vectors("z r", D)
potential = ex.scalars("E", of=[z])
Z = ex.scalars("Z_H", positive=True)

K = ex.define("K", norm(r) ** 2 / 2, of=[r], tag="11.56", why="The kinetic and the total energy are")
H = ex.define("H", potential(z) + K(r), of=[z, r], tag="11.57")
p = ex.define("p", exp(-H(z, r)) / Z, of=[z, r], tag="11.63", why="They give the joint density.")
ex.step(p(z, r), exp(-potential(z)) / Z * exp(-K(r)), why="It has one factor for each variable.")
marginal = Integral(p(z, r), r)
ex.step(marginal, exp(-potential(z)) / Z * (2 * pi) ** (D / 2), why="Integrate the momentum out.")
ex.step(p(z, r) / marginal, Normal(r, 0, eye(D)), why="In the conditional density, the position cancels.")
