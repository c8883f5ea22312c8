"""What is worked out about each fighter once, for all of a matchup's fights."""
