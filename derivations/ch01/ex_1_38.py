r"""A convex function obeys (1.114) for two points. Deduce Jensen's inequality (1.115) by induction. Points of
weight zero add nothing to either side, so we take the weights to be positive.
"""

from prml_sym.script import Eq, Exercise, Sum, for_all, oo

ex = Exercise("Jensen's inequality by induction")
M = ex.indices("M", oo)
i = ex.indices("i", M)
a, b, x = ex.scalars("a b x_i")
s = ex.scalars("s", within=[0, 1])
lam = ex.scalars(r"\lambda_i", positive=True)
f = ex.scalars("f", of=[a])
ex.assume(for_all(f(s * a + (1 - s) * b) <= s * f(a) + (1 - s) * f(b), a, b, s), tag="1.114")

W = ex.define("W_M", Sum(lam[i], i), why="The first $M$ points have a total weight and a mean.")
mean = ex.define(r"\bar{x}_M", Sum(lam[i] * x[i], i) / W[M])
share = lam[M + 1] / W[M + 1]
chord = share * x[M + 1] + (1 - share) * mean[M]
ex.step(mean[M + 1], chord, why="One more point moves the mean along a chord.")
same = ex.step(W[M + 1] * f(mean[M + 1]), W[M + 1] * f(chord))
scaled = W[M + 1] * (share * f(x[M + 1]) + (1 - share) * f(mean[M]))
below = ex.show(f(chord) <= share * f(x[M + 1]) + (1 - share) * f(mean[M]), why="Apply (1.114) there,")
positive = ex.show(W[M + 1] > 0, why="and multiply by the total weight.")
plain = ex.step(scaled, lam[M + 1] * f(x[M + 1]) + W[M] * f(mean[M]))
ex.show(same.left <= plain.right, using=[same, below, positive, plain])
total = Sum(lam[i] * f(x[i]), i)
ex.step(
    Sum(lam[i] * f(x[i]), (i, 1, M + 1)),
    total + lam[M + 1] * f(x[M + 1]),
    why="The other side gains the same term.",
)
jensen = ex.induction(W[M] * f(mean[M]) <= total, M)
with ex.suppose(Eq(W[M], 1), fix=[M], why="Now let the weights add up to one."):
    last = ex.step(f(Sum(lam[i] * x[i], i)), W[M] * f(mean[M]))
    ex.show(last.left <= total, tag="1.115", using=[jensen, last])
