r"""The Laplace approximation gives the latent values of a Gaussian process classifier the posterior (6.86).
Combine it with the conditional (6.78) to find the mean and the variance of the latent value at a new input.
"""

from prml_sym.script import E, Exercise, Normal, inv, var

ex = Exercise("The latent value at a new input")
N = ex.sizes("N")
t, s, a, k = ex.vectors(r"t_N \sigma_N a_N k", N)
C, W = ex.matrices("C_N W_N", N, definite=True)
c, new = ex.scalars("c a_{N+1}")

mode = ex.define("a_N^*", C @ (t - s), tag="6.84", why="The posterior has the mode and the precision")
H = ex.define("H", W + inv(C), tag="6.85")
spread = c - k.T @ inv(C) @ k
ex.assume(spread > 0, cite="a Schur complement of a positive definite matrix is positive definite")
ex.random(
    Normal(a, mode, inv(H)), why="The latent values are distributed as (6.86), and the new one as (6.78)."
)
ex.random(Normal(new, k.T @ inv(C) @ a, spread))
ex.step(E(new), k.T @ inv(C) @ mode, why="This is a linear-Gaussian model, as in (2.115). Its mean is")
ex.step(E(new), k.T @ (t - s), tag="6.87")
ex.step(
    var(new),
    spread + k.T @ inv(C) @ inv(H) @ inv(C) @ k,
    why="Its variance adds that of the conditional mean to the conditional variance.",
)
ex.step(inv(C) - inv(C) @ inv(H) @ inv(C), inv(inv(W) + C), why="By Woodbury's identity (C.7),")
ex.step(var(new), c - k.T @ inv(inv(W) + C) @ k, tag="6.88")
