"""Spells and prayers in a fight: casting one, what it does, and how it ends."""
