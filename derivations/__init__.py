"""Worked exercises of the book, one script each."""
