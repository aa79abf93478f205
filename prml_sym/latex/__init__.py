"""LaTeX in and out. Importing the package loads nothing: tokens and macros must work without SymPy."""
