"""Proofs about iterates, convex and smooth functions, extreme values and eigenvalues.

Such a proof is a choice of inequalities and a sum of them. `extremes` and `points` offer the inequalities,
`sequences` follows recurrences, and `combining` finds the sum. What is left goes to the order tactics.
"""

from prml_sym.symbolic.optimisation.strategy import is_of_the_subject, proved

__all__ = ["is_of_the_subject", "proved"]
