"""Decides that a normal form is 0."""

from __future__ import annotations

from typing import TYPE_CHECKING

from prml_sym.symbolic.factoring import together
from prml_sym.symbolic.polynomial import Poly

if TYPE_CHECKING:
    from prml_sym.symbolic.problem import Problem


class Vanishing:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem

    def decide(self, poly: Poly) -> bool:
        return not together(poly)[0]

    def forms(self, poly: Poly) -> list[Poly]:
        return [poly]
