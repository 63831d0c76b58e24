"""The chart decoder."""
