"""Translating files and folders, and the other files that Kouyi reads and writes."""
