"""Compares the sides of a claim about probabilities, or tests an independence, on many tables."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from itertools import accumulate, pairwise, product
from statistics import StatisticsError, correlation
from typing import NamedTuple

from prml_sym.claims import Claim, Counterexample, Evidence
from prml_sym.latex.printing import to_latex
from prml_sym.numeric.tables.graphs import Cell, in_time_order
from prml_sym.numeric.tables.joint import Value
from prml_sym.numeric.tables.sampling import Sampler, separation
from prml_sym.numeric.tables.values import Scope, Space, Unsupported, close
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr
from prml_sym.terms.node import distinct_parts

_DRAWS_FOR_A_POINT, _FOR_AN_INEQUALITY, _MOST_SHOWN = 4, 20, 12
_MOST_WORK, _MOST_ROWS, _FEWEST_POINTS = 25_000, 1100, 4
_DEVIATIONS_OF_A_TREND = 3


class _Comparison(NamedTuple):
    left: Value
    right: Value
    holds: bool
    shown: tuple[tuple[str, str], ...] = ()


def examine_tables(claim: Claim, seed: int, points: int) -> Evidence:
    """The claim has no defined symbols. An inequality is tried at more points, since most miss its edge."""
    is_inequality = isinstance(claim.fact, t.Relation) and claim.fact.sign != "="
    most = points * (_FOR_AN_INEQUALITY if is_inequality else 1)
    return _examine(claim, seed, points, most, _MOST_WORK, _MOST_ROWS)


def cross_check_tables(claim: Claim, seed: int, points: int) -> Evidence:
    """For a claim that has a proof: a quarter of the work, on tables of a quarter of the size."""
    return _examine(claim, seed, _FEWEST_POINTS, points, _MOST_WORK // 4, _MOST_ROWS // 4)


def _examine(claim: Claim, seed: int, fewest: int, most: int, most_work: int, most_rows: int) -> Evidence:
    fact, samples, witnessed, telling, work = claim.fact, 0, False, False, 0
    margins: list[tuple[Scope, float]] = []
    try:
        sampler = Sampler(claim, most_rows)
        for turn in range(most * _DRAWS_FOR_A_POINT):
            if samples >= most or (samples >= fewest and work > most_work):
                break
            try:
                space, scope = sampler.draw(seed, turn)
                witnessed = True
                found = _compare(fact, space, scope)
            except (ArithmeticError, ValueError):
                continue
            samples += 1
            work += space.steps + sum(len(table.weights) for table in space.tables.values())
            telling |= bool(found.left or found.right)
            if not found.holds:
                values = (*_point(fact, space, scope), *found.shown)
                example = Counterexample(values, _text(found.left), _text(found.right))
                return Evidence(samples, True, example, related=claim.context.assumptions)
            if isinstance(fact, t.Relation) and fact.sign != "=":
                margins.append((scope, _margin(found)))
    except Unsupported as reason:
        return Evidence(0, witnessed, detail=f"no table was drawn for {reason}")
    if not telling and not (isinstance(fact, t.Relation) and t.ZERO in (fact.left, fact.right)):
        return Evidence(0, witnessed, detail="no table gave its sides a value other than 0")
    closing = next((name for name in sampler.counters if _closes_with(name, margins)), None)
    narrowness = (
        f"only for small {closing}, where its sides draw nearer as {closing} grows" if closing else ""
    )
    return Evidence(samples, witnessed, related=claim.context.assumptions, narrowness=narrowness)


def _margin(found: _Comparison) -> float:
    """Of an inequality that holds, as a share of its sides. Across 0 that is 1, so the gap is added."""
    gap, size = abs(float(found.left - found.right)), abs(float(found.left)) + abs(float(found.right))
    return 1 + gap if found.left * found.right < 0 else gap / (size or 1)


def _closes_with(size: str, margins: list[tuple[Scope, float]]) -> bool:
    """Tables exist only at small sizes, and a margin that falls with one may be gone at a larger."""
    sizes = [float(scope[size, None]) for scope, _ in margins]
    with suppress(StatisticsError):  # Too few points, or nothing varied.
        trend = correlation(sizes, [round(margin, 9) for _, margin in margins])
        return trend < 0 and trend**2 * len(sizes) > _DEVIATIONS_OF_A_TREND**2
    return False


def _compare(fact: t.Fact, space: Space, scope: Scope) -> _Comparison:
    match fact:
        case t.Relation("=" | "<=" | ">=" as sign, first, second):
            left, right = space.value(first, scope), space.value(second, scope)
            return _Comparison(
                left, right, close(left, right) or (sign != "=" and (left < right) == (sign == "<="))
            )
        case t.UpTo():
            return _up_to(fact, space, scope)
        case pr.Independent():
            return _independence(fact, space, scope)
    raise Unsupported("this kind of claim")


def _up_to(fact: t.UpTo, space: Space, scope: Scope) -> _Comparison:
    """A family among the variables varies in all the members that the left side has."""
    names = {symbol.name for symbol in fact.variables}
    if not names <= space.states.keys():
        raise Unsupported("a constant that is to be free of something other than a state")
    exact = [symbol for symbol in fact.variables if all(index.free <= fact.free for index in symbol.indices)]
    runs = [part for part in distinct_parts(fact.left) if isinstance(part, pr.Run) and part.name in names]
    families = {symbol.name for symbol in fact.variables if symbol not in exact}
    varied: list[t.Symbol | pr.Run] = [*exact, *(run for run in runs if run.name in families)]
    cells = [cell for each in varied for cell in space.cells(each, scope)]
    gaps: list[Value] = []
    for states in product(*(space.states[name] for name, _ in cells)):
        inner = {**scope, **dict(zip(cells, states, strict=True))}
        left, right = space.value(fact.left, inner), space.value(fact.right, inner)
        gaps.append(left / right if fact.freedom == "factor" else left - right)
        if not close(gaps[0], gaps[-1]):
            return _Comparison(left, right * gaps[0] if fact.freedom == "factor" else right + gaps[0], False)
    return _Comparison(left, left, True)


def _independence(fact: pr.Independent, space: Space, scope: Scope) -> _Comparison:
    a, b, c = separation(space, scope, fact)
    table, cells = space.tables[fact.law], tuple(sorted(a | b | c, key=in_time_order))
    for row in table.marginal(cells):

        def chance(kept: frozenset[Cell], row: tuple[int, ...] = row) -> Value:
            own = tuple(cell for cell in cells if cell in kept)
            return table.marginal(own)[tuple(at for cell, at in zip(cells, row, strict=True) if cell in kept)]

        left, right = chance(a | b | c) / chance(c), chance(a | c) * chance(b | c) / chance(c) ** 2
        if not close(left, right):
            states = (
                (_name(cell), _text(space.states[cell[0]][at])) for cell, at in zip(cells, row, strict=True)
            )
            return _Comparison(left, right, False, tuple(states))
    return _Comparison(left, right, True)


def _point(fact: t.Fact, space: Space, scope: Scope) -> list[tuple[str, str]]:
    """Sizes, then symbols, then the table if it is short, or else the probabilities that the claim names."""
    values = [(_name(cell), _text(value)) for cell, value in scope.items()]
    for (key, place, lengths), value in list(space.drawn.items())[:_MOST_SHOWN]:
        at = [_text(each) for each in place]
        indices = f"_{{{', '.join(at[: key.indices])}}}" * bool(key.indices)
        ends = accumulate(lengths or [key.arguments], initial=key.indices)
        arguments = "; ".join(", ".join(at[start:stop]) for start, stop in pairwise(ends))
        values.append((key.name + indices + f"({arguments})" * bool(key.arguments), _text(value)))
    laws = {part.law for part in distinct_parts(fact) if isinstance(part, pr.Prob | pr.Mean | pr.Independent)}
    tables = {law: space.tables[law] for law in sorted(laws)}
    if not space.continuous and sum(len(table.weights) for table in tables.values()) <= _MOST_SHOWN:
        for law, table in tables.items():
            cells = tuple(sorted(table.places, key=in_time_order))
            for row, chance in sorted(table.marginal(cells).items()):
                states = (
                    f"{_name(c)} = {_text(space.states[c[0]][at])}" for c, at in zip(cells, row, strict=True)
                )
                values.append((f"{law}({', '.join(states)})", _text(chance)))
        return values
    return values + [
        (to_latex(part), _text(space.value(part, scope))) for part in _outermost(fact)[:_MOST_SHOWN]
    ]


def _outermost(tree: t.Fact | t.Term) -> list[t.Term]:
    if isinstance(tree, pr.Prob | pr.Mean | pr.Cdf | pr.OverStates | t.Sum | t.Product):
        return [tree]
    terms = (child for child in tree.children if isinstance(child, t.Term))
    return list(dict.fromkeys(found for child in terms for found in _outermost(child)))


def _name(cell: Cell) -> str:
    return cell[0] if cell[1] is None else f"{cell[0]}_{{{cell[1]}}}"


def _text(value: Value) -> str:
    is_short = isinstance(value, Fraction) and value.denominator <= 1000 and abs(value) < 10**6
    return str(value) if is_short else f"{float(value):.8g}"
