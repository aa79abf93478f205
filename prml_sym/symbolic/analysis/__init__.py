"""Integrals, expectations, series and limits. docs/internals/prover.md says what is decided."""

from prml_sym.symbolic.analysis.analysis import Analysis

__all__ = ["Analysis"]
