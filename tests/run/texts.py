"""Small write-ups and scripts that the tests of a run share."""

CLAIM = "<!-- prml-sym: claim -->\n"
RIGHT = CLAIM + "$$(a+b)^2 = a^2 + 2ab + b^2$$"
WRONG = CLAIM + "$$(a+b)^2 = a^2 - 2ab + b^2$$"
ALSO_RIGHT = CLAIM + "$$(x-1)(x+1) = x^2 - 1$$"
ALSO_WRONG = CLAIM + "$$(x-1)(x+1) = x^2 + 1$$"
UNREADABLE = r"$$x = \frac{1}{ + ) \nosuchcommand$$"


def script(printed="x^2 + 2 x + 1", more=""):
    return f'''"""Expand a square."""
from prml_sym.script import Exercise

ex = Exercise("A square")
x = ex.scalars("x")
ex.step(x * (x + 1), "x^2 + x", tag="A")
ex.step((x + 1) ** 2, "{printed}", tag="B")
{more}'''
