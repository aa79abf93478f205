r"""Two independent Gaussian variables have precisions $\tau_1$ and $\tau_2$. Find the density of their sum by
a convolution, and then its differential entropy.
"""

from prml_sym.script import Exercise, Integral, Normal, exp, log, pi, sqrt

ex = Exercise("The entropy of a sum of Gaussians")
x, x2, mu1, mu2 = ex.scalars(r"x x_2 \mu_1 \mu_2")
tau1, tau2 = ex.scalars(r"\tau_1 \tau_2", positive=True)

joint = Normal(x, mu1 + x2, 1 / tau1) * Normal(x2, mu2, 1 / tau2)
p = ex.define("p", Integral(joint, x2), of=[x], tag="2.284", why="Given $x_2$, the sum is $x_1$ shifted.")
m = ex.define("m", (tau1 * (x - mu1) + tau2 * mu2) / (tau1 + tau2), of=[x])
ex.step(
    tau1 * (x - mu1 - x2) ** 2 + tau2 * (x2 - mu2) ** 2,
    (tau1 + tau2) * (x2 - m(x)) ** 2 + tau1 * tau2 / (tau1 + tau2) * (x - mu1 - mu2) ** 2,
    why="Complete the square in $x_2$.",
)
ex.step(
    Integral(exp(-(tau1 + tau2) * (x2 - m(x)) ** 2 / 2), x2),
    sqrt(2 * pi / (tau1 + tau2)),
    why="The first square integrates to a constant.",
)
density = ex.step(p(x), Normal(x, mu1 + mu2, 1 / tau1 + 1 / tau2), why="The second makes a Gaussian in $x$.")
ex.step(
    -Integral(density.right * log(density.right), x),
    (1 + log(2 * pi * (tau1 + tau2) / (tau1 * tau2))) / 2,
    why="Its entropy follows from (1.110).",
)
