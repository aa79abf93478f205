r"""The mean of a Gaussian vector is known. Write the maximum likelihood covariance of $N$ points as an update
of that of $N - 1$ points. Show that this is a Robbins-Monro step (2.135), and find its coefficient.
"""

from prml_sym.script import Exercise, Normal, Sum, diff, inv, log, oo, subs

ex = Exercise("Sequential estimation of a covariance")
D = ex.sizes("D")
N = ex.indices("N", oo)
n = ex.indices("n", N)
x, mu = ex.vectors(r"x_n \mu", D)
S = ex.matrices("S", D, definite=True)

Sigma = ex.define(r"\Sigma_N", 1 / N * Sum((x[n] - mu) @ (x[n] - mu).T, n), tag="2.122")
with ex.suppose(N > 1, fix=[N]):
    d = ex.define("d", x[N] - mu)
    old = Sigma[N - 1]
    ex.step(Sigma[N], ((N - 1) * old + d @ d.T) / N, why="Take the last point out of the sum.")
    ex.step(Sigma[N], old + (d @ d.T - old) / N, why="So the estimate moves a little towards it.")
    G = ex.define(
        "G",
        diff(log(Normal(x[N], mu, S)), S),
        why=r"A Robbins-Monro step follows the last point's log likelihood, here at a covariance "
        r"$\mathbf{S}$.",
    )
    ex.step(G, inv(S) @ (d @ d.T - S) @ inv(S) / 2, why="Differentiate with (C.21) and (C.28).")
    move = ex.step(
        2 / N * S @ G @ S,
        (d @ d.T - S) / N,
        why="To cancel the inverses, the coefficient must act on both sides of the gradient.",
    )
    ex.step(
        subs(S + move.right, {S: old}),
        Sigma[N],
        why="Taken from the old estimate, this step gives the new one.",
    )
