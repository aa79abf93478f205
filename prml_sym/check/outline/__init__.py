"""Formulas to steps, with their neighbours."""
