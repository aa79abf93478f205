r"""In the graph of a Gaussian mixture for $N$ points (Figure 9.6), use d-separation to show that the
posterior of the latent variables factorises over the points, as in (9.80).
"""

from prml_sym.script import Exercise, Joint, Product

ex = Exercise("The posterior of a mixture factorises")
p = Joint(ex)
N = ex.sizes("N")
n = ex.indices("n", N)
x, z = p.sequences("x z")
parameters = mu, Sigma, mixing = p.variables(r"\mu \Sigma \pi")

points = Product(p(z[n], given=mixing) * p(x[n], given=[z[n], mu, Sigma]), n)
p.directed(p(mu) * p(Sigma) * p(mixing) * points, why="The graph gives the factorisation.")
ex.show(
    p.independent(z[n], [z[1 : n - 1], x[1 : n - 1], x[n + 1 : N]], given=[x[n], *parameters]),
    why="A path from one point to another passes tail to tail through a parameter, which is observed.",
)
factor = p(z[n], given=[z[1 : n - 1], x[1:N], *parameters])
posterior = p(z[1:N], given=[x[1:N], *parameters])
ex.step(posterior, Product(factor, n), why="Apply the product rule.")
ex.step(factor, p(z[n], given=[x[n], *parameters]), why="The independence shortens each condition.")
ex.step(posterior, Product(p(z[n], given=[x[n], *parameters]), n), tag="9.80")
