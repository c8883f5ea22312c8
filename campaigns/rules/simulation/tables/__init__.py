"""The referee's dice scripts as trees, which are quick to roll again and again."""
