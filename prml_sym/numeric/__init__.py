"""The numeric back end: it samples a claim's context, compares the two sides, and finds counterexamples."""

from prml_sym.numeric.data import value_of
from prml_sym.numeric.examination import examine
from prml_sym.numeric.work import NoValue

__all__ = ["NoValue", "examine", "value_of"]
