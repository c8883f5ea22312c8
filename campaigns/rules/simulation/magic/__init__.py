"""Casting spells, and keeping those that last."""
