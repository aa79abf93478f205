"""A chain in which each state is a multiple of the last plus Gaussian noise, as in a diffusion model.

Its transition fixes the law of any state given the first, and of the state before given both.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from prml_sym.check.explain.query import Query
from prml_sym.check.resolve.statements import Statement
from prml_sym.latex.joint.events import parts_of, shifted
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.substitution import fresh, substitute

_NEAR = 6
"""In formulas."""


class Chain(NamedTuple):
    time: t.Symbol
    gain: t.Term
    variance: t.Term
    source: Statement

    def at(self, term: t.Term, time: t.Term) -> t.Term:
        return substitute(term, {self.time: time})

    def from_the_start(self, end: t.Term) -> tuple[t.Term, t.Term]:
        """The gain and the variance over all the steps to `end`."""
        taken = self.gain.free | self.variance.free | end.free
        step, later = (fresh(t.Symbol(name), taken) for name in "uv")
        steps = t.Range(t.ONE, end)
        damping = t.Product(self.at(self.gain, later) ** 2, later, t.Range(step + 1, end))
        gain = t.Product(self.at(self.gain, step), step, steps)
        return gain, t.Sum(self.at(self.variance, step) * damping, step, steps)


class Implied(NamedTuple):
    value: t.Term
    needs: tuple[t.Fact, ...]
    source: Statement


def implied(query: Query) -> Iterator[Implied]:
    """What the step's left side is, if that is such a density, or a parameter of one that was just named."""
    assert query.sides is not None
    left = query.sides[0]
    if isinstance(query.sides[1], t.Density) and (found := _law(query, left)):
        yield found
    if not isinstance(left, t.Symbol) or query.known.definition(left.key):
        return
    scope, now = query.around.scope, query.site.number
    for site in (site for sites in scope.outline.sites[max(now - _NEAR, 0) : now + 1] for site in sites):
        match scope.facts.get(site):
            case t.Relation("=", use, t.Density("Normal", _, (mean, spread))) if left in (
                mean,
                _scale(spread),
            ):
                if (found := _law(query, use)) and isinstance(law := found.value, t.Density):
                    value = law.parameters[0] if left == mean else _scale(law.parameters[1])
                    yield from [found._replace(value=value)] * (value.shape == left.shape)


def _scale(spread: t.Term) -> t.Term:
    """Of a multiple of the identity."""
    rest = [each for each in q.factors(spread) if not isinstance(each, t.Identity)]
    return reduce(t.Mul, rest) if rest else t.ONE


def _law(query: Query, use: t.Term) -> Implied | None:
    if not isinstance(use, t.Symbol) or not (kind := query.reader.notation.probability(use)):
        return None
    if len(kind.variables) != 1 or set(kind.given) != set(kind.variables):
        return None
    state, *given = use.arguments
    starts = [each for each in given if _is_first(each)]
    time = _time(state)
    if time is None or len(starts) != 1 or not (chain := _chain(query, kind.letter, kind.variables[0])):
        return None
    gain, variance = chain.from_the_start(time)
    mean = gain * starts[0]
    if len(given) > 1:
        [after, *others] = (each for each in given if each != starts[0])
        if others or _time(after) != (then := shifted(time, 1)):
            return None
        step, noise = chain.at(chain.gain, then), chain.at(chain.variance, then)
        total = noise + step**2 * variance
        mean, variance = noise / total * mean + step * variance / total * after, noise * variance / total
    spread = variance if state.scalar else variance * t.Identity(state.shape[0])
    index, offset = parts_of(time) or (None, 0)
    needs: list[t.Fact] = [t.ForAll(chain.variance > 0, chain.time, t.NATURALS)]
    needs += [t.Member(index, t.Range(t.as_term(1 - offset), t.INFINITY))] if index is not None else []
    return Implied(t.Density("Normal", state, (mean, spread)), tuple(needs), chain.source)


def _time(state: t.Term) -> t.Term | None:
    return state.indices[0] if isinstance(state, t.Symbol) and len(state.indices) == 1 else None


def _is_first(state: t.Term) -> bool:
    return _time(state) == t.ZERO or (isinstance(state, t.Symbol) and state.name.endswith("_{0}"))


def _chain(query: Query, letter: str, name: str) -> Chain | None:
    """From the latest transition that is stated, or follows from one."""
    notation = query.reader.notation
    keys = (
        each.key
        for each in notation.symbols
        if (kind := notation.probability(each)) and kind == (letter, (name,), (name,))
    )
    for statement in query.known.equations(keys, every=True):
        match q.unquantified(statement.fact):
            case t.Relation(
                "=", t.Symbol(arguments=(state, last)), t.Density("Normal", value, (mean, spread))
            ):
                time = _time(state)
                if value != state or not isinstance(time, t.Symbol) or _time(last) != shifted(time, -1):
                    continue
                gains = [each for each in q.factors(mean) if each != last]
                gain, variance = reduce(t.Mul, gains) if gains else t.ONE, _scale(spread)
                is_linear = len(gains) == len(q.factors(mean)) - 1 and gain.scalar and variance.scalar
                is_free = q.subjects(state).isdisjoint(query.known.reach([gain, variance]))
                return (
                    Chain(time, gain, variance, statement)
                    if is_linear and is_free and statement.is_trusted
                    else None
                )
    return None
