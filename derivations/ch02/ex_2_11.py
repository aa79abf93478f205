r"""Find the mean of $\ln \mu_j$ under a Dirichlet distribution, by differentiating by $\alpha_j$."""

from prml_sym.script import Dir, E, Exercise, Gamma, Product, Sum, diff, digamma, log

ex = Exercise("The mean logarithm under a Dirichlet distribution")
K = ex.sizes("K")
j, k = ex.indices("j k", K)
mu, alpha = ex.vectors(r"\mu \alpha", K)
a = ex.scalars("a", positive=True)
ex.assume(alpha[k] > 0)

total = ex.define(r"\alpha_0", Sum(alpha[k], k), tag="2.39")
ex.step(digamma(a), diff(log(Gamma(a)), a), tag="2.277", why="Recall the digamma function.")
kernel = Product(mu[k] ** (alpha[k] - 1), k)
Z = ex.define("Z", Product(Gamma(alpha[k]), k) / Gamma(total), why="This is the normaliser in (2.38).")
with ex.suppose(mu[k] > 0):
    ex.step(
        diff(kernel, alpha[j]),
        kernel * log(mu[j]),
        why="Differentiating the integrand brings down a logarithm.",
    )
ex.random(Dir(mu, alpha))
ex.step(E(log(mu[j])), diff(log(Z), alpha[j]), why="So its mean is a derivative of the log normaliser.")
ex.step(
    log(Z), Sum(log(Gamma(alpha[k])), k) - log(Gamma(total)), why=r"Two of its terms have $\alpha_j$ in them."
)
ex.step(E(log(mu[j])), digamma(alpha[j]) - digamma(total), tag="2.276")
