"""Documents to formulas to scopes."""
