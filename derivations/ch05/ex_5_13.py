r"""Show that the quadratic model (5.28) of an error in $W$ weights has $W(W + 3)/2$ independent elements,
since its Hessian is symmetric. Here $\mathbf{d} = \mathbf{w} - \widehat{\mathbf{w}}$.
"""

from prml_sym.script import Exercise, Sum, diff, gradient

ex = Exercise("Counting the elements of a quadratic error")
W = ex.sizes("W")
i, j = ex.indices("i j", W)
d, b = ex.vectors("d b", W)
H = ex.matrices("H", W, symmetric=True)

change = ex.define("Q", b.T @ d + d.T @ H @ d / 2, of=[d], tag="5.28", why="The error changes by")
ex.step(
    change(d),
    Sum(b[i] * d[i], i) + Sum(H[i, i] * d[i] ** 2, i) / 2 + Sum(H[i, j] * d[i] * d[j], i, (j, 1, i - 1)),
    why="Equal entries pair off, so only those on and below the diagonal are needed.",
)
ex.step(gradient(change(d), d, 0 * d)[i], b[i], why="None can be spared, since the function fixes each one.")
ex.step(diff(change(d), d[i], d[j]), H[i, j])
count = ex.define("P", Sum(1, i) + Sum(1, i, (j, 1, i)), why="Count the gradient, and then that triangle.")
ex.step(count, W + Sum(i, i), why="Row $i$ of the triangle has $i$ entries.")
ex.step(count, W + W * (W + 1) / 2)
ex.step(count, W * (W + 3) / 2)
