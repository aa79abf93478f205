r"""Show that the antisymmetric part of a precision matrix drops out of the Gaussian's exponent, so that the
matrix may be taken to be symmetric.
"""

from prml_sym.script import Exercise

ex = Exercise("The precision may be taken symmetric")
D = ex.sizes("D")
x, mu = ex.vectors(r"x \mu", D)
Lambda = ex.matrices(r"\Lambda", D)

S = ex.define(r"\Lambda^{\mathrm{S}}", (Lambda + Lambda.T) / 2)
A = ex.define(r"\Lambda^{\mathrm{A}}", (Lambda - Lambda.T) / 2)
ex.step(S + A, Lambda, why="The two parts add up to the whole.")
ex.step(S.T, S, why="The first is symmetric, and the second antisymmetric.")
ex.step(A.T, -A)
skew = (x - mu).T @ A @ (x - mu)
ex.step(skew, (x - mu).T @ A.T @ (x - mu), why="A scalar is its own transpose.")
ex.step(skew, 0, why="So this one is its own negative.")
ex.step(
    (x - mu).T @ Lambda @ (x - mu),
    (x - mu).T @ S @ (x - mu),
    why="Only the symmetric part is left in (2.43).",
)
