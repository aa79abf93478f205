r"""Incremental EM for a Gaussian mixture recomputes the responsibilities of a single point $\mathbf{x}_m$.
Derive the updates of the covariances and the mixing coefficients that go with (9.78) and (9.79).
"""

from prml_sym.script import Eq, Exercise, Sum, Term, for_all, without

ex = Exercise("Incremental EM for covariances and coefficients")
N, D, K = ex.sizes("N D K")
n, m = ex.indices("n m", N)
k = ex.indices("k", K)
x = ex.vectors("x_n", D)


def outer(v: Term) -> Term:
    return v @ v.T


def m_step(age: str, why: str) -> tuple[Term, ...]:
    label = rf"^{{\mathrm{{{age}}}}}"
    gamma = ex.scalars(r"\gamma_{nk}" + label, positive=True)
    count = ex.define("N_k" + label, Sum(gamma[n, k], n), why=why)
    mixing = ex.define(r"\pi_k" + label, count[k] / N)
    mean = ex.define(r"\mu_k" + label, Sum(gamma[n, k] * x[n], n) / count[k])
    covariance = ex.define(r"\Sigma_k" + label, Sum(gamma[n, k] * outer(x[n] - mean[k]), n) / count[k])
    return gamma, count[k], mixing[k], mean[k], covariance[k]


old, count, mixing, mean, Sigma = m_step("old", "By (9.17) to (9.22), before the update we have")
new, new_count, new_mixing, new_mean, new_Sigma = m_step("new", "and after it")

with ex.suppose(fix=[m]):
    ex.assume(for_all(Eq(new[n, k], old[n, k]), without(n, m)), why="Only point $m$ has changed.")
    d = ex.define("d_k", new[m, k] - old[m, k], why="Name the change, and the point's offset.")[k]
    u = ex.define("u_k", x[m] - mean)[k]
    counted = ex.step(new_count, count + d, tag="9.79", why="One term of each sum changes.")
    moved = ex.step(new_mean - mean, d / new_count * u, tag="9.78")
    ex.step(new_mixing, mixing + d / N, why="Divide the count by $N$.")
    scatter = Sum(new[n, k] * outer(x[n] - mean), n)
    changed = ex.step(
        scatter, count * Sigma + d * outer(u), why="So does one term of the scatter about the old mean."
    )
    centred = ex.step(
        new_Sigma, scatter / new_count - outer(new_mean - mean), why="Move its centre to the new mean."
    )
    ex.step(
        new_Sigma,
        count / new_count * (Sigma + d / new_count * outer(u)),
        why="Put in both results, and use (9.79).",
        using=[counted, moved, changed, centred],
    )
