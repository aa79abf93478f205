"""A second opinion on each step: as a claim about one joint distribution, under the scope's model."""
