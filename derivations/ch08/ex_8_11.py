r"""A car's battery $B$ and fuel tank $F$ are each in order with probability $0.9$, and the gauge $G$ depends
on both. We learn of the gauge only from a driver $D$, who is right with probability $0.9$ and who says that
it shows empty. Find the probability that the tank is empty, and then find it again knowing that the battery
is flat.
"""

from prml_sym.script import Eq, Exercise, Matrix, Rational, Sum, cases

ex = Exercise("Explaining away through an unreliable driver")
B, F, G = ex.indices("B F G", 1, start=0)

prior = ex.define(
    r"\pi_B", cases((0.9, Eq(B, 1)), (0.1, None)), why="The battery and the tank share the prior"
)
full = ex.define(
    "g_{BF}",
    cases((0.8, Eq(B + F, 2)), (0.2, Eq(B + F, 1)), (0.1, None)),
    why="The gauge shows full with the probability",
)
report = ex.define(
    "d_G", cases((0.9, Eq(G, 0)), (0.1, None)), why="The driver says empty with the probability"
)
likelihood = ex.define(
    "L_{BF}",
    report[1] * full[B, F] + report[0] * (1 - full[B, F]),
    why="Sum over the gauge to get $p(D = 0 | B, F)$.",
)
ex.step(
    Matrix([[likelihood[0, 0], likelihood[0, 1]], [likelihood[1, 0], likelihood[1, 1]]]),
    Matrix([[0.82, 0.74], [0.74, 0.26]]),
    why="Its values are",
)
joint = ex.define("p_{BF}", prior[B] * prior[F] * likelihood[B, F], why="Multiply by the priors.")
ex.step(Sum(joint[B, F], B, F), 0.352, why="The sum rule gives $p(D = 0)$ and $p(F = 0, D = 0)$.")
ex.step(Sum(joint[B, 0], B), 0.0748)
alone = ex.step(
    Sum(joint[B, 0], B) / Sum(joint[B, F], B, F), 0.2125, why="Their ratio is $p(F = 0 | D = 0)$."
)
flat = ex.step(
    joint[0, 0] / Sum(joint[0, F], F),
    Rational(41, 374),
    why="With a flat battery, $p(F = 0 | D = 0, B = 0)$ is about $0.1096$.",
)
ex.show(flat.left < alone.left, why="That is less: the battery explains the report away.")
