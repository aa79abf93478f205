"""The hunt for a counterexample."""
