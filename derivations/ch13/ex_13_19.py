r"""Show that in a linear dynamical system the states that are most probable one by one also form the most
probable sequence. Stack all the states in one vector $\mathbf{z}$, and let the matrix $\mathbf{S}_n$ pick out
the $n$th.
"""

from prml_sym.script import Eq, Exercise, Ne, Normal, Sum, diff, eye, follows, inv, log, up_to_constant

ex = Exercise("A linear dynamical system needs no Viterbi algorithm")
N, D, M, L = ex.sizes("N D M L")
n, k = ex.indices("n", N), ex.indices("k", N, start=2)
z, x = ex.vectors("z", L), ex.vectors("x_n", D)
start, y = ex.vectors(r"\mu_0 y", M)
S, A, C = ex.matrices("S_n", M, L), ex.matrices("A", M), ex.matrices("C", D, M)
V, noise = ex.matrices(r"V_0 \Gamma", M, definite=True)
Sigma = ex.matrices(r"\Sigma", D, definite=True)

joint = ex.define(
    r"\ell",
    log(Normal(S[1] @ z, start, V))
    + Sum(log(Normal(S[k] @ z, A @ S[k - 1] @ z, noise)), k)
    + Sum(log(Normal(x[n], C @ S[n] @ z, Sigma)), n),
    why="By (13.6) and (13.75) to (13.77), the logarithm of the joint density is",
)
move = S[k] - A @ S[k - 1]
u, e = ex.vectors("u", M), ex.vectors("e_k", M)
first, moves = u.T @ inv(V) @ u, Sum(e[k].T @ inv(noise) @ e[k], k)
seen = Sum((C @ S[n] @ z).T @ inv(Sigma) @ (C @ S[n] @ z), n)
form = ex.define(
    "Q",
    first + moves + seen,
    why=r"Write $\mathbf{u}$ for the first state, and $\mathbf{e}_k$ for what the noise adds to the $k$th. "
    "The terms of second order are $-Q / 2$, where",
)
parts = [ex.show(first >= 0, why="No part of it is negative."), ex.show(moves >= 0), ex.show(seen >= 0)]
with ex.suppose(Ne(u, 0), why="Let the first state not be zero."):
    ex.show(form > 0, using=[ex.show(first > 0), *parts])
with ex.suppose(Ne(e[k], 0), fix=[k], why="Or let some noise not be zero."):
    ex.show(form > 0, using=[ex.show(moves > 0), *parts])
with ex.suppose(Eq(S[1] @ z, 0), Eq(S[k] @ z, A @ S[k - 1] @ z), why="Otherwise"):
    ex.induction(Eq(S[n] @ z, 0), n, why=r"Then every state is zero, and so is $\mathbf{z}$.")
precision, h = ex.matrices(r"\Lambda", L, definite=True), ex.vectors("h", L)
quadratic = h.T @ z - z.T @ precision @ z / 2
observed = Sum(S[n].T @ C.T @ inv(Sigma) @ C @ S[n], n)
with ex.suppose(
    Eq(precision, S[1].T @ inv(V) @ S[1] + Sum(move.T @ inv(noise) @ move, k) + observed),
    Eq(h, S[1].T @ inv(V) @ start + Sum(S[n].T @ C.T @ inv(Sigma) @ x[n], n)),
    why="So the log density is quadratic in the states, and its precision is definite. The coefficients are",
):
    ex.show(up_to_constant(joint, quadratic, z))
    with ex.suppose(Eq(u, S[1] @ z), Eq(e[k], move @ z), why="With the names above,"):
        ex.step(z.T @ precision @ z, form, why="its quadratic form is indeed")
m = ex.define("m", inv(precision) @ h, why="Complete the square around")
posterior = Normal(z, m, inv(precision))
ex.show(up_to_constant(quadratic, log(posterior), z), why="So the posterior of all the states is Gaussian.")
with ex.suppose():
    ex.step(diff(quadratic, z), h - precision @ z, why="Find the most probable sequence.")
    ex.maximise(quadratic, z, m)

with ex.suppose(
    Eq(S[n] @ S[n].T, eye(M)), Ne(y, 0), fix=[n], why="A state has distinct entries of the whole. Let"
):
    padded = S[n].T @ y
    ex.step(padded.T @ padded, y.T @ y)
    ex.show(Ne(padded, 0))
    ex.show(padded.T @ inv(precision) @ padded > 0, why="So a diagonal block of the covariance is definite.")
block = ex.matrices("W", M, definite=True)
with ex.suppose(
    Eq(block, S[n] @ inv(precision) @ S[n].T), fix=[n], why="One state's covariance is a diagonal block."
):
    ex.random(posterior, why="Let the states follow the posterior.")
    ex.show(follows(Normal(S[n] @ z, S[n] @ m, block)), why="As in (2.98), that state has the marginal")
marginal = log(Normal(y, S[n] @ m, block))
with ex.suppose(fix=[n]):
    ex.step(
        diff(marginal, y),
        inv(block) @ (S[n] @ m - y),
        why=r"Its most probable value $\mathbf{y}$ turns out to be the $n$th state of that same sequence.",
    )
    ex.maximise(marginal, y, S[n] @ m)
