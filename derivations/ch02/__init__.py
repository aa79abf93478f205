"""Chapter 2: probability distributions."""
