"""Chapter 7: sparse kernel machines."""
