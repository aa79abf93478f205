r"""The posterior of a mixture has $K!$ equivalent modes, and a variational solution $q$ covers one. Replace
$q$ by the equal mixture of its $K!$ relabelled copies. Show that, if their overlap is ignored, the lower
bound rises by $\ln K!$.
"""

from prml_sym.script import Eq, Exercise, Integral, Sum, delta, factorial, log

ex = Exercise("The bound for all the relabellings")
K, S, M = ex.sizes("K S M")
s, t = ex.indices("s t", S)
u = ex.vectors("u", M)
q, p = ex.scalars("q p", of=[u], positive=True)

ex.assume(
    Eq(Integral(q(u), u), 1),
    why=r"Cut the space into $S$ regions $s$, one for each labelling, and let $\mathbf{u}$ be the place "
    r"within a region. By symmetry the joint density is the same $p(\mathbf{u})$ in each. The solution lies "
    "in one of them.",
)
single = ex.define(r"\mathcal{L}", Integral(q(u) * log(p(u) / q(u)), u), tag="10.3", why="Its bound is")
copy = ex.define("q_{ts}", delta(t, s) * q(u), of=[u], why="With no overlap, copy $t$ lies in region $t$.")
mixture = ex.define("r_s", Sum(copy[t, s](u), t) / S, of=[u], why="The equal mixture is")
ex.step(mixture[s](u), q(u) / S, why="In each region, only one copy counts.")
bound = Sum(Integral(mixture[s](u) * log(p(u) / mixture[s](u)), u), s)
ex.step(
    bound,
    Integral(q(u) * (log(p(u) / q(u)) + log(S)), u),
    why="So the regions make $S$ equal contributions to the mixture's bound.",
)
ex.assume(Eq(S, factorial(K)), why="By exercise 10.21,")
ex.step(bound, single + log(factorial(K)), why="and so")
