"""Turning a phone's photo into the two small images that are kept. Nothing here imports Django."""
