"""Stock SymPy in and out, and terms as plain text."""
