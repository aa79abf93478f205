"""The normal form: polynomials over atoms."""
