r"""Use the definition of the gamma function to show that the gamma distribution is normalised."""

from prml_sym.script import Exercise, Gam, Gamma, Integral, exp

ex = Exercise("The gamma distribution is normalised")
lam, u, a, b = ex.scalars(r"\lambda u a b", positive=True)

kernel = lam ** (a - 1) * exp(-b * lam)
ex.step(Gam(lam, a, b), b**a * kernel / Gamma(a), tag="2.146")
changed = ex.step(
    Integral(kernel, lam), Integral((u / b) ** (a - 1) * exp(-u) / b, u), why=r"Put $u = b \lambda$."
)
ex.step(changed.right, Gamma(a) / b**a, why="Take out the powers of $b$, and use (1.141).")
ex.step(Integral(Gam(lam, a, b), lam), 1, why="This cancels the constant of the density.")
