"""Speaking English aloud."""
