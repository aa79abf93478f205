"""The search for a point at which one side of a relation has a value and the other has none."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.numeric.arithmetic.budget import Undefined
from prml_sym.numeric.evaluate.facts import OutOfRange
from prml_sym.numeric.evaluate.scope import ROOT
from prml_sym.numeric.refute import edge_cases
from prml_sym.numeric.refute.question import Question
from prml_sym.numeric.sample.point import PointReader
from prml_sym.terms import nodes as t


class DomainQuestion(Question):
    """It holds where every side has a value, and has no answer where none has."""

    def thin_sets(self) -> Iterator[edge_cases.ThinSet]:
        return edge_cases.singularities(self.vocabulary, self.fact)

    def _holds(self, reader: PointReader) -> bool:
        sides = [side for side in self.fact.children if isinstance(side, t.Term)]
        reasons = []
        for side in sides:
            try:
                reader.value(side, ROOT)
            except OutOfRange:
                raise  # An index is understood to stay within its matrix.
            except Undefined as reason:
                reasons.append(reason)
        reader.point.estimated |= reader.estimated
        if len(reasons) == len(sides) > 1:
            raise reasons[0]
        return not reasons
