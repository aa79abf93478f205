"""Exact and ball arithmetic, under a counted budget."""
