"""Chapter 3: linear models for regression."""
