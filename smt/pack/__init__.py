"""The pack's format."""
