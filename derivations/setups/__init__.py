"""Models that several scripts start from. Each function adds its symbols and definitions to an exercise."""
