"""What the words round the formulas say."""
