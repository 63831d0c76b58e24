"""The pages other than the conversation."""
