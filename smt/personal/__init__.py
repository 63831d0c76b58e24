"""What one user has taught the translator: terms, corrected sentences, and the phrases learned from those."""
