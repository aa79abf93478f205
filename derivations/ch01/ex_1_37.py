r"""Show that the joint entropy of two variables is the entropy of one plus the conditional entropy of the
other. Here $q(x, y)$ is the conditional density $p(y | x)$.
"""

from prml_sym.script import Exercise, Integral, log

ex = Exercise("The chain rule for entropy")
x, y = ex.scalars("x y")
p = ex.scalars("p", of=[x, y], positive=True)

px = ex.define("p", Integral(p(x, y), y), of=[x], why="The sum and product rules give two more densities.")
q = ex.define("q", p(x, y) / px(x), of=[x, y])
joint = ex.define("H_{x,y}", -Integral(p(x, y) * log(p(x, y)), x, y), why="Each density has its entropy.")
marginal = ex.define("H_x", -Integral(px(x) * log(px(x)), x))
conditional = ex.define("H_{y|x}", -Integral(p(x, y) * log(q(x, y)), x, y), tag="1.111")

ex.step(log(p(x, y)), log(q(x, y)) + log(px(x)), why="Take logarithms in the product rule.")
rest = -Integral(p(x, y) * log(px(x)), x, y)
ex.step(joint, conditional + rest, why="Average both sides under the joint density.")
ex.step(rest, marginal, why="In the last term, $y$ integrates out.")
ex.step(joint, conditional + marginal, tag="1.112")
