"""The Transformer that rescores whole translations: what training and decoding share."""
