r"""Show that the Fisher kernel (6.33) does not change under an invertible, differentiable change of the
parameters from $\boldsymbol\theta$ to $\boldsymbol\psi$.
"""

from prml_sym.script import E, Eq, Exercise, diff, inv, log

ex = Exercise("The Fisher kernel is invariant")
D, M = ex.sizes("D M")
u, v, z = ex.vectors("x x' z", D)
theta, psi = ex.vectors(r"\theta \psi", M)
p = ex.scalars("p", of=[u], given=[theta], positive=True)
h = ex.vectors("h", M, of=[psi])

ex.random(
    z, why=r"Let $\mathbf{z}$ be drawn from the model. Its distribution is the same in both parameters."
)
g = ex.define("g", diff(log(p(u, theta)), theta), of=[theta, u], tag="6.32", why="The Fisher score is")
old = h(psi)
F = ex.define(
    "F",
    E(g(old, z) @ g(old, z).T),
    tag="6.34",
    why=r"Write the inverse change as $\boldsymbol\theta = \mathbf{h}(\boldsymbol\psi)$. The "
    "information and the kernel there are",
)
k = ex.define("k", g(old, u).T @ inv(F) @ g(old, v), of=[u, v], tag="6.33")
J = ex.matrices("J", M)
ex.assume(Eq(J, diff(old, psi).T), why="The change has an invertible Jacobian, whose transpose is")
score = ex.define(
    r"\widetilde{g}",
    diff(log(p(u, old)), psi),
    of=[psi, u],
    why="In the new parameters the score and the information are",
)
information = ex.define(r"\widetilde{F}", E(score(psi, z) @ score(psi, z).T))
ex.step(score(psi, u), J @ g(old, u), why="Apply the chain rule.")
ex.step(information, J @ F @ J.T, why="The Jacobian is not random, so it leaves the expectation.")
ex.step(inv(information), inv(J.T) @ inv(F) @ inv(J), why="Invert each factor.")
kernel = score(psi, u).T @ inv(information) @ score(psi, v)
expanded = ex.step(
    kernel,
    g(old, u).T @ J.T @ inv(J.T) @ inv(F) @ inv(J) @ J @ g(old, v),
    why="Put these into the new kernel.",
)
ex.step(expanded.right, k(u, v), why="The Jacobians cancel.")
