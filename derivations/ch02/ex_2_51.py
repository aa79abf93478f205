r"""Use Euler's formula (2.296) to derive the identities (2.177), (2.178) and (2.183). We write a complex
number as a real matrix, in which $1$ is $\mathbf{I}$ and $i$ is a quarter turn $\mathbf{J}$. Its first column
holds the real and the imaginary part.
"""

from prml_sym.script import Exercise, Matrix, cos, eye, sin

ex = Exercise("Trigonometric identities from Euler's formula")
A, B = ex.scalars("A B")

J = ex.define("J", Matrix([[0, -1], [1, 0]]))
ex.step(J @ J, -eye(2), why="It multiplies as $i$ does.")
Z = ex.define("Z", cos(A) * eye(2) + sin(A) * J, of=[A], tag="2.296", why=r"So $\exp(iA)$ is")
ex.step(Z(A) @ Z(-B), Z(A - B), why="Exponents add.")
real, imaginary = cos(A) * cos(B) + sin(A) * sin(B), sin(A) * cos(B) - cos(A) * sin(B)
ex.step(Z(A) @ Z(-B), real * eye(2) + imaginary * J, why="Multiply the left side out.")
ex.step(cos(A - B), real, tag="2.178", why="Compare the real parts,")
ex.step(sin(A - B), imaginary, tag="2.183", why="and the imaginary parts.")
ex.step(Z(A) @ Z(-A), eye(2), why=r"With $B = A$, the product is $\exp(0)$,")
ex.step(cos(A) ** 2 + sin(A) ** 2, 1, tag="2.177", why="and its real part gives")
