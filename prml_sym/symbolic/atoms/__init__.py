"""The atoms of the normal form, one kind a file."""
