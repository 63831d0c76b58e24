"""Chinese text to English."""
