"""Chapter 13: sequential data."""
