"""Shaped SymPy terms, the sets they range over and the facts stated about them."""
