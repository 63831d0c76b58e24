"""Preparing Chinese and finishing English: the same code in training and in use."""
