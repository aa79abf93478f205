r"""Three Gaussian variables form a chain $x_1 \to x_2 \to x_3$, each with a mean that is linear in its
parent. Find the mean and the covariance matrix of their joint distribution, node by node.
"""

from prml_sym.script import E, Exercise, Matrix, Normal, cov, sqrt, var

ex = Exercise("The moments of a linear-Gaussian chain")
i = ex.indices("i", 3)
b, noise = ex.scalars(r"b_i \epsilon_i")
v = ex.scalars("v_i", positive=True)
w21, w32 = ex.scalars("w_{21} w_{32}")

ex.random(Normal(noise[i], 0, 1), why="Each node has its own independent noise.")
x1 = ex.define("x_1", b[1] + sqrt(v[1]) * noise[1], why="By (8.14), the nodes are")
x2 = ex.define("x_2", w21 * x1 + b[2] + sqrt(v[2]) * noise[2])
x3 = ex.define("x_3", w32 * x2 + b[3] + sqrt(v[3]) * noise[3])

ex.step(E(x1), b[1], why="The noise has mean zero, which gives the recursion (8.15).")
ex.step(E(x2), w21 * E(x1) + b[2])
ex.step(E(x3), w32 * E(x2) + b[3])
x = Matrix([[x1], [x2], [x3]])
ex.step(
    E(x),
    Matrix([[b[1]], [b[2] + w21 * b[1]], [b[3] + w32 * b[2] + w32 * w21 * b[1]]]),
    tag="8.17",
    why="Put each mean into the next.",
)
ex.step(var(x1), v[1], why="A node's noise is independent of the earlier nodes, which gives (8.16).")
ex.step(cov(x1, x2), w21 * var(x1))
ex.step(cov(x1, x3), w32 * cov(x1, x2))
ex.step(var(x2), w21 * cov(x1, x2) + v[2])
ex.step(cov(x2, x3), w32 * var(x2))
ex.step(var(x3), w32 * cov(x2, x3) + v[3])
middle = v[2] + w21**2 * v[1]
ex.step(
    cov(x),
    Matrix(
        [
            [v[1], w21 * v[1], w32 * w21 * v[1]],
            [w21 * v[1], middle, w32 * middle],
            [w32 * w21 * v[1], w32 * middle, v[3] + w32**2 * middle],
        ]
    ),
    tag="8.18",
    why="Work through these in order.",
)
