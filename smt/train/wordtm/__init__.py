"""Trains WordTM: word vectors, forced trees, the recursive network, and its English side."""
