"""From a syntax tree to a term."""
