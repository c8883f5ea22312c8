"""The sample league's pictures, drawn by a program of its own. Nothing here imports Django."""
