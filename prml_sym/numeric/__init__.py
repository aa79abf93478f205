"""The numeric back end: it samples a claim's context, compares the two sides, and finds counterexamples."""

from prml_sym.numeric.arithmetic.budget import NoValue
from prml_sym.numeric.evaluate.data import value_of
from prml_sym.numeric.refute.examination import cross_check, examine, examine_domain
from prml_sym.numeric.tables.examination import cross_check_tables, examine_tables

__all__ = [
    "NoValue",
    "cross_check",
    "cross_check_tables",
    "examine",
    "examine_domain",
    "examine_tables",
    "value_of",
]
