"""The tasks of taking captives, of dealing with them, and of picking over the dead."""
