r"""The sum-product algorithm is run on the graph of Figure 8.51. Check that it gives the right marginals of
$x_1$ and of $x_3$, and that (8.72) gives the right joint distribution of $x_1$ and $x_2$. We write
$\mu_{1a}$ for the message from $x_1$ to $f_a$, and $\mu_{a1}$ for the one that goes back.
"""

from prml_sym.script import Exercise, Joint

ex = Exercise("The sum-product algorithm on a small tree")
p = Joint(ex)
x = p.sequences("x")
fa, fb, fc = ex.scalars("f_a f_b f_c", of=ex.scalars("u v"), positive=True)
a, b, c = fa(x[1], x[2]), fb(x[2], x[3]), fc(x[2], x[4])

p.undirected(a * b * c, x[1:4], tag="8.73", why="The graph stands for")
Z = ex.define("Z", p.sum(a * b * c, x[1:4]), why="The normaliser is")
from_1 = ex.define(r"\mu_{1a}", 1, why="The leaves send 1, so the messages that reach $x_2$ are")
a_2 = ex.define(r"\mu_{a2}", p.sum(a * from_1, x[1]))
b_2 = ex.define(r"\mu_{b2}", p.sum(b, x[3]))
c_2 = ex.define(r"\mu_{c2}", p.sum(c, x[4]))
to_a = ex.define(r"\mu_{2a}", b_2 * c_2, why="On each link, $x_2$ sends the product of the other two.")
to_b = ex.define(r"\mu_{2b}", a_2 * c_2)
a_1 = ex.define(r"\mu_{a1}", p.sum(a * to_a, x[2]), why="The factors pass these on.")
b_3 = ex.define(r"\mu_{b3}", p.sum(b * to_b, x[2]))

ex.step(a_1, p.sum(a * b * c, x[2], x[3], x[4]), why="One message reaches $x_1$. Move its sums to the front.")
ex.step(a_1, Z * p(x[1]))
ex.step(b_3, p.sum(a * b * c, x[1], x[2], x[4]), why="Do the same for $x_3$.")
ex.step(b_3, Z * p(x[3]))
ex.step(a * from_1 * to_a, p.sum(a * b * c, x[3], x[4]), why="For $x_1$ and $x_2$, use (8.72) at $f_a$.")
ex.step(a * from_1 * to_a, Z * p(x[1], x[2]))
