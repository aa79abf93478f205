"""Extreme values of random terms: binding, and the prover against the numeric back end."""

from hypothesis import given, settings
from properties.strategies import COLUMN, CONTEXT, N, a, built, n, seeded, u

from prml_sym import numeric, symbolic
from prml_sym.claims import Claim, Proof
from prml_sym.terms import nodes as t
from prml_sym.terms.optimisation import ArgMin, Maximum, Minimum, PNorm, spectral_norm
from prml_sym.terms.substitution import expand, substitute

fewer = settings(seeded, max_examples=max(seeded.max_examples // 2, 1))


def extreme(grammar):
    body, column = grammar.term(t.SCALAR, 1), grammar.term(COLUMN, 1)
    return grammar.pick(
        [
            Maximum(body, n, t.Range(t.ONE, N)),
            Minimum(body, n, t.Range(t.ONE, N)),
            Minimum((a - grammar.leaf(t.SCALAR)) ** 2 + a**2, a, t.REALS),
            u.T * ArgMin(t.Norm(u - grammar.leaf(COLUMN)) ** 2 + u.T * u, u, t.Space()),
            PNorm(column, grammar.pick([t.ONE, t.INFINITY])),
            spectral_norm(column * u.T),
        ]
    )


def fails(fact):
    return numeric.examine(Claim(fact, CONTEXT), points=3, thorough=False).counterexample is not None


@fewer
@given(built(lambda grammar: (extreme(grammar), grammar.bindings()), defined=False))
def test_substitution_never_captures(case):
    term, bindings = case
    assert not fails(t.Relation("=", t.At(term, bindings), substitute(term, bindings)))


@fewer
@given(built(extreme))
def test_expanding_definitions_never_captures(term):
    assert not fails(t.Relation("=", term, expand(term, CONTEXT.definitions)))


@fewer
@given(built(lambda grammar: extreme(grammar) >= grammar.pick([t.ZERO, extreme(grammar)])))
def test_no_proof_has_a_counterexample(fact):
    assert not (fails(fact) and isinstance(symbolic.prove(Claim(fact, CONTEXT), "short"), Proof))
