"""The prover: it shows that a claim holds at every size, or says nothing. See docs/internals/prover.md."""

from prml_sym.symbolic.probability.tactics import prove_probability
from prml_sym.symbolic.prover import Persistence, contradictory, prove, prove_defined, simplify

__all__ = ["Persistence", "contradictory", "prove", "prove_defined", "prove_probability", "simplify"]
