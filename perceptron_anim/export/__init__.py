"""Pixels in, files out. Nothing here knows of perceptrons."""
