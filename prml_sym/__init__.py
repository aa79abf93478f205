"""A verifier of mathematical derivations."""
