"""Scores, significance and experiments."""
