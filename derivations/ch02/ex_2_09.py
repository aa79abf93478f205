r"""Find the constant $C_M$ of the Dirichlet distribution of $M$ variables by induction on $M$. The variables
add up to one, so each integral eliminates the last of them, as in (2.272).
"""

from prml_sym.script import Exercise, Gamma, Integral, Product, Sum, delta, simplex

ex = Exercise("The normalisation of the Dirichlet distribution")
M = ex.sizes("M")
k = ex.indices("k", M)
alpha = ex.scalars(r"\alpha_k", positive=True)
mu, nu = ex.vectors(r"\mu", M + 1), ex.vectors(r"\nu", M)
z, s, a, b = ex.scalars("z s a b", positive=True)
t = ex.scalars("t", within=(0, 1))

beta = ex.step(
    Integral(t ** (a - 1) * (1 - t) ** (b - 1), t),
    Gamma(a) * Gamma(b) / Gamma(a + b),
    tag="2.265",
    why="With two variables, the mass is the beta integral. That starts the induction.",
)
a_, b_ = alpha[M], alpha[M + 1]
mass = ex.define(
    "I",
    Integral(Product(mu[k] ** (alpha[k] - 1), (k, 1, M + 1)), (mu, simplex)),
    why="Suppose that the result holds for $M$ variables. For one more, we need the mass",
)
B = Gamma(a_) * Gamma(b_) / Gamma(a_ + b_)
piece = ex.step(
    Integral(z ** (a_ - 1) * (s - z) ** (b_ - 1), (z, 0, s)),
    s ** (a_ + b_ - 1) * Integral(t ** (a_ - 1) * (1 - t) ** (b_ - 1), t),
    why=r"Let the first $M - 1$ variables leave $s$ for the last two. Integrate $z = \mu_M$ out, by $z = "
    r"s t$.",
)
ex.step(piece.right, B * s ** (a_ + b_ - 1))
first, total = (k, 1, M - 1), Sum(alpha[k], (k, 1, M + 1))
merged = ex.define(
    r"\beta_k",
    alpha[k] + delta(k, M) * b_,
    why="So the last two merge into one variable, and the parameters become",
)
fewer = Integral(Product(nu[k] ** (merged[k] - 1), k), (nu, simplex))
known = ex.step(
    fewer,
    Product(Gamma(merged[k]), k) / Gamma(Sum(merged[k], k)),
    why="That leaves $M$ variables, for which the result is supposed.",
)
same = ex.step(Sum(merged[k], k), total, why="The sum of the parameters is unchanged.")
split = ex.step(Product(Gamma(merged[k]), k), Product(Gamma(alpha[k]), first) * Gamma(a_ + b_))
ex.step(mass, B * fewer, why="The mass is the product of the two integrals.", using=[same, split])
ex.step(
    1 / mass,
    Gamma(total) / Product(Gamma(alpha[k]), (k, 1, M + 1)),
    tag="2.38",
    why="The gamma function of the merged parameter cancels, and the constant $C_{M+1}$ is",
)
