"""Data: what belongs to a book, and the words of each language."""

NAMES = ("general", "prml")
