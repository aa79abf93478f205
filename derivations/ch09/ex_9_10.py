r"""Split the variable of a mixture $\sum_k \pi_k p(\mathbf{x} | k)$ into $\mathbf{x}_a$ and $\mathbf{x}_b$.
Show that the conditional density of $\mathbf{x}_b$ is a mixture too, and find its coefficients and
components.
"""

from prml_sym.derivations.setups.mixtures import mixing_coefficients
from prml_sym.script import Exercise, Integral, Sum

ex = Exercise("The conditional of a mixture")
K, A, B = ex.sizes("K D_a D_b")
k, j = ex.indices("k j", K)
a, b = ex.vectors("x_a", A), ex.vectors("x_b", B)
component = ex.scalars("p_k", of=[a, b], positive=True)
mixing = mixing_coefficients(ex, k)

p = ex.define("p", Sum(mixing[k] * component[k](a, b), k), of=[a, b], tag="9.81")
marginal = ex.define("p_k", Integral(component[k](a, b), b), of=[a], why="Each component has a marginal")
conditional = ex.define("c_k", component[k](a, b) / marginal[k](a), of=[a, b], why="and a conditional.")
evidence = Sum(mixing[j] * marginal[j](a), j)
ex.step(Integral(p(a, b), b), evidence, why="By the sum rule, the marginal is the mixture of the marginals.")
weight = ex.define(r"\lambda_k", mixing[k] * marginal[k](a) / evidence, why="Take as new coefficients")
ex.step(
    p(a, b) / Integral(p(a, b), b),
    Sum(mixing[k] * marginal[k](a) * conditional[k](a, b), k) / evidence,
    why="Apply the product rule to the mixture, and to each component.",
)
ex.step(p(a, b) / Integral(p(a, b), b), Sum(weight[k] * conditional[k](a, b), k))
ex.step(Sum(weight[k], k), 1, why="This is a mixture: its coefficients and components are normalised.")
ex.step(Integral(conditional[k](a, b), b), 1)
