"""The arena's grid, and where fighters go on it."""
