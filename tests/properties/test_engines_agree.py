"""The two engines, and substitution, checked against each other on random terms."""

from random import Random

from hypothesis import given
from properties.strategies import CONTEXT, Grammar, built, equation, mutants, rewritings, seeded

from prml_sym import numeric, symbolic
from prml_sym.claims import Claim, Proof
from prml_sym.latex.printing import to_latex
from prml_sym.terms import nodes as t
from prml_sym.terms.shapes import misfits
from prml_sym.terms.substitution import expand, substitute


def evidence(left, right):
    return numeric.examine(equation(left, right), points=3, thorough=False)


def assert_same_value(left, right):
    found = evidence(left, right).counterexample
    assert found is None, f"{to_latex(left)} = {to_latex(right)} fails at {found}"


def is_proved(left, right):
    return isinstance(symbolic.prove(equation(left, right)), Proof)


def test_the_grammar_is_well_shaped_covers_every_node_and_has_values():
    grammar = Grammar(Random(0).choice)
    terms = [grammar.any_term() for _ in range(400)]
    assert not any(any(misfits(term)) for term in terms)
    kinds = {kind for kind in vars(t).values() if isinstance(kind, type) and issubclass(kind, t.Term)}
    kinds -= {t.Term, t.Average, t.Abbreviation}
    parts = [part for term in terms for part in term.walk() if isinstance(part, t.Term)]
    assert set(map(type, parts)) >= kinds
    for edit in (rewritings, mutants):
        assert {type(part) for part in parts if list(edit(part))} >= kinds, edit.__name__
    assert sum(evidence(term, term).samples > 0 for term in terms[:100]) >= 90


@seeded
@given(built(Grammar.any_term))
def test_the_normal_form_keeps_the_value(term):
    assert_same_value(term, symbolic.simplify(term, CONTEXT))


@seeded
@given(built(Grammar.derivative))
def test_the_two_differentiators_agree(derivative):
    assert_same_value(derivative, symbolic.simplify(derivative, CONTEXT))


@seeded
@given(built(lambda grammar: (grammar.any_term(), grammar.bindings()), defined=False))
def test_substitution_never_captures(case):
    term, bindings = case
    assert_same_value(t.At(term, bindings), substitute(term, bindings))


@seeded
@given(built(Grammar.any_term))
def test_expanding_definitions_never_captures(term):
    assert_same_value(term, expand(term, CONTEXT.definitions))


def rewritten_and_mutated(grammar):
    term = grammar.any_term()
    rewritten = grammar.changed(term, rewritings)
    return term, rewritten, grammar.changed(rewritten, mutants)


@seeded
@given(built(rewritten_and_mutated))
def test_a_rewritten_form_is_proved_equal(case):
    term, rewritten, _ = case
    assert_same_value(term, rewritten)
    attempt = symbolic.prove(equation(term, rewritten))
    declined = not isinstance(attempt, Proof) and attempt.reason in ("unsupported", "budget")
    assert isinstance(attempt, Proof) or declined or not evidence(term, rewritten).samples, to_latex(
        rewritten
    )


def test_the_prover_declines_few_rewritten_forms():
    grammar = Grammar(Random(1).choice)
    cases = [rewritten_and_mutated(grammar) for _ in range(80)]
    assert sum(is_proved(term, rewritten) for term, rewritten, _ in cases) >= 64


@seeded
@given(built(rewritten_and_mutated))
def test_a_mutant_is_never_proved_unless_it_is_equal(case):
    term, _, mutant = case
    if is_proved(term, mutant):
        assert_same_value(term, mutant)


def assumed_and_implied(grammar):
    left, right = grammar.term(t.SCALAR, 2), grammar.term(t.SCALAR, 1)
    sign = grammar.pick(["=", "=", "<", ">="])
    implied = t.Relation(sign, t.Call("exp", (left - right,)) * 2, t.as_term(2))
    return Claim(implied, CONTEXT.extended(t.Relation(sign, left, right)))


@seeded
@given(built(assumed_and_implied))
def test_what_an_assumption_implies_is_never_refuted(claim):
    assert numeric.examine(claim, points=2, thorough=False).counterexample is None
