r"""Check the Woodbury formula for the inverse of $\mathbf{A} + \mathbf{B} \mathbf{C} \mathbf{D}$ by
multiplying it out.
"""

from prml_sym.script import Exercise, eye, inv

ex = Exercise("The Woodbury identity")
P, Q = ex.sizes("P Q")
A, B, C, D = ex.matrices("A", P), ex.matrices("B", P, Q), ex.matrices("C", Q), ex.matrices("D", Q, P)

whole, inner = A + B @ C @ D, inv(C) + D @ inv(A) @ B
correction = inv(A) @ B @ inv(inner) @ D @ inv(A)
ex.step(whole @ inv(A), eye(P) + B @ C @ D @ inv(A), why="Multiply the first term of the formula.")
ex.step(whole @ inv(A) @ B, B @ C @ inner, why="In the second term, a factor of the inner matrix appears,")
ex.step(whole @ correction, B @ C @ D @ inv(A), why="and cancels its inverse.")
ex.step(whole @ (inv(A) - correction), eye(P), why="Subtract.")
ex.step(inv(whole), inv(A) - correction, tag="2.289")
