"""What a state means: how it scores points, and what its numbers are called."""
