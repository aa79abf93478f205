"""Recurrences: their instances at the members that a goal has, and induction along them."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from prml_sym.symbolic.context.preparation import Origins
from prml_sym.symbolic.optimisation.task import Offer, Task, evaluated_parts
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.iterates import is_order, members, offset, recurring, shifted
from prml_sym.terms.node import Node
from prml_sym.terms.substitution import substitute

_MOST_REWRITES = 4


def _tidied(tree: Any) -> Any:
    """Each index as a letter and a number, so that equal members are written alike."""
    if isinstance(tree, t.Symbol) and tree.indices:
        tree = t.Symbol(tree.name, tree.sizes, tuple(shifted(i, 0) for i in tree.indices), tree.arguments)
    if isinstance(tree, t.Definition):
        return t.Definition(tree.head, _tidied(tree.body))
    return tree.map(_tidied) if any(key.indices for key in tree.free) else tree


def _covers(domain: t.Domain, index: t.Term, assumptions: Origins) -> list[t.Fact] | None:
    """The assumptions that put the index in an endless range; None if it is not seen to lie there."""
    if not isinstance(domain, t.Range) or domain.upper != t.INFINITY:
        return None
    letter, step = offset(index)
    least = domain.lower.value if isinstance(domain.lower, t.Number) else None
    if (least is None and domain != t.INTEGERS) or step.denominator != 1:
        return None
    if letter is None:
        return [] if least is None or step >= least else None
    for fact in assumptions:
        match fact:
            case t.Member(element, t.Range(lower)) if element == letter:
                if least is None or (isinstance(lower, t.Number) and lower.value + step >= least):
                    return [fact]
    return None


def _free_members(trees: list[Node]) -> list[t.Symbol]:
    found = (
        m for tree in trees for m in members(tree) if all(index.free <= tree.free for index in m.indices)
    )
    return [each for each in dict.fromkeys(found) if len(each.indices) == 1]


def _instances(fact: t.ForAll, wanted: list[t.Symbol], task: Task) -> Iterator[tuple[Any, list[t.Fact]]]:
    """At each index that makes one of its members one that is wanted."""
    places: dict[t.Term, None] = {}
    for pattern in (each for each in members(fact.body) if len(each.indices) == 1):
        letter, step = offset(pattern.indices[0])
        alike = (each for each in wanted if each.key == pattern.key and letter == fact.variable)
        places |= dict.fromkeys(shifted(each.indices[0], -step) for each in alike)
    for place in places:
        if (why := _covers(fact.domain, place, task.assumptions)) is not None:
            yield _tidied(substitute(fact.body, {fact.variable: place})), [fact, *why]


def offer_members(task: Task) -> None:
    """The stated inequalities, and those about every member at the members that the goal has."""
    task.rewrite(_tidied)
    wanted = _free_members([task.goal, *(offer.fact for offer in task.offers)])
    for fact in list(task.assumptions):
        if (
            isinstance(fact, t.Relation)
            and is_order(fact)
            and any(k.indices or k.arguments for k in fact.free)
        ):
            task.offers.append(Offer(_tidied(fact), (fact,)))
        for instance, why in (
            _instances(fact, wanted, task) if isinstance(fact, t.ForAll) and is_order(fact) else ()
        ):
            if isinstance(instance, t.Relation):
                task.offers += [Offer(each, tuple(why)) for each in _with_square(instance)]
            else:  # It is about all points too.
                task.assumptions.setdefault(instance, task.assumptions[fact])
                task.used += why[1:]


def _with_square(bound: t.Relation) -> list[t.Relation]:
    is_length = isinstance(bound.left, t.Norm) and "<" in bound.sign
    return [bound, bound.left**2 <= bound.right**2] if is_length else [bound]


def _swapped(tree: Any, old: t.Symbol, new: t.Term) -> Any:
    """Not where a variable of either is bound or varied."""
    if tree == old:
        return new
    keys = old.free | new.free
    match tree:
        case t.At(body, bindings):
            is_clear = all(binding.head.key not in old.free for binding in bindings)
            return (
                t.At(body, tuple(t.Definition(b.head, _swapped(b.body, old, new)) for b in bindings))
                if is_clear
                else tree
            )
        case t.Binder() if tree.variable.key in keys:
            return tree
        case t.Derivative() | t.Average() | t.Integral():
            return tree
    return tree.map(lambda child: _swapped(child, old, new)) if old.key in tree.free else tree


def follow_updates(task: Task) -> None:
    """Puts its update for a member, where the goal or an offer has the member before it too."""
    rules = [f for f in task.assumptions if isinstance(f, t.ForAll) and q.is_equation(f) and recurring(f)]
    for _ in range(_MOST_REWRITES):
        present = _free_members([task.goal, *(offer.fact for offer in task.offers)])
        latest = sorted(_free_members([task.goal]), key=lambda each: -offset(each.indices[0])[1])
        steps = (
            (instance, why)
            for member in latest
            for rule in rules
            for instance, why in _instances(rule, [member], task)
            if isinstance(instance, t.Relation) and instance.left == member
            if any(each.key == member.key and each in present for each in _free_members([instance.right]))
        )
        if (found := next(steps, None)) is None:
            return
        rule, why = found
        task.used += why
        task.rewrite(lambda fact, rule=rule: _swapped(fact, rule.left, rule.right))  # type: ignore[misc]


def inductions(task: Task) -> Iterator[tuple[Task, Task]]:
    """The start and the step, for a letter that ends a sum or picks a later member of a sequence."""
    goal = task.goal
    counted = {key for member in members(goal) for index in member.indices for key in index.free}
    counted |= {key for part in evaluated_parts(goal) if isinstance(part, t.Sum) for key in part.domain.free}
    is_far = q.contains(goal, t.Sum) or any(not index.free for m in members(goal) for index in m.indices)
    for letter in (each for key, each in q.symbols_in(goal).items() if key in counted and is_far):
        ranges = (f for f in task.assumptions if isinstance(f, t.Member) and f.element == letter)
        starts = {
            f.domain.lower.value: f
            for f in ranges
            if isinstance(f.domain, t.Range) and isinstance(f.domain.lower, t.Number)
        }
        is_size = any(letter.key in size.free for s in q.symbols_in(goal).values() for size in s.shape)
        if starts and not is_size:
            yield _induction(task, letter, max(starts), starts[max(starts)])


def _induction(task: Task, letter: t.Symbol, first: Fraction, why: t.Fact) -> tuple[Task, Task]:
    """On a new letter, since the assumptions may speak of the old one."""
    count, start = task.fresh(), t.Number(first)
    earlier, later, opening = (substitute(task.goal, {letter: n}) for n in (count, count + 1, start))
    assumptions = task.assumptions | {t.Member(count, t.Range(start, t.INFINITY)): None}
    signs: list[t.Comparison] = ["<=", ">="] if earlier.sign == "=" else [earlier.sign]
    supposed = [Offer(t.Relation(sign, earlier.left, earlier.right)) for sign in signs]
    given = t.Relation("=", t.ZERO, t.ZERO) if q.contains(task.goal, t.Derivative) else task.goal
    return (
        Task(_peeled(opening, first), dict(task.assumptions), [], [why], given),
        Task(_peeled(later, first), assumptions, supposed, [why], given),
    )


def _peeled(tree: Any, first: Fraction) -> Any:
    """With the last term taken out of each sum, unless the sum may be empty."""
    if (
        isinstance(tree, t.Sum)
        and isinstance(span := tree.domain, t.Range)
        and isinstance(span.lower, t.Number)
    ):
        letter, step = offset(span.upper)
        is_counted = letter is None or (isinstance(letter, t.Symbol) and letter.name[0] == "%")
        if is_counted and step + (0 if letter is None else first) >= span.lower.value:
            last = substitute(tree.body, {tree.variable: shifted(span.upper, 0)})
            return t.Sum(tree.body, tree.variable, t.Range(span.lower, shifted(span.upper, -1))) + last
    is_plain = isinstance(tree, t.Relation | t.Add | t.Neg | t.Mul | t.Div)
    return tree.map(lambda child: _peeled(child, first)) if is_plain else tree
