"""Chapter 4: linear models for classification."""
