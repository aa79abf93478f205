"""Points that satisfy a context."""
