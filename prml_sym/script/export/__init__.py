"""Typesetting a script."""
