"""Chapter 14: combining models."""
