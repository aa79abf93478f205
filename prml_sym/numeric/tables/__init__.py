"""Claims about probabilities, tried on small random tables that factorise as the context says."""
