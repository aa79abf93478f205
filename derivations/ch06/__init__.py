"""Chapter 6: kernel methods."""
