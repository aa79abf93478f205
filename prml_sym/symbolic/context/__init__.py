"""What a proof knows, and terms lowered under it."""
