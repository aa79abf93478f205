r"""A Gaussian vector is split into three blocks $a$, $b$ and $c$, with the mean and the covariance (2.288).
Integrate the third block out, and find the distribution of the first given the second.
"""

from prml_sym.script import Exercise, Integral, Matrix, Normal, inv, subs

ex = Exercise("A conditional of a marginal")
A, B, C = ex.sizes("A B C")
xa, ma = ex.vectors(r"x_a \mu_a", A)
xb, mb = ex.vectors(r"x_b \mu_b", B)
xc, mc = ex.vectors(r"x_c \mu_c", C)
xu, mu = ex.vectors(r"x_u \mu_u", A + B)
uu, uc = ex.matrices(r"\Sigma_{uu}", A + B, definite=True), ex.matrices(r"\Sigma_{uc}", A + B, C)
aa, ab = ex.matrices(r"\Sigma_{aa}", A, definite=True), ex.matrices(r"\Sigma_{ab}", A, B)
bb, cc = ex.matrices(r"\Sigma_{bb}", B, definite=True), ex.matrices(r"\Sigma_{cc}", C, definite=True)

joint = Normal(Matrix([[xu], [xc]]), Matrix([[mu], [mc]]), Matrix([[uu, uc], [uc.T, cc]]))
marginal = ex.step(
    Integral(joint, xc),
    Normal(xu, mu, uu),
    why="Take $a$ and $b$ together as one block $u$. By (2.98), its marginal keeps its own part of the "
    "moments.",
).right
x, m, Sigma = Matrix([[xa], [xb]]), Matrix([[ma], [mb]]), Matrix([[aa, ab], [ab.T, bb]])
pair = ex.step(
    subs(marginal, {xu: x, mu: m, uu: Sigma}), Normal(x, m, Sigma), why="Split that block again."
).right
mean = ex.define(r"\mu_{a|b}", ma + ab @ inv(bb) @ (xb - mb), why="Apply (2.81) and (2.82) to its two parts.")
covariance = ex.define(r"\Sigma_{a|b}", aa - ab @ inv(bb) @ ab.T)
product = ex.step(
    pair, Normal(xa, mean, covariance) * Normal(xb, mb, bb), why="With these, the density factorises."
).right
ex.step(
    product / Integral(product, xa),
    Normal(xa, mean, covariance),
    why="The first factor has mass one, so it is the conditional density.",
)
