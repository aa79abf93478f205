r"""Find the dual form of the perceptron. Show that its learning rule keeps $\mathbf{w}$ a linear combination
of the vectors $t_n \boldsymbol\phi(\mathbf{x}_n)$. Write the error, the prediction and the rule in terms of
the coefficients $\alpha_n$, and show that the features then appear only through the kernel.
"""

from prml_sym.script import Eq, Exercise, Sum, cases, delta, diff, for_all, member, subs, without

ex = Exercise("The dual perceptron")
N, D, M, T = ex.sizes("N D M T")
n, i = ex.indices("n i", N)
u, v, x = ex.vectors("x x' x_n", D)
phi = ex.vectors(r"\phi", M, of=[u])
w = ex.vectors("w", M)
a, alpha = ex.scalars(r"a \alpha_n")
eta = ex.scalars(r"\eta", positive=True)
t = ex.scalars("t_n", within={-1, 1})
mistakes = ex.subset(r"\mathcal{M}", n)

feature = ex.define(r"\phi_n", phi(x[n]), why="Abbreviate the features, and let $k$ be their inner product.")
k = ex.define("k", phi(u).T @ phi(v), of=[u, v])
f = ex.define("f", cases((1, a >= 0), (-1, a < 0)), of=[a], tag="4.53", why="The perceptron predicts a sign.")
y = ex.define("y", f(w.T @ phi(u)), of=[u], tag="4.52")
error = ex.define(
    r"E_{\mathrm{P}}",
    -Sum(w.T @ feature[n] * t[n], (n, mistakes)),
    of=[w],
    tag="4.54",
    why=r"Its error is a sum over the set $\mathcal{M}$ of misclassified patterns.",
)
ex.step(
    diff(error(w), w),
    -Sum(feature[n] * t[n], (n, mistakes)),
    why="Each mistake adds one term to the gradient.",
)

with ex.suppose(fix=[n]):
    old = ex.vectors(r"w^{(\tau)}", M)
    ex.define(r"E_{\mathrm{P}}", -w.T @ feature[n] * t[n], of=[w], why="An update looks at one mistake $n$.")
    new = ex.define(r"w^{(\tau+1)}", old - eta * diff(error(w), w))
    ex.step(new, old + eta * feature[n] * t[n], tag="4.55")

    before, after = ex.scalars(r"\alpha_n^{(\tau)} \alpha_n^{(\tau+1)}")
    ex.assume(Eq(old, Sum(before[i] * t[i] * feature[i], i)), why="Let the old weights be a combination.")
    with ex.suppose(Eq(new, Sum(after[i] * t[i] * feature[i], i)), why="If the new weights are one too,"):
        update = ex.step(
            Sum(after[i] * t[i] * feature[i], i),
            r"\sum_{i=1}^N \alpha_i^{(\tau)} t_i \boldsymbol\phi_i + \eta \boldsymbol\phi_n t_n",
            tag="4",
            why="then (4.55) becomes",
        )
    ex.assume(for_all(Eq(after[i], before[i]), without(i, n)), why="Leave the other coefficients alone.")
    ex.suffices(
        r"\alpha_n^{(\tau+1)} = \alpha_n^{(\tau)} + \eta",
        update,
        tag="5",
        why="This update is then enough for (4). It is not the only one, if the features are dependent.",
    )

with ex.suppose():
    s = ex.indices("s", T, start=0)
    weights = ex.vectors("w_s", M)
    chosen, count = ex.scalars("c_s \\beta_{sn}")
    ex.assume(
        member(chosen[s], ex.ranges[n]),
        Eq(weights[0], 0),
        for_all(Eq(weights[s + 1], weights[s] + eta * feature[chosen[s]] * t[chosen[s]]), (s, 0, T - 1)),
        why="Now run the rule from zero weights, with the mistake $c_s$ at time $s$.",
    )
    ex.assume(
        Eq(count[0, n], 0),
        for_all(Eq(count[s + 1, n], count[s, n] + eta * delta(n, chosen[s])), (s, 0, T - 1)),
        why=r"Beside it run (5) from zero, and call the coefficients at time $s$ $\beta_{sn}$.",
    )
    ex.induction(Eq(weights[s], Sum(count[s, n] * t[n] * feature[n], n)), s)

expansion = Eq(w, Sum(alpha[n] * t[n] * feature[n], n))
ex.assume(expansion, tag="1", why="So after any number of updates the weights have this form.")
dual_error = ex.step(
    subs(error(w), expansion),
    r"-\sum_{n \in \mathcal{M}} \sum_{i=1}^N \alpha_i t_i k(\mathbf{x}_i, \mathbf{x}_n) t_n",
    tag="2",
    why="Put it into (4.54), renaming its bound index.",
)
prediction = ex.step(
    subs(y(u), expansion),
    r"f\left( \sum_{n=1}^N \alpha_n t_n k(\mathbf{x}_n, \mathbf{x}) \right)",
    tag="3",
    why="Put it into (4.52).",
)
ex.free_of(dual_error, phi, but_inside=[k])
ex.free_of(prediction, phi, but_inside=[k])
