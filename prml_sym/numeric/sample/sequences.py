"""Ways to draw a sequence that satisfies a recurrence, with nothing left to solve."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from prml_sym.numeric.evaluate.vocabulary import Quantifiers, Vocabulary, quantified
from prml_sym.terms import nodes as t
from prml_sym.terms.iterates import is_order, members, offset, recurring, shifted
from prml_sym.terms.node import Key, Node
from prml_sym.terms.optimisation import PNorm
from prml_sym.terms.queries import vanishing
from prml_sym.terms.substitution import expand, substitute

_RATES = t.Finite(tuple(map(t.as_term, (0, 0, 0.5, 0.75))))
_SLACKS = t.Finite(tuple(map(t.as_term, (0, 0, 0, 0, 0, 0.125, 2))))
_STRICT_SLACKS = t.Finite(tuple(map(t.as_term, (0.001, 0.001, 0.125))))


class Way(NamedTuple):
    """The fields of a hint."""

    kind: Literal["step", "rule", "choices", "least at"]
    target: t.Term
    quantifiers: Quantifiers
    term: t.Term = t.ZERO
    comparison: t.Comparison = "="
    domain: t.Domain = t.Space()


def steps(vocabulary: Vocabulary, quantifiers: Quantifiers, body: t.Fact) -> Iterator[Way]:
    """Each member from those before it. An inequality is mostly tight, since rates are decided there."""
    match quantifiers, body:
        case (
            ((index, t.Range(t.Number() as first, t.INFINITY)),),
            t.Relation(sign, t.Symbol() as new, rule),
        ):
            rule = expand(rule, vocabulary.definitions.values())
            letter, step = offset(new.indices[0]) if len(new.indices) == 1 else (None, 0)
            is_free = not new.arguments and new.key not in vocabulary.definitions
            if letter != index or not is_free or new.key not in rule.free or sign == "!=":
                return
            later = ((index, t.Range(shifted(first, step), t.INFINITY)),)
            rule = substitute(rule, {index: shifted(index, -step)})
            if sign != "=":
                slack = t.Symbol(rf"\mathrm{{slack}}({new.name})", t.SCALAR, (index,))
                yield Way("choices", slack, later, domain=_SLACKS if "=" in sign else _STRICT_SLACKS)
                rule = rule - slack if "<" in sign else rule + slack
            yield Way("step", replace(new, indices=(index,)), later, rule)


def only_earlier(rule: t.Term, index: t.Symbol) -> set[Key]:
    """The sequences of which a step reads only members before the one that it computes."""
    earlier, others = set[Key](), set[Key]()
    for member in members(rule):
        letter, shift = offset(member.indices[0])
        (earlier if len(member.indices) == 1 and letter == index and shift < 0 else others).add(member.key)
    return earlier - others


def descents(
    vocabulary: Vocabulary,
    quantifiers: Quantifiers,
    body: t.Fact,
    taken: Collection[Key],
    minimisers: Mapping[Key, t.Term],
) -> Iterator[Way]:
    """Iterates of which only a value or a distance is said to fall go straight towards their limit."""
    if not is_order(body) or not quantifiers:
        return
    body = expand(body, vocabulary.definitions.values())
    moving = set(recurring(quantified(quantifiers, body))).difference(taken)
    for part in body.walk() if moving else ():
        member, limit = _approach(part, minimisers)
        if not isinstance(member, t.Symbol) or member.key not in moving or member.key != Key(member.name, 1):
            continue
        moving.remove(member.key)
        start, step = t.Symbol(rf"\mathrm{{start}}({member.name})", member.shape), t.Symbol("t")
        if limit is None:
            assert isinstance(part, t.Symbol)
            limit = t.Symbol(rf"\mathrm{{limit}}({member.name})", member.shape)
            yield Way("least at", replace(part, arguments=(start,)), ((start, t.Space()),), limit)
        ratio = t.Symbol(rf"\mathrm{{rate}}({member.name})")
        yield Way("choices", ratio, (), domain=_RATES)
        path = limit + ratio**step * (start - limit)
        yield Way("rule", replace(member, indices=(step,)), ((step, t.Range(t.ZERO, t.INFINITY)),), path)


def _approach(part: Node, minimisers: Mapping[Key, t.Term]) -> tuple[t.Term | None, t.Term | None]:
    """What moves in a function's value or in a distance, and where to, if that is known."""
    match part:
        case t.Symbol(_, t.SCALAR, (), (member,)):
            return member, minimisers.get(part.key)
        case t.Norm(gap) | PNorm(gap) | t.Call("abs", (gap,)):
            match gap:
                case t.Add((member, t.Neg(limit))) if not members(limit):
                    return member, limit
            return gap, vanishing(gap).right
    return None, None
