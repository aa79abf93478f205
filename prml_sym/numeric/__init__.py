"""The numeric back end: it samples a claim's context, compares the two sides, and finds counterexamples."""

from prml_sym.numeric.arithmetic.budget import NoValue
from prml_sym.numeric.evaluate.data import value_of
from prml_sym.numeric.refute.examination import cross_check, examine, examine_domain

__all__ = ["NoValue", "cross_check", "examine", "examine_domain", "value_of"]
