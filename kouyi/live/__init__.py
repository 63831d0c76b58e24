"""Interpreting speech: from a device as it is spoken, or from a recording."""
