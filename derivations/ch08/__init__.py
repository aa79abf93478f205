"""Chapter 8: graphical models."""
