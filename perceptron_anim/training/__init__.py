"""The recorder and its loop."""
