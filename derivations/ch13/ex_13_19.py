r"""Show that in a linear dynamical system the states that are most probable one by one also form the most
probable sequence. Stack all the states in one vector $\mathbf{z}$, and let the matrix $\mathbf{S}_n$ pick out
the $n$th.
"""

from prml_sym.script import Exercise, Normal, Sum, definite, follows, inv, log, up_to_constant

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
precision = ex.define(
    r"\Lambda",
    S[1].T @ inv(V) @ S[1]
    + Sum(move.T @ inv(noise) @ move, k)
    + Sum(S[n].T @ C.T @ inv(Sigma) @ C @ S[n], n),
    why="It is quadratic in the states, with the coefficients",
)
h = ex.define("h", S[1].T @ inv(V) @ start + Sum(S[n].T @ C.T @ inv(Sigma) @ x[n], n))
ex.show(up_to_constant(joint, h.T @ z - z.T @ precision @ z / 2, z))

m, W = ex.vectors("m", L), ex.matrices("W", L, definite=True)
ex.show(
    up_to_constant((inv(W) @ m).T @ z - z.T @ inv(W) @ z / 2, log(Normal(z, m, W)), z),
    why=r"So the posterior is one Gaussian, with $\mathbf{W} = \boldsymbol\Lambda^{-1}$ and "
    r"$\mathbf{m} = \mathbf{W} \mathbf{h}$.",
)
with ex.suppose():
    ex.maximise(log(Normal(z, m, W)), z, m)
with ex.suppose(
    definite(S[n] @ W @ S[n].T), fix=[n], why="One state has a diagonal block of its covariance."
):
    with ex.suppose():
        ex.random(Normal(z, m, W), why="Under the posterior")
        ex.show(follows(Normal(S[n] @ z, S[n] @ m, S[n] @ W @ S[n].T)), why="that state has the marginal")
    ex.maximise(log(Normal(y, S[n] @ m, S[n] @ W @ S[n].T)), y, S[n] @ m)
