r"""Find a $2 \times 2$ matrix whose eigenvalues are all positive although it has a negative entry."""

from prml_sym.script import Exercise, Matrix, definite, det, eye

ex = Exercise("Positive eigenvalues with a negative entry")
value = ex.scalars(r"\lambda")

A = ex.define("A", Matrix([[2, -1], [-1, 2]]), why="Let the diagonal outweigh the other entries.")
ex.show(A[1, 2] < 0, why="It has a negative entry.")
characteristic = ex.step(
    det(A - value * eye(2)), (2 - value) ** 2 - 1, why="Its characteristic polynomial is"
)
ex.step(characteristic.right, (value - 1) * (value - 3), why="which has the roots 1 and 3.")
ex.step(A @ Matrix([[1], [1]]), Matrix([[1], [1]]), why="These are their eigenvectors.")
ex.step(A @ Matrix([[1], [-1]]), 3 * Matrix([[1], [-1]]))
with ex.suppose(value <= 0, why="No number that is not positive"):
    ex.show(det(A - value * eye(2)) > 0, why="is an eigenvalue.")
ex.show(definite(A), why="So the matrix is positive definite.")
