r"""Show that an element of $\boldsymbol\pi$ or of $\mathbf{A}$ in a hidden Markov model that starts at zero
is zero after every update of EM. In any one round, write $b_{nk}$, $\alpha_{nk}$ and $\beta_{nk}$ for the
emission density and the two messages at $z_{nk} = 1$, and $L$ for the likelihood.
"""

from prml_sym.script import Eq, Exercise, Sum

ex = Exercise("Zeros stay zero under EM")
N, K = ex.sizes("N K")
n = ex.indices("n", N, start=2)
j, k, l = ex.indices("j k l", K)
mixing, A = ex.scalars(r"\pi_k A_{jk}")
b, alpha, beta = ex.scalars(r"b_{nk} \alpha_{nk} \beta_{nk}")
L = ex.scalars("L", positive=True)

gamma = ex.define(
    r"\gamma_k",
    mixing[k] * b[1, k] * beta[1, k] / L,
    why="By (13.33), (13.37) and (13.43), the E step gives the posteriors of the first state and of each "
    "pair.",
)
xi = ex.define(r"\xi_{njk}", alpha[n - 1, j] * b[n, k] * A[j, k] * beta[n, k] / L)
new_mixing = ex.define(r"\pi'_k", gamma[k] / Sum(gamma[l], l), tag="13.18", why="The M step is")
new_A = ex.define("A'_{jk}", Sum(xi[n, j, k], n) / Sum(xi[n, j, l], l, n), tag="13.19")
ex.step(
    new_mixing[k],
    mixing[k] * (b[1, k] * beta[1, k] / (L * Sum(gamma[l], l))),
    why="So each new value has the old one as a factor.",
)
moves = Sum(alpha[n - 1, j] * b[n, k] * beta[n, k], n)
ex.step(new_A[j, k], A[j, k] * (moves / (L * Sum(xi[n, j, l], l, n))))
with ex.suppose(Eq(mixing[k], 0), fix=[k], why="If an initial probability is zero,"):
    ex.step(new_mixing[k], 0, why="the next round starts with it at zero, and so does every later one.")
with ex.suppose(Eq(A[j, k], 0), fix=[j, k], why="If a transition probability is zero,"):
    ex.step(new_A[j, k], 0, why="the same holds.")
