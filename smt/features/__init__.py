"""The scorers, one to a module."""
