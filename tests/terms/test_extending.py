"""Every record and every kind of node is complete, and an abbreviation needs nothing of the engines."""

import mpmath
import pytest
from latex.showing import surveyed

from prml_sym.claims import Claim, Context
from prml_sym.kernel.judge import judge
from prml_sym.latex.printing import to_latex
from prml_sym.latex.syntax.vocabulary import DENSITY_WORDS
from prml_sym.named_functions import FUNCTIONS
from prml_sym.numeric.evaluate.evaluator import _RULES
from prml_sym.symbolic.atoms import special
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr
from prml_sym.terms.abbreviations import FAMILIES
from prml_sym.terms.node import node
from prml_sym.terms.optimisation import Extremum
from prml_sym.terms.shapes import misfits

x, y = t.Symbol("x"), t.Symbol("y")
ORACLES = {
    "logit": lambda p: mpmath.log(p / (1 - p)),
    "logsigmoid": lambda u: mpmath.log(mpmath.sigmoid(u)),
    "relu": lambda u: max(u, 0),
    "softplus": lambda u: mpmath.log1p(mpmath.exp(u)),
    "softsign": lambda u: u / (1 + abs(u)),
    "silu": lambda u: u * mpmath.sigmoid(u),
    "gelu": lambda u: u * mpmath.ncdf(u),
    "mish": lambda u: u * mpmath.tanh(mpmath.log1p(mpmath.exp(u))),
    "norminv": lambda p: mpmath.findroot(lambda u: mpmath.ncdf(u) - p, 0.5),
    "abs": abs,
    "max": max,
    "min": min,
    "arctan": mpmath.atan,
    "normcdf": mpmath.ncdf,
}
"""Where mpmath has no function of the record's name."""


def outcome(fact, effort="audit"):
    return judge(Claim(fact, Context()), effort).outcome


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize("order", [0, 1])
def test_value_and_derivative_match_mpmath(name, order):
    rest = (2,) * (FUNCTIONS[name].arity - 1)
    oracle = ORACLES.get(name) or getattr(mpmath, name)
    expected = float(mpmath.diff(lambda u: oracle(u, *rest), 0.75, order))
    term = t.call(name, x, *rest)
    found = t.At(t.Derivative(term, x) if order else term, (t.Definition(x, t.as_term(0.75)),))
    assert outcome(abs(found - expected) < 1e-9, "probe") == "tested"
    assert outcome(abs(found - expected) > 1e-9, "full") == "refuted"


def read(latex):
    notation, links = surveyed(f"0 < {latex}", profile="general")
    return notation.best_reading(links[0]).statement.right


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_is_printed_and_read_back(name):
    record = FUNCTIONS[name]
    operands = (x, y)[: record.arity]
    term = t.call(name, *operands)
    assert to_latex(read(to_latex(term))) == to_latex(term)
    for word in record.spellings.split():
        assert read(rf"\operatorname{{{word}}}({', '.join(map(to_latex, operands))})") == term


def test_the_prover_has_a_rule_for_each_primitive_function():
    assert set(special.FUNCTIONS) == set(t.FUNCTIONS)


def test_each_density_has_a_spelling():
    assert set(DENSITY_WORDS.values()) == set(FAMILIES)


def kinds(base):
    return {kind for child in base.__subclasses__() for kind in (child, *kinds(child))}


def test_each_term_has_a_numeric_rule_or_an_unfolding():
    concrete = {kind for kind in kinds(t.Term) if kind.field_names and not issubclass(kind, t.Symbol)}
    left = {kind for kind in concrete - set(_RULES) if not issubclass(kind, t.Abbreviation)}
    # The terms of one joint distribution get their values from tables, and Extremum is only a base.
    assert left == {Extremum, pr.Variable, pr.Run, pr.Prob, pr.Mean, pr.Cdf, pr.OverStates}


@node
class Inner(t.Abbreviation):
    left: t.Term
    right: t.Term

    def shape_demands(self):
        return [(self.left.shape, self.right.shape)]

    def unfold(self):
        return t.Trace(self.left.T * self.right)

    def to_latex(self, show):
        return rf"\langle {show(self.left)}, {show(self.right)} \rangle"


def test_an_abbreviation_from_another_file_is_judged_and_printed():
    a, b = (t.Symbol(name, (t.Symbol("N"), t.Symbol("M"))) for name in "AB")
    assert outcome(t.Relation("=", Inner(a, b), Inner(b, a))) == "proved"
    assert outcome(t.Relation("=", Inner(a, b), Inner(a, a))) == "refuted"
    assert misfits(Inner(a, b.T))
    assert to_latex(Inner(a, b)) == r"\langle A, B \rangle"
