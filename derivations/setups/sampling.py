"""The envelope of adaptive rejection sampling."""

from __future__ import annotations

from typing import Any

from prml_sym.script import Exercise, Ne, exp


def envelope(ex: Exercise, z: Any, k: Any, i: Any) -> tuple[Any, ...]:
    """The rates, grid points, ends and pieces of (11.17). Piece i has the coefficient k[i]."""
    rate, grid, end = ex.scalars(r"\lambda_i z_i b_i")
    ex.assume(Ne(rate[i], 0), why="No piece is flat.")
    piece = ex.define(
        "q_i",
        k[i] * rate[i] * exp(-rate[i] * (z - grid[i])),
        of=[z],
        tag="11.17",
        why="Between $b_{i-1}$ and $b_i$, the envelope is",
    )
    return rate, grid, end, piece
