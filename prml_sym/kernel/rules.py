"""From a fact as written to the claim that the engines see. Nothing else edits a claim.

Each rule gives a claim that, with the hypotheses that the rule consumes, implies the fact:

    substitution    an equation's right side stands in for its left
    transitivity    A ~ B, so A ~ C follows from B ~ C; and A = C, so B = C follows from A = B
    normalisation   densities that are proportional are equal
    rounding        a decimal stands for any number that rounds to it

The one exception is `choice`, which shows that a value meets an equation, and so is asked for by name.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeVar, cast

from prml_sym.claims import Claim, Context, Lemma, Premise
from prml_sym.kernel.hypotheses import Hypothesis
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node
from prml_sym.terms.substitution import definitions_used

NodeT = TypeVar("NodeT", bound=Node)


@dataclass(frozen=True)
class Choice:
    """The fact offers `value`, as one that makes `equation` hold. With no `value`, it is assumed."""

    equation: Hypothesis
    value: t.Definition | None = None


@dataclass(frozen=True)
class Goal:
    fact: t.Fact
    """As written."""
    hypotheses: tuple[Hypothesis, ...] = ()
    """Of two definitions of one symbol, the later holds."""
    equations: tuple[Hypothesis, ...] = ()
    """Each is substituted if it can be, which leaves nothing for the engines to solve, or else assumed."""
    start: Hypothesis | None = None
    """An earlier result with the same left side, or an equation with the same right side."""
    is_density: bool = False
    """The left side is a density that is known only up to a factor."""
    choice: Choice | None = None
    rounding: tuple[tuple[t.Number, Fraction], ...] = ()
    """Decimals, each with how far it may be from the number that is meant."""
    lemmas: tuple[Lemma, ...] = ()


@dataclass(frozen=True)
class Posed:
    claim: Claim
    consumed: tuple[Hypothesis, ...]
    """What the rules used, and what stands for a way of reading: the claim does not show these."""
    sources: dict[Premise, Hypothesis] = field(hash=False)


def pose(goal: Goal) -> Posed | None:
    """None if a rule that the goal asks for does not apply."""
    sources = {h.fact: h for h in goal.hypotheses if h.fact is not None}
    consumed = [h for h in goal.hypotheses if h.fact is None]
    context = Context().extended(*sources)
    fact: t.Fact | None = goal.fact
    if goal.is_density:
        fact = _normalisation(goal.fact)
    if fact is not None and goal.start:
        fact = _transitivity(goal.start, fact)
        consumed.append(goal.start)
    if fact is not None and goal.choice:
        context = context if goal.choice.value else context.extended(fact)
        fact = _choice(goal.choice, context)
        consumed.append(goal.choice.equation)
    if fact is None:
        return None
    claim = Claim(fact, context)
    for equation in goal.equations:
        assert equation.fact is not None
        if (changed := _substitution(equation, claim)) != claim:
            pairs = zip(claim.context.definitions, changed.context.definitions, strict=True)
            sources |= {new: sources[old] for old, new in pairs}
            claim = changed
            consumed.append(equation)
        elif (premise := _as_premise(equation, claim)) is not None:
            sources[premise] = equation
            claim = Claim(claim.fact, claim.context.extended(premise))
    if (fact := _rounding(claim.fact, goal.rounding) if goal.rounding else claim.fact) is None:
        return None
    definitions, assumptions = claim.context.definitions, claim.context.assumptions
    needed = definitions_used((fact, *assumptions, *(lemma.fact for lemma in goal.lemmas)), definitions)
    return Posed(Claim(fact, Context(needed, assumptions, goal.lemmas)), tuple(consumed), sources)


def _normalisation(fact: t.Fact) -> t.Fact | None:
    match fact:
        case t.Relation("=", left, t.Density(_, t.Symbol() as variable) as density):
            return t.UpTo("factor", left, density, (variable,))
    return None


def _transitivity(start: Hypothesis, fact: t.Fact) -> t.Fact | None:
    earlier = start.fact
    if not isinstance(earlier, t.Relation | t.UpTo) or not isinstance(fact, t.Relation | t.UpTo):
        return None
    if earlier.left != fact.left and earlier.right == fact.right:
        is_exact = q.is_equation(earlier) and q.is_equation(fact) and earlier.left.shape == fact.left.shape
        return t.Relation("=", earlier.left, fact.left) if is_exact else None
    if earlier.left != fact.left or earlier.right.shape != fact.left.shape:
        return None
    if isinstance(fact, t.Relation):
        return t.Relation(fact.sign, earlier.right, fact.right) if q.is_equation(earlier) else None
    if isinstance(earlier, t.UpTo):
        fits = earlier.freedom == fact.freedom and _keys(fact.variables) <= _keys(earlier.variables)
    else:
        fits = q.is_equation(earlier) and start.identity
    return t.UpTo(fact.freedom, earlier.right, fact.right, fact.variables) if fits else None


def _keys(symbols: tuple[t.Symbol, ...]) -> set[Key]:
    return {symbol.key for symbol in symbols}


def _choice(choice: Choice, context: Context) -> t.Fact | None:
    equation, value = choice.equation.fact, choice.value
    assert isinstance(equation, t.Fact)
    if value is None:
        return equation
    ends = q.sides(equation)
    if ends is None or value.head.key in q.reached([value.body], context.definitions):
        return None
    return t.Relation("=", t.At(ends[0], (value,)), t.At(ends[1], (value,)))


def names_its_left(fact: Node) -> bool:
    """The equation says what a derivative, a moment, an integral or a function's value is."""
    ends = q.sides(fact)
    if ends is None or not q.is_equation(fact) or q.solved_for(q.unquantified(fact)):
        return False
    subject = q.core(ends[0])
    if isinstance(subject, t.Derivative):
        return not q.is_zero(ends[1])
    is_value = isinstance(subject, t.Symbol) and bool(subject.arguments)
    return is_value or isinstance(subject, t.Expectation | t.Covariance | t.Integral)


def _substitution(equation: Hypothesis, claim: Claim) -> Claim:
    assert equation.fact is not None
    ends = q.sides(equation.fact)
    if ends is None or ends[0].shape != ends[1].shape:
        return claim
    if not (names_its_left(equation.fact) or _gives_a_function(equation, claim)):
        return claim
    if not all(_is_whole(quantifier.domain) for quantifier in q.quantifiers(equation.fact)):
        return claim
    held = frozenset[Key]() if equation.identity else q.reached([equation.fact], claim.context.definitions)
    definitions = claim.context.definitions
    if equation.identity:
        definitions = tuple(t.Definition(d.head, _rewritten(d.body, *ends, held)) for d in definitions)
    context = Context(definitions, claim.context.assumptions)
    return Claim(_rewritten(claim.fact, *ends, held), context)


def _gives_a_function(equation: Hypothesis, claim: Claim) -> bool:
    """An identity for f(x) serves where x is varied, which it could not as an assumption."""
    assert equation.fact is not None
    value = q.solved_for(q.unquantified(equation.fact))
    is_function = value is not None and bool(value.head.arguments) and equation.identity
    return is_function and q.contains(claim.fact, t.UpTo)


def _is_whole(domain: t.Domain) -> bool:
    """It leaves out no index at which the left side may stand."""
    starts = (t.ZERO, t.ONE, t.INTEGERS.lower)
    return isinstance(domain, t.Space) or (isinstance(domain, t.Range) and domain.lower in starts)


def _rewritten(tree: NodeT, old: t.Term, new: t.Term, held: frozenset[Key]) -> NodeT:
    """`tree` with `new` for `old`, except where one of the `held` symbols is varied."""

    def visit(node: Any) -> Any:
        if node == old:
            return new
        if type(old) not in q.kinds(node) or not held.isdisjoint(_varied(node, held)):
            return node
        return (
            t.Definition(node.head, visit(node.body)) if isinstance(node, t.Definition) else node.map(visit)
        )

    return cast(NodeT, visit(tree))


def _varied(node: Node, symbols: frozenset[Key]) -> frozenset[Key]:
    match node:
        case t.Binder():
            return frozenset([node.variable.key])
        case t.Derivative() | t.At() | t.UpTo() | t.Expectation() | t.Covariance():
            return symbols  # What these vary may be hidden in any symbol.
    return frozenset()


def _as_premise(equation: Hypothesis, claim: Claim) -> Premise | None:
    """A value is given as a definition, unless something would then see through it that should not."""
    assert equation.fact is not None
    if isinstance(equation.fact, t.UpTo):
        return None
    value = q.solved_for(q.unquantified(equation.fact))
    definitions = claim.context.definitions
    if value is None or not all(_is_whole(each.domain) for each in q.quantifiers(equation.fact)):
        return equation.fact
    parts = (claim.fact, *definitions_used([claim.fact], definitions), *claim.context.assumptions)
    bound = {each.variable for each in q.quantifiers(equation.fact)}
    unsafe = (
        not set(value.parameters) <= bound
        or any(value.head.key == definition.head.key for definition in definitions)
        or value.head.key in q.reached([value], definitions) | q.counters(claim.fact)
        or any(q.contains(part, t.Derivative, t.UpTo) for part in parts)
    )
    return equation.fact if unsafe else value


def _rounding(fact: t.Fact, decimals: tuple[tuple[t.Number, Fraction], ...]) -> t.Fact | None:
    """The sides are no further apart than the rounding of the decimals can move them."""
    if not isinstance(fact, t.Relation) or fact.sign != "=" or not fact.left.scalar or not fact.right.scalar:
        return None
    gap = t.Add((fact.left, t.Neg(fact.right)))
    slack = []
    for number, error in decimals:
        moved = (
            _rewritten(gap, number, t.Number(number.value + step), frozenset()) for step in (error, -error)
        )
        slack.append(t.Add(tuple(abs(other - gap) for other in moved)) / 2)
    return t.Relation("<=", abs(gap), t.Add(tuple(slack)) if len(slack) > 1 else slack[0])
