"""The printer and the reader, checked against each other on random terms."""

from hypothesis import given
from properties.strategies import ASSUMPTIONS, SYMBOLS, Grammar, built, equation, seeded

from prml_sym import numeric
from prml_sym.latex.printing import to_latex
from prml_sym.latex.reader import Notation

DECLARED = Notation(SYMBOLS)
DECLARED.assume(r"\mathcal{M} \subseteq \{1, \dots, N\}")
DECLARED.assume(to_latex(ASSUMPTIONS[-1]))


def read_back(term):
    return DECLARED.copy().term(to_latex(term), like=term.shape)


@seeded
@given(built(Grammar.any_term))
def test_printing_then_reading_gives_the_same_term(term):
    """Printing drops brackets that do not matter, so the trees agree exactly from the second reading on."""
    again = read_back(term)
    assert again.shape == term.shape
    assert numeric.examine(equation(term, again), points=3, thorough=False).counterexample is None
    assert read_back(again) == again
