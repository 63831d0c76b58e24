"""Sound to Chinese text."""
