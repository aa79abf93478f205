r"""Use the Laplace approximation to find the log evidence of a model. Write $L(\boldsymbol\theta)$ for the
likelihood $p(\mathcal{D} | \boldsymbol\theta)$, and $\mathbf{A}$ for the Hessian of the negative log
posterior at its mode.
"""

from prml_sym.derivations.setups.laplace import laplace_evidence
from prml_sym.script import Exercise, det, log, pi

ex = Exercise("The Laplace approximation to the evidence")
M = ex.sizes("M")
theta, mode = ex.vectors(r"\theta \theta_{\mathrm{MAP}}", M)
L, p = ex.scalars("L p", of=[theta], positive=True)
A = ex.matrices("A", M, definite=True)

f = ex.define("f", L(theta) * p(theta), of=[theta], why="The evidence is the integral of")
Z = laplace_evidence(ex, f, theta, mode, A)
ex.step(
    log(Z),
    log(L(mode)) + log(p(mode)) + M / 2 * log(2 * pi) - log(det(A)) / 2,
    tag="4.137",
    why="Take logarithms.",
)
