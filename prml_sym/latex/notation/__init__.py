"""What a scope's letters are, and the ways in which a formula is ambiguous."""
