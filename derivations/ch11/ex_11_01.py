r"""Estimate the expectation of $f$ by its average over $L$ independent samples. Show that the estimator is
unbiased, and find its variance.
"""

from prml_sym.script import E, Exercise, Sum, cov, delta, var

ex = Exercise("The Monte Carlo estimator")
L, D = ex.sizes("L D")
i, m = ex.indices("l m", L)
u, z = ex.vectors("z z_l", D)
f = ex.scalars("f", of=[u])

ex.random(z, iid=True, why="The samples are independent, and all distributed like the first.")
estimate = ex.define(r"\widehat{f}", Sum(f(z[i]), i) / L, tag="11.2", why="The estimator is")
ex.step(E(estimate), Sum(E(f(z[i])), i) / L, why="Expectation is linear,")
ex.step(E(estimate), E(f(z[1])), why="and the terms are all equal.")
ex.step(var(estimate), Sum(cov(f(z[i]), f(z[m])), i, m) / L**2, why="The variance of a sum is a double sum.")
ex.step(cov(f(z[i]), f(z[m])), delta(i, m) * var(f(z[1])), why="Different samples are uncorrelated,")
ex.step(var(estimate), E((f(z[1]) - E(f(z[1]))) ** 2) / L, tag="11.3", why="so $L$ equal terms remain.")
