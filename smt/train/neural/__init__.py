"""Trains the neural scorer. Only `model`, `muon` and `fit` need torch."""
