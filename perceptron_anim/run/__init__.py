"""What was recorded, and which of it is shown when."""
