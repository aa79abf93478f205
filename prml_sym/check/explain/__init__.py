"""Each step at least cost: a reading, a role, some earlier facts, and perhaps a guess or an edit."""
