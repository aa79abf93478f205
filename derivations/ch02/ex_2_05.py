r"""Write $\Gamma(a) \Gamma(b)$ as a double integral and change variables twice, to find the constant that
normalises the beta distribution.
"""

from prml_sym.script import Eq, Exercise, Gamma, Integral, exp, oo

ex = Exercise("The beta integral")
a, b, x, y, t = ex.scalars("a b x y t", positive=True)
mu = ex.scalars(r"\mu", within=(0, 1))

ex.step(
    Gamma(a) * Gamma(b),
    Integral(exp(-x) * x ** (a - 1), x) * Integral(exp(-y) * y ** (b - 1), y),
    tag="2.266",
    why="Use the definition (1.141) twice.",
)
ex.step(
    exp(-x) * Integral(exp(-y) * y ** (b - 1), y),
    Integral(exp(-t) * (t - x) ** (b - 1), (t, x, oo)),
    why="Hold $x$ fixed and put $t = x + y$.",
)
inner = Integral(x ** (a - 1) * (t - x) ** (b - 1), (x, 0, t))
beta = Integral(mu ** (a - 1) * (1 - mu) ** (b - 1), mu)
ex.cite(
    "Tonelli's theorem",
    Eq(
        Integral(x ** (a - 1) * Integral(exp(-t) * (t - x) ** (b - 1), (t, x, oo)), x),
        Integral(exp(-t) * inner, t),
    ),
    why="The integrand is positive, so the order may be exchanged.",
)
ex.step(inner, t ** (a + b - 1) * beta, why=r"Hold $t$ fixed and put $x = t \mu$.")
outer = Integral(exp(-t) * t ** (a + b - 1), t)
ex.step(Gamma(a) * Gamma(b), outer * beta, why="The integral over $t$ now stands apart,")
ex.step(outer, Gamma(a + b), why="and is a gamma function too.")
ex.step(beta, Gamma(a) * Gamma(b) / Gamma(a + b), tag="2.265")
