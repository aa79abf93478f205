r"""Let $\mathbf{y} = \mathbf{A} \mathbf{x}$ with $\mathbf{A}$ invertible. Show that the differential entropy
grows by the logarithm of the absolute value of the determinant.
"""

from prml_sym.script import Eq, Exercise, Integral, Ne, det, diff, log

ex = Exercise("Entropy under a linear map")
D = ex.sizes("D")
x, y = ex.vectors("x y", D)
A = ex.matrices("A", D)
py = ex.scalars("p_y", of=[y], positive=True)
ex.assume(Ne(det(A), 0), Eq(Integral(py(y), y), 1))

volume = abs(det(A))
ex.step(diff(A @ x, x), A, why="The Jacobian matrix is constant.")
px = ex.define("p_x", py(A @ x) * volume, of=[x], why="So the two densities differ by a constant factor.")
Hx = ex.define("H_x", -Integral(px(x) * log(px(x)), x), tag="1.104")
Hy = ex.define("H_y", -Integral(py(y) * log(py(y)), y))
changed = ex.step(Hx, -Integral(py(y) * log(py(y) * volume), y), why="Change the variable of integration.")
ex.step(changed.right, Hy - log(volume) * Integral(py(y), y), why="Split the logarithm.")
ex.step(Hy, Hx + log(volume), why="The density has mass one.")
