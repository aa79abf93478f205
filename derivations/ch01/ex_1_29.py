r"""Use Jensen's inequality to show that a distribution on $M$ states has an entropy of at most $\ln M$."""

from prml_sym.script import Eq, Exercise, Sum, diff, log, subs

ex = Exercise("The greatest entropy on finitely many states")
M = ex.sizes("M")
i = ex.indices("i", M)
p, z = ex.scalars("p_i z", positive=True)
ex.assume(Eq(Sum(p[i], i), 1), why="States of probability zero add nothing, and may be left out.")

H = ex.define("H", -Sum(p[i] * log(p[i]), i), tag="1.98")
average = ex.step(H, Sum(p[i] * log(1 / p[i]), i), why="The entropy is an average of logarithms.")
ex.show(diff(log(z), z, z) < 0, why="The logarithm is concave,")
bound = log(Sum(p[i] * (1 / p[i]), i))
ex.show(average.right <= bound, why="so Jensen's inequality (1.115) moves the average inside it.")
ex.step(bound, log(M), why="Each term of the sum is one.")
ex.show(log(M) >= H)
ex.step(subs(H, {p[i]: 1 / M}), log(M), why="The uniform distribution attains the bound.")
