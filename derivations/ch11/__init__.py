"""Chapter 11: sampling methods."""
