"""Light matplotlib artists and the fast camera. Nothing here knows of perceptrons."""
