"""The logistic sigmoid."""

from __future__ import annotations

from typing import Any

from prml_sym.script import Exercise, exp


def logistic(ex: Exercise, argument: Any) -> Any:
    """Defines sigma, written with the declared scalar `argument`."""
    return ex.define(
        r"\sigma", 1 / (1 + exp(-argument)), of=[argument], tag="4.59", why="The logistic sigmoid is"
    )
