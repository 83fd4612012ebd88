"""Samples and labels: generated, read from tables, checked and mapped to features."""
