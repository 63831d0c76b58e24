"""Errors whose messages are written for the user."""


class InputError(ValueError):
    """A text, corpus, recipe or option that cannot be used as it is."""


class PackError(Exception):
    """A pack that is missing, damaged or too new."""
