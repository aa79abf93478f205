"""The lines that a solution manual shows between a move and its result.

Each is proposed from the form of a line, and is shown only if the judge proves it where the line stands.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from prml_sym.claims import Claim, Context, Judge
from prml_sym.script.algebra import length, replaced, with_distinct_indices
from prml_sym.script.computing import MOVES, best_of, by_hand, moves_in, normal_form
from prml_sym.script.export.tidying import tidied
from prml_sym.script.lines import Line
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.nodes import Term
from prml_sym.terms.queries import contains, counters, is_zero, quantifiers, reached, unquantified
from prml_sym.terms.substitution import instantiate

_LONGEST = 60
"""In letters and signs: about two rows. More would hide the step, not show it."""
_CLUMSY = (t.At, t.Stack, t.Cases, t.Block)


class Working(NamedTuple):
    between: tuple[Term, ...] = ()
    """Each equals the left side."""
    right: Term | None = None
    """A simpler form of the right side."""


def working(line: Line, previous: Line | None, judge: Judge) -> Working:
    fact = unquantified(line.statement)
    if not isinstance(fact, t.Relation) or line.role not in ("derived", "assumption"):
        return Working()
    ranges = (t.Member(each.variable, each.domain) for each in quantifiers(line.statement))
    context = line.context.extended(*ranges)
    before = unquantified(previous.statement) if previous else None
    sides = [tidied(side, context.definitions) for side in (fact.left, fact.right)]

    def worth_showing(term: Term, proposals: Iterable[Term]) -> Iterator[Term]:
        for value in (
            tidied(with_distinct_indices(each, fact.free), context.definitions) for each in proposals
        ):
            is_new = _ingredients(value) not in map(_ingredients, sides)
            if is_new and _is_readable(value, sides):
                verdict = judge(Claim(t.Relation("=", term, value), context), "trial")
                yield from [value] if verdict.outcome == "proved" else []

    if fact.sign == "=" and line.role == "derived":
        return Working(tuple(worth_showing(fact.left, _towards_the_result(fact, before, context))))
    between = tuple(worth_showing(fact.left, _derivative_compared(fact, before, context)))
    bounds = [normal_form(fact.right, context)] if isinstance(fact.right, t.At) and fact.sign != "=" else []
    simpler = (bound for bound in bounds if length(bound) < length(sides[1]))
    return Working(between, next(worth_showing(fact.right, simpler), None))


def _is_readable(value: Term, sides: list[Term]) -> bool:
    """It is short, and needs no clumsy notation that the line itself does without."""
    clumsy = [kind for kind in _CLUMSY if not any(contains(side, kind) for side in sides)]
    return length(value) <= _LONGEST and not contains(value, *clumsy) and _storeys(value) <= 2


def _storeys(tree: Node) -> int:
    """How deep fractions and inverses are nested."""
    is_inverse = isinstance(tree, t.Power) and tree.exponent == t.as_term(-1) and not tree.scalar
    return (isinstance(tree, t.Div) or is_inverse) + max(map(_storeys, tree.children), default=0)


def _ingredients(term: Term) -> Counter[object]:
    """Two forms with the same ingredients differ only in order or grouping, which is worth no line."""
    inside: Iterable[Node] = term.children
    own: list[object] = []
    match term:
        case t.Symbol():
            own, inside = [term.key], term.arguments
        case t.Number(value):
            own = [part for part in (abs(value.numerator), value.denominator) if part != 1]
        case t.Power(base, exponent) if exponent == t.as_term(2):
            inside = (base, base)
        case t.Call(function):
            own = [function]
        case t.Identity() | t.Zero():
            inside = ()
        case t.Entry() | t.Sum() | t.Product():
            inside = term.children[:1]
    own += [type(term)] if isinstance(term, MOVES) else []
    return sum((_ingredients(part) for part in inside if isinstance(part, Term)), Counter(own))


def _equations(facts: list[t.Fact]) -> dict[Term, Term]:
    """The latest for each left side."""
    bare = (unquantified(fact) for fact in facts)
    return {each.left: each.right for each in bare if isinstance(each, t.Relation) and each.sign == "="}


def _results(context: Context) -> dict[Term, Term]:
    return _equations([lemma.fact for lemma in context.lemmas])


def _derivative_compared(fact: t.Relation, before: object, context: Context) -> Iterator[Term]:
    """The value of a derivative that is set to 0 or said to have a sign, unless it has just been given."""
    was_just_shown = isinstance(before, t.Relation) and before.left == fact.left
    if is_zero(fact.right) and contains(fact.left, t.Derivative) and not was_just_shown:
        results = _results(context)
        value = by_hand(fact.left, context, results)
        value = value if fact.left in results else best_of((value, normal_form(fact.left, context)))
        if not contains(value, t.Derivative) and not is_zero(value):
            yield value


def _towards_the_result(fact: t.Relation, before: object, context: Context) -> Iterator[Term]:
    """The moves made one by one; or else the names written out and the earlier results put in.

    A line leads towards the result only if it brings in no letter that the result does without.
    """
    left, right = tidied(fact.left, context.definitions), fact.right
    results = _results(context)
    within_reach = reached([right], context.definitions)
    move = left.operand if isinstance(left, t.Neg) else left
    is_one_move = isinstance(move, MOVES) and not isinstance(move, t.Derivative)
    if left in results and contains(left, t.Derivative):
        return
    if moves_in(left) > moves_in(right) and not is_one_move:
        value = by_hand(left, context, results)
        if isinstance(left, t.Derivative) and left.scalar and value == normal_form(left, context):
            return  # No rule applied, and the normal form is no step on anyone's way.
        room = length(right) + 12 if contains(left, t.Derivative) else 4
        is_short = length(value) <= length(right) + room
        if is_short and moves_in(value) == moves_in(right) and _letters(value) <= within_reach | left.free:
            yield value
    elif not contains(left, t.Derivative):
        equations = _equations(list(context.assumptions)) | results
        start = equations.get(left, left) if left.free else left
        opened = start if start != left else replaced(left, _meanings(left, right, context))
        used_up = {
            old: new
            for old, new in equations.items()
            if old != left and _letters(old) - right.free and _letters(new) <= within_reach
            if not old.free <= counters(opened) and old not in distinct_parts(new)
        }
        filled = replaced(opened, used_up)
        is_restated = isinstance(before, t.Definition) and before.head.key in left.free
        if filled != opened or (start == left and not is_restated and length(opened) <= _LONGEST // 2):
            yield filled


def _letters(term: Term) -> frozenset[Key]:
    return term.free - counters(term)


def _meanings(left: Term, right: Term, context: Context) -> dict[Term, Term]:
    """The names that the step writes out, each with what it stands for."""
    definitions = {each.head.key: each for each in context.definitions if each.head.key not in right.free}
    names = (part for part in distinct_parts(left) if isinstance(part, t.Symbol) and part.key in definitions)
    meanings: dict[Term, Term] = {name: instantiate(definitions[name.key], name) for name in names}
    return {name: body for name, body in meanings.items() if _letters(body) <= right.free | name.free}
