"""The error that users are meant to read."""

from smt.errors import InputError, PackError


class KouyiError(Exception):
    """Something the user can put right. The message names the cause and, where there is one, the remedy."""


# What a command or the window reports in a sentence, where anything else is a bug.
USER_ERRORS = (KouyiError, InputError, PackError, OSError)


def explain(error: BaseException) -> str:
    """One of USER_ERRORS, without the "[Errno 2]" that means nothing to a user."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
