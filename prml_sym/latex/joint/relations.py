"""A relation between probabilities, an independence, or a definition by probabilities."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, cast

from prml_sym.latex.elaborate.indicators import condition_at
from prml_sym.latex.joint.events import parts_of, refuse
from prml_sym.latex.joint.names import Usage, bracket_after, is_mean, is_variance, letter_of, name_of
from prml_sym.latex.joint.terms import TermReader, members
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import Link
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.tree import Row, core, has, mark, scripted, split, word
from prml_sym.latex.syntax.vocabulary import CONSTANT_WORDS, INDEPENDENCE_SIGNS
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr
from prml_sym.terms import queries as q
from prml_sym.terms.node import Node, distinct_parts
from prml_sym.terms.substitution import expand, substitute

_EQUALITIES = ("=", ":=", "equiv")


@dataclass(frozen=True)
class JointReading:
    fact: t.Fact
    implied: tuple[t.Fact, ...]
    """The states of events, and the indices at which every member exists and no run is empty."""
    doubts: tuple[str, ...]
    derived: tuple[str, ...] = ()
    """The variables that were written out as functions of others."""


def is_independence(link: Link) -> bool:
    return link.sign.kind == "other" and any(token.text in INDEPENDENCE_SIGNS for token in link.sign.tokens)


def read(link: Link, usage: Usage) -> JointReading:
    """Raises Unreadable."""
    reader = TermReader(usage)
    fact = _independence(link, reader) if is_independence(link) else _relation(link, reader)
    whole = expand(fact, usage.definitions.values())
    names = {variable.name for variable in pr.variables_in(whole)}
    if len(set(map(letter_of, names))) < len(names):
        reader.doubts.append("two variables with one letter may be one")
    if any(_may_be_states(part, whole) for part in distinct_parts(whole) if isinstance(part, t.Add)):
        reader.doubts.append("the terms of a sum may be at different states of one variable")
    if any(map(_is_given_itself, distinct_parts((q.sides(whole) or (whole,))[0]))):
        reader.doubts.append("a letter on both sides of a bar may stand for two variables")
    lone = {each.name for each in pr.variables_in(whole) if not each.span}
    if lone & {each.name for each in pr.variables_in(whole) if each.span}:
        reader.doubts.append("a variable may be made up of its members")
    ranges = (*_ranges(whole, usage, frozenset()), *_distinct(whole))
    implied = tuple(dict.fromkeys((*reader.implied, *(each for each in ranges if each.free))))
    return JointReading(fact, implied, tuple(reader.doubts), tuple(sorted(reader.derived)))


def _is_given_itself(part: Node) -> bool:
    """As in p(t | x, t), where one t is the new target and the other the data."""
    return isinstance(part, pr.Prob) and any(
        isinstance(each, pr.Takes) and each in part.given for each in part.events
    )


def _may_be_states(total: t.Add, whole: t.Fact) -> bool:
    """As r and b are in p(a | r) p(r) + p(a | b) p(b): no probability has both."""
    together = [set(pr.variables_in(part)) for part in distinct_parts(whole) if isinstance(part, pr.Prob)]
    own = [set(pr.variables_in(term)) for term in total.terms if not q.contains(term, t.Call, t.Sum)]
    pairs = ((a, b) for first, second in combinations(own, 2) for a in first - second for b in second - first)
    return any(not any({a, b} <= group for group in together) for a, b in pairs)


def _independence(link: Link, reader: TermReader) -> pr.Independent:
    denied = bool(link.left) and link.left[-1].text == r"\not"
    left = parse(link.left[: len(link.left) - denied])
    right, *given = split(parse(link.right), "|")
    is_orthogonality = not given and [token.text for token in link.sign.tokens] in ([r"\perp"], [r"\bot"])
    if len(given) > 1 or not left or not right:
        refuse(right)
    groups = [reader.variables(row) for row in (left, right, *given)]
    if is_orthogonality and not all(each.name in reader.usage.variables for each in (*groups[0], *groups[1])):
        raise Unreadable("it may say that two vectors are orthogonal")
    denied |= any(token.text == r"\not" for token in link.sign.tokens)
    return pr.Independent(groups[0], groups[1], groups[2] if given else (), holds=not denied)


def _relation(link: Link, reader: TermReader) -> t.Fact:
    kind, rows = link.sign.kind, [parse(link.left), parse(link.right)]
    if kind not in (*_EQUALITIES, "<=", ">=", "propto") or link.sign.token.text == r"\not":
        raise Unreadable("this kind of relation is not read among probabilities")
    reader.constants = {name for row in rows for name in _outside_events(row, reader.usage)}
    up_to_constant = (
        kind == "=" and len(rows[1]) > 2 and mark(rows[1][-2]) == "+" and word(rows[1][-1]) in CONSTANT_WORDS
    )
    left, right = reader.term(rows[0]), reader.term(rows[1][: -2 if up_to_constant else None])
    if kind != "propto" and not up_to_constant:
        fact = t.Relation(cast(t.Comparison, "=" if kind in _EQUALITIES else kind), left, right)
        # Between indicators of events, it is to hold at every outcome.
        is_pointwise = q.contains(fact, pr.Indicator) and not q.contains(fact, pr.Prob, pr.Mean, t.Sum)
        is_of_events = {each.name for each in pr.variables_in(fact)} <= reader.usage.events and not fact.free
        return t.Relation("=", pr.Prob((fact,)), t.ONE) if is_pointwise and is_of_events else fact
    subject = q.core(expand(left, reader.usage.definitions.values()))
    if not isinstance(subject, pr.Prob):
        raise Unreadable("the variable of the constant is not known")
    return up_to("factor" if kind == "propto" else "constant", left, right, subject)


def up_to(freedom: Any, left: t.Term, right: t.Term, density: pr.Prob) -> t.UpTo:
    """The constant is free of the density's own arguments."""
    states = [each.value for each in density.events if isinstance(each, pr.Takes)]
    symbols = [t.Symbol(s.name, indices=(t.Symbol("?"),)) if isinstance(s, pr.Run) else s for s in states]
    if len(states) < len(density.events) or not all(isinstance(each, t.Symbol) for each in symbols):
        raise Unreadable("the variable of the constant is not known")
    return t.UpTo(freedom, left, right, cast(tuple[t.Symbol, ...], tuple(symbols)))


def _outside_events(row: Row, usage: Usage) -> Iterator[str]:
    at = 0
    while at < len(row):
        item = row[at]
        if found := condition_at(row, at, usage.events):
            at = found[1]
        elif bracket_after(row, at) and (usage.law(row, at) or is_mean(item) or is_variance(item)):
            at += 2
        else:
            yield from [name.name] if (name := name_of(item)) else ()
            for inner in (scripted(item).above, *core(item).rows):
                yield from _outside_events(inner, usage)
            at += 1


def _ranges(tree: Node, usage: Usage, running: frozenset[Any]) -> Iterator[t.Fact]:
    if isinstance(tree, t.Sum | t.Product | t.ForAll) and isinstance(span := tree.domain, t.Range):
        yield from [span.lower <= span.upper] * (running.isdisjoint(span.free) and span.upper != t.INFINITY)
        running |= {tree.variable.key}
    if isinstance(tree, pr.Variable) and tree.span and running.isdisjoint(tree.free):
        first, last = tree.span[0], tree.span[-1]
        yield from (first >= usage.origin(tree.name), *[first <= last] * (first != last))
        for size in map(t.Symbol, usage.sizes.get(tree.name, [])[:1]):
            yield from [last <= size] * (
                size.name.isupper() and size.key not in last.free and bool(last.free)
            )
    for child in tree.children:
        yield from _ranges(child, usage, running)


def _distinct(tree: Node) -> Iterator[t.Fact]:
    """Nobody names one member twice in a probability."""
    for part in distinct_parts(tree):
        members = (
            [each for each in pr.variables_in(part) if len(each.span) == 1]
            if isinstance(part, pr.Prob)
            else []
        )
        for first, second in combinations(members, 2):
            if (
                first.name == second.name
                and first.free != second.free
                and first.free | second.free <= tree.free
            ):
                yield t.Relation("!=", first.span[0], second.span[0])


@dataclass(frozen=True)
class Meaning:
    definition: t.Definition
    implicit: tuple[tuple[str, int], ...] | None = None
    """See `Usage.implicit`."""
    implied: tuple[t.Fact, ...] = ()


def derived_variable(link: Link, usage: Usage) -> tuple[str, t.Term] | None:
    """The link as the definition of one random variable by others, as Y = aX + b is. Raises Unreadable."""
    left = parse(link.left)
    name = name_of(left[0]) if len(left) == 1 else None
    if (
        link.sign.kind not in _EQUALITIES
        or name is None
        or name.index
        or name.above
        or name.name not in usage.random
    ):
        return None
    reader = TermReader(usage)
    reader.random = usage.random - usage.definitions.keys()
    body = reader.term(parse(link.right))
    own = {each.name for each in pr.variables_in(body)}
    is_random = bool(own) and name.name not in own | reader.derived and not q.contains(body, pr.Prob, pr.Mean)
    return (name.name, body) if is_random and not reader.doubts else None


def meaning(link: Link, usage: Usage) -> Meaning | None:
    """The link as the definition of a name by probabilities. Raises Unreadable."""
    left = parse(link.left)
    name = name_of(left[0]) if left else None
    if link.sign.kind not in _EQUALITIES or name is None or usage.law(left, 0) or has(left, "+-"):
        return None
    others = {key: each for key, each in usage.definitions.items() if key != name.name}
    implicit = {key: each for key, each in usage.implicit.items() if key != name.name}
    reader = TermReader(replace(usage, definitions=others, implicit=implicit))
    head, body = reader.term(left), reader.term(parse(link.right))
    if isinstance(head, t.Power) and head.exponent == t.as_term(2):
        head, body = head.base, body**0.5
    whole = expand(body, others.values())
    if not isinstance(head, t.Symbol) or not q.contains(whole, pr.Prob, pr.Mean):
        return None
    if any(key.name == head.name for key in whole.free):
        return None
    times = {
        key for variable in pr.variables_in(whole) for key in variable.free if key.name.islower()
    } & whole.free
    found, implied = members(head.arguments), tuple(reader.implied)
    if found and head.indices in ((), (found[0],)) and q.is_plain(found[0]):
        return Meaning(t.Definition(t.Symbol(head.name, indices=(found[0],)), body), found[1], implied)
    stray = times - {key for index in head.indices for key in index.free}
    if stray and (head.indices or head.arguments):
        return _at_every_time(head, body, [t.Symbol(key.name) for key in stray], usage, implied)
    plain = q.as_definition(head, body)
    return Meaning(plain, None, implied) if plain else None


def _at_every_time(
    head: t.Symbol, body: t.Term, times: list[t.Symbol], usage: Usage, implied: tuple[t.Fact, ...]
) -> Meaning | None:
    """A transition matrix has no index for the time, which says that it is the same at all times."""
    variables = pr.variables_in(body)
    places = [parts_of(each.span[0]) if len(each.span) == 1 else None for each in variables]
    if len(times) > 1 or not all(place and place[0] == times[0] for place in places):
        return None
    earliest = max(
        usage.origin(v.name) - place[1] for v, place in zip(variables, places, strict=True) if place
    )
    states = {each: t.Symbol(f"u_{{{at}}}") for at, each in enumerate(head.arguments) if not q.is_plain(each)}

    def put(part: Any) -> Any:
        return states.get(part) or part.map(put)

    body = substitute(put(body), {times[0]: t.as_term(earliest)})
    plain = q.as_definition(put(head), body)
    return Meaning(plain, None, (*implied, pr.Regular("homogeneous"))) if plain else None
