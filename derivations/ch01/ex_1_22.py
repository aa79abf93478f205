r"""Let every wrong decision cost 1 and every right one nothing. Show that the class of least expected loss is
the most probable one. Here $p_k$ is the posterior $p(\mathcal{C}_k | \mathbf{x})$.
"""

from prml_sym.script import Eq, Exercise, Sum, delta, without

ex = Exercise("The loss that counts mistakes")
K = ex.sizes("K")
k, j, i = ex.indices("k j i", K)
p = ex.scalars("p_k", within=[0, 1])
ex.assume(Eq(Sum(p[k], k), 1))

L = ex.define("L_{kj}", 1 - delta(k, j))
risk = ex.define("R_j", Sum(L[k, j] * p[k], k), tag="1.81", why="This is the expected loss of choosing $j$.")
ex.step(risk[j], Sum(p[k], without(k, j)), why="It is the probability that the choice is a mistake.")
ex.step(risk[j], 1 - p[j], why="The posteriors sum to one.")
ex.step(risk[i] - risk[j], p[j] - p[i], why="So the losses are in the opposite order to the posteriors.")
with ex.suppose(p[k] <= p[j], fix=[j], why="Let $j$ be the most probable class."):
    ex.show(risk[j] <= risk[i], why="Then no class has a lower loss.")
