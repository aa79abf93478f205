from random import Random

import pytest
from symbolic.random_terms import CONTEXT, Terms
from symbolic.shorthand import claim_of

from prml_sym.claims import Claim, Proof
from prml_sym.numeric import examine
from prml_sym.symbolic import prove, simplify
from prml_sym.terms import nodes as t


@pytest.mark.parametrize(
    "line",
    [
        r"|- (x + y)^2 - x^2 - y^2 = 2 x y",
        r"A: D,D; B: D,D |- A^{-1} (A B) = B",
        r"A: D,D; x: D |- \nabla_x (x^T x / 2) + A^T x - x = A^T x",
        r"A: D,D |- \sum_{i=1}^D A_{ii} = \operatorname{Tr}(A)",
        r"|- \sum_{n=1}^N (x_n + c) - N c = \sum_{n=1}^N x_n",
    ],
)
def test_simplified_form(line):
    claim = claim_of(line)
    assert simplify(claim.fact.left, claim.context) == claim.fact.right


def counterexample(left, right):
    return examine(Claim(t.Relation("=", left, right), CONTEXT), seed=0, points=4).counterexample


@pytest.mark.parametrize("seed", range(60))
def test_normal_form_keeps_the_value(seed):
    term = Terms(Random(seed)).any(depth=3)
    assert counterexample(term, simplify(term, CONTEXT)) is None


def changed(term, random):
    """With one sum's sign or one number changed."""
    places = [node for node in term.walk() if isinstance(node, t.Add | t.Number) and node != t.ONE]
    if not places:
        return term + term
    old = random.choice(places)
    new = old + 1 if isinstance(old, t.Number) else t.Add((-old.terms[0], *old.terms[1:]))

    def visit(node):
        return new if node is old else node.map(visit)

    return visit(term)


@pytest.mark.parametrize("seed", range(100, 140))
def test_changed_term_is_proved_equal_only_if_it_is(seed):
    random = Random(seed)
    term = Terms(random).scalar(depth=2)
    other = changed(term, random)
    is_proved = isinstance(prove(Claim(t.Relation("=", simplify(term, CONTEXT), other), CONTEXT)), Proof)
    assert not (is_proved and counterexample(term, other))
