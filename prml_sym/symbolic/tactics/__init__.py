"""Ways of showing that a normal form is zero."""
