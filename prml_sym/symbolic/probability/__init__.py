"""Proofs about probabilities, for sequences of every length. See docs/internals/prover.md."""
