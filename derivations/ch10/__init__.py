"""Chapter 10: approximate inference."""
