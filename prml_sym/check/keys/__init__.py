"""Matching a write-up to an exercise's script."""
