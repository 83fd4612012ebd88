"""Animations and stills, and the scene that they share."""
