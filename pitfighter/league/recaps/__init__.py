"""A night or a season written up: its results, awards and deaths."""
