"""Making a counterexample small: least sizes first, then small integers and simple fractions."""

from __future__ import annotations

from collections.abc import Iterator

from flint import fmpq

from prml_sym.numeric.arithmetic.scalars import Scalar, nearby_rational
from prml_sym.numeric.refute.hunting import Observe
from prml_sym.numeric.refute.question import Observation, Trial
from prml_sym.numeric.sample.distributions import integer_ends
from prml_sym.numeric.sample.point import Cell
from prml_sym.numeric.sample.schedule import LEAST

ROUNDS = 6
_SIMPLEST = tuple(fmpq(p, q) for p, q in ((0, 1), (1, 1), (-1, 1), (2, 1), (1, 2)))


def shrinkings(failure: Observation, observe: Observe) -> Iterator[Observation]:
    """The smallest failure so far, after each try. The caller stops when it has spent enough."""
    question = failure.question
    for number, regime in enumerate(LEAST * 2):
        if number == 2 and all(
            v <= 1 for c, v in failure.point.values.items() if question.plan.is_size(c.key)
        ):
            break
        seen = observe(question, Trial(regime, failure.trial.seed + number))
        if seen.result == "fails" and _cost(seen) < _cost(failure):
            failure = seen
        yield failure
    for _ in range(ROUNDS):
        before = failure
        allowed = failure.point.allowed
        for cell in sorted(allowed, key=lambda cell: not question.plan.is_size(cell.key)):
            for value in _simpler(failure, cell):
                seen = observe(question, failure.again({cell: value}))
                better = seen.result == "fails" and _cost(seen) < _cost(failure)
                failure = seen if better else failure
                yield failure
                if better:
                    break
        if failure is before:
            return


def _simpler(failure: Observation, cell: Cell) -> list[Scalar]:
    allowed, value = failure.point.allowed.get(cell), failure.point.values.get(cell)
    if allowed is None or value is None:
        return []
    if cell.part == "outcomes":
        return [fmpq(count) for count in range(1, int(value))]
    if allowed.choices:
        candidates = allowed.choices
    elif allowed.integer:
        least = integer_ends(allowed)[0] or 1
        nearer = (int(value) - (int(value) - least) // 2**halvings for halvings in range(1, 8))
        candidates = [fmpq(n) for n in (*range(least, min(int(value), least + 12)), *nearer, int(value) - 1)]
    else:
        rounded = [nearby_rational(value, denominator) for denominator in (1, 2, 4, 10, 100)]
        candidates = list(dict.fromkeys((*_SIMPLEST, *rounded)))
    return [c for c in candidates if allowed.admits(c) and _length(c) < _length(value)]


def _length(value: Scalar) -> int:
    return int(2 * abs(value.p) + 2 * value.q + (value < 0)) if type(value) is fmpq else 10**9


def _cost(seen: Observation) -> tuple[int, int]:
    point = seen.point
    values = {cell: point.values[cell] for cell in point.allowed if cell in point.values}
    sizes = sum(_length(v) for c, v in values.items() if point.plan.is_size(c.key) or c.part == "outcomes")
    return sizes, sum(map(_length, values.values()))
