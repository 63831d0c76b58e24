"""Fixtures that put real parts around Kouyi: a sound server, a screen, speech models and recorded clips."""
