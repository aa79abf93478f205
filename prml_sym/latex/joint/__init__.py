"""Reads a formula as a statement about one joint distribution, or refuses it. See docs/mathematics.md."""
