"""The conversation page, and the two views of it that face other people."""
