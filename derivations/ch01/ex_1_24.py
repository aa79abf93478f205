r"""A classifier may reject an input at a cost $\lambda$. Find the rule of least expected loss. Show that with
the loss that counts mistakes it rejects when the top posterior is below a threshold $\theta$, and find
$\theta$. Here $p_k$ is the posterior $p(\mathcal{C}_k | \mathbf{x})$.
"""

from prml_sym.script import Eq, Exercise, Min, Sum, delta, subs

ex = Exercise("The reject option")
K = ex.sizes("K")
k, j, i = ex.indices("k j i", K)
p, r, rejected = ex.scalars("p_k r_j s", within=[0, 1])
L, lam = ex.scalars(r"L_{kj} \lambda")

risk = ex.define("R_j", Sum(L[k, j] * p[k], k), tag="1.81", why="This is the expected loss of choosing $j$.")
with ex.suppose(risk[j] <= risk[i], fix=[j], why="Let $j$ be the class for which it is least."):
    ex.assume(
        Eq(rejected + Sum(r[i], i), 1),
        why="Take any rule: it rejects with probability $s$ and chooses $i$ with probability $r_i$.",
    )
    ex.show(Sum(r[i] * risk[i], i) >= (1 - rejected) * risk[j], why="Choosing costs at least $R_j$.")
    ex.show(
        rejected * lam + (1 - rejected) * risk[j] >= Min(lam, risk[j]),
        why=r"So no rule beats this one: choose $j$, unless $R_j > \lambda$, and then reject.",
    )

ex.assume(Eq(Sum(p[k], k), 1), why="Now count mistakes. The posteriors sum to one.")
counting = ex.step(subs(risk[j], {L[k, j]: 1 - delta(k, j)}), 1 - p[j])
theta = ex.define(r"\theta", 1 - lam)
ex.step(
    counting.right - lam,
    theta - p[j],
    why=r"The best class is the likeliest, and its loss exceeds $\lambda$ just when $p_j < \theta$.",
)
