"""Chapter 12: continuous latent variables."""
