"""Short ways to write terms and claims in tests."""

from fractions import Fraction

from prml_sym.claims import Claim, Context
from prml_sym.numeric import examine
from prml_sym.terms import nodes as t
from prml_sym.terms.conventions import conventions
from prml_sym.terms.nodes import INFINITY, ONE, ZERO, as_term
from prml_sym.terms.substitution import expand

HALF = Fraction(1, 2)
POSITIVE = t.Interval(ZERO, INFINITY)
N, M, D, K, n, m, i, j, k, x, y, z, a, b, c = map(t.Symbol, "NMDKnmijkxyzabc")


def vector(name, size=D):
    return t.Symbol(name, (as_term(size), ONE))


def matrix(name, rows=D, columns=D):
    return t.Symbol(name, (as_term(rows), as_term(columns)))


def family(name, shape=t.SCALAR):
    return lambda *indices: t.Symbol(name, shape, tuple(map(as_term, indices)))


def function(name, shape=t.SCALAR):
    return lambda *arguments: t.Symbol(name, shape, (), tuple(map(as_term, arguments)))


def call(name):
    return lambda *operands: t.Call(name, tuple(map(as_term, operands)))


exp, log, gamma = call("exp"), call("log"), call("gamma")


def eq(left, right):
    left = as_term(left)
    is_zero_matrix = isinstance(right, int) and right == 0 and not left.scalar
    return t.Relation("=", left, t.Zero(left.shape) if is_zero_matrix else as_term(right))


def ne(left, right):
    return t.Relation("!=", left, as_term(right))


def upto(last, first=1):
    return t.Range(as_term(first), as_term(last))


def total(body, index, last, first=1):
    return t.Sum(as_term(body), index, upto(last, first))


def every(fact, *indices, last=None):
    for index in indices:
        fact = t.ForAll(fact, index, t.INTEGERS if last is None else upto(last))
    return fact


def always(fact, *variables):
    for variable in variables:
        fact = t.ForAll(fact, variable, t.Space())
    return fact


def among(element, *values):
    return t.Member(element, t.Finite(tuple(map(as_term, values))))


def integral(body, variable, lower=None, upper=INFINITY):
    whole = t.REALS if variable.scalar else t.Space()
    return t.Integral(
        as_term(body), variable, whole if lower is None else t.Interval(as_term(lower), as_term(upper))
    )


def density(name):
    return lambda value, *parameters: t.Density(name, value, tuple(map(as_term, parameters)))


normal = density("Normal")


def claim(fact, *premises):
    context = Context().extended(*premises)
    stated = [expand(assumption, context.definitions) for assumption in context.assumptions]
    return Claim(fact, context.extended(*conventions(expand(fact, context.definitions), stated)))


def assert_holds(fact, *premises, thorough=False):
    evidence = examine(claim(fact, *premises), points=4, thorough=thorough)
    assert evidence.counterexample is None
    assert evidence.witnessed, evidence.detail
    assert evidence.samples > 0, evidence.detail


def refutation(fact, *premises, thorough=True):
    evidence = examine(claim(fact, *premises), thorough=thorough)
    assert evidence.counterexample is not None, evidence
    return evidence.counterexample


def assert_tells_apart(left, right, wrong, *premises):
    """`left` equals `right` and not `wrong`."""
    assert_holds(eq(left, right), *premises)
    refutation(eq(left, wrong), *premises, thorough=False)
