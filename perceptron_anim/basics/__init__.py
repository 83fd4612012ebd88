"""Checks, limits and array helpers that every layer shares."""
