r"""For any density $q$ of the latent variables, show that the log evidence is the sum (10.2) of the lower
bound (10.3) and the divergence (10.4).
"""

from prml_sym.script import Eq, Exercise, Integral, log

ex = Exercise("The variational decomposition of the evidence")
D, M = ex.sizes("D M")
X, Z = ex.vectors("X", D), ex.vectors("Z", M)
joint = ex.scalars("p", of=[X, Z], positive=True)
q = ex.scalars("q", of=[Z], positive=True)

ex.assume(Eq(Integral(q(Z), Z), 1), why="The density $q$ is normalised.")
p = ex.define("p", Integral(joint(X, Z), Z), of=[X], why="The sum rule gives the evidence,")
posterior = ex.define("r", joint(X, Z) / p(X), of=[Z], why="and the product rule gives the posterior.")
bound = ex.define(r"\mathcal{L}", Integral(q(Z) * log(joint(X, Z) / q(Z)), Z), tag="10.3")
KL = ex.define(r"\mathrm{KL}", -Integral(q(Z) * log(posterior(Z) / q(Z)), Z), tag="10.4")

ex.step(
    bound + KL,
    Integral(q(Z) * (log(joint(X, Z) / q(Z)) - log(posterior(Z) / q(Z))), Z),
    why="Add the two under one integral.",
)
ex.step(bound + KL, Integral(q(Z) * log(joint(X, Z) / posterior(Z)), Z), why="Merge the logarithms.")
ex.step(
    bound + KL,
    log(p(X)) * Integral(q(Z), Z),
    why=r"The ratio is the evidence, which is free of $\mathbf{Z}$.",
)
ex.step(bound + KL, log(p(X)), tag="10.2")
