"""The definitions of the book that a solution may cite without writing them out."""

from check.marked import checked

from prml_sym import profiles
from prml_sym.check.resolve.readings import Readings
from prml_sym.latex.reader import Notation
from prml_sym.latex.syntax.layout import lay_out
from prml_sym.latex.tex.tokens import tokenize
from prml_sym.terms import nodes as t

BOOK = profiles.load("prml")
SLOPE = r"$$\nabla_{\mathbf{w}} E_W(\mathbf{w}) = \mathbf{w}$$"


def test_each_is_read_as_a_definition():
    assert BOOK.equations.keys() >= BOOK.throughout
    unread = []
    for number, source in BOOK.equations.items():
        tokens, notation = tuple(tokenize(source)), Notation(customs=BOOK.customs)
        notation.survey(link for chain in lay_out(tokens) for link in chain.links)
        reading = Readings(notation).typed(source, tokens)
        unread += [number] * (reading is None or not isinstance(reading.statement, t.Definition))
    assert unread == []


def test_one_is_assumed_from_the_profile():
    (step,) = checked(f"# Notes on PRML\nBy (3.25),\n{SLOPE}")
    assert step.verdict == "proved"
    assert [origin for _, origin in step.assumes] == ["profile"]


def test_a_number_means_nothing_in_another_book():
    (step,) = checked(f"# Notes\nBy (3.25),\n{SLOPE}")
    assert step.verdict not in ("proved", "tested")
