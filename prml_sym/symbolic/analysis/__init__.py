"""Integrals, expectations, series and limits. docs/analysis.md says what is decided."""

from prml_sym.symbolic.analysis.analysis import Analysis

__all__ = ["Analysis"]
