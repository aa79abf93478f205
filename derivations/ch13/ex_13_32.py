r"""In EM for a linear dynamical system, maximise over the mean and the covariance of the first state. Derive
the M step (13.110) and (13.111).
"""

from prml_sym.script import E, Exercise, Normal, diff, inv, log, stationary

ex = Exercise("The M step for the first state")
M = ex.sizes("M")
z, mu = ex.vectors(r"z_1 \mu_0", M)
V = ex.matrices("V_0", M, definite=True)

ex.random(z, why="The state follows the posterior of the E step, which is held fixed.")
Q = ex.define("Q", E(log(Normal(z, mu, V))), why="Only one term of (13.109) depends on these parameters.")
ex.step(diff(Q, mu), inv(V) @ (E(z) - mu), why="Differentiate by the mean.")
with ex.suppose():
    mean = ex.solve(stationary(Q, mu), mu, E(z), tag="13.110")
scatter = E((z - mu) @ (z - mu).T)
ex.step(diff(Q, V), (inv(V) @ scatter @ inv(V) - inv(V)) / 2, why="Differentiate by the covariance.")
ex.solve(stationary(Q, V), V, scatter)
ex.assume(mean, why="Put in the new mean, and expand the product.")
ex.step(V, E(z @ z.T) - E(z) @ E(z).T, tag="13.111")
