"""Chapter 9: mixture models and EM."""
