"""Training the source parser."""
