r"""Give the transition and the emission of a linear dynamical system the constant terms $\mathbf{a}$ and
$\mathbf{c}$, as in (13.127) and (13.128). Show that this is a system of the usual form, whose state has one
more component that is fixed at 1.
"""

from prml_sym.script import E, Exercise, Matrix, Normal, Term, cov, zeros

ex = Exercise("Constant terms in a linear dynamical system")
D, M = ex.sizes("D M")
last, a, w, first, mu = ex.vectors(r"z_{n-1} a w z_1 \mu_0", M)
c, v = ex.vectors("c v", D)
A, C = ex.matrices("A", M), ex.matrices("C", D, M)
noise, V = ex.matrices(r"\Gamma V_0", M, definite=True)
Sigma = ex.matrices(r"\Sigma", D, definite=True)


def extended(state: Term) -> Term:
    return Matrix([[state], [1]])


def padded(covariance: Term) -> Term:
    return Matrix([[covariance, zeros(M)], [zeros(1, M), 0]])


ex.random(Normal(w, 0, noise), Normal(v, 0, Sigma), Normal(first, mu, V), why="With the random terms")
z = ex.define("z_n", A @ last + a + w, tag="13.127", why="the system is")
x = ex.define("x_n", C @ z + c + v, tag="13.128")
transition = ex.define("A'", Matrix([[A, a], [zeros(1, M), 1]]), why="Append the constants as columns.")
emission = ex.define("C'", Matrix([[C, c]]))
kick = ex.define("w'", Matrix([[w], [0]]), why="The new component gets no noise.")
ex.step(
    extended(z), transition @ extended(last) + kick, why="Then it stays at 1, and no constant term is left."
)
ex.step(x, emission @ extended(z) + v)
ex.step(cov(kick), padded(noise), why="The covariance of the noise is padded with zeros.")
ex.step(E(extended(first)), extended(mu), why="The first state has the moments")
ex.step(cov(extended(first)), padded(V))
