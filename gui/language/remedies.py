"""Messages are worded for the command line. Where one ends by naming a command, the window gives its own remedy."""

import re

from gui.language import tr, tr_message

_ADVICE = re.compile(r"(?:\A|(?<=\. ))(?:(?!\. ).)*?(?:`|: )kouyi (\w+ [\w-]+).*")


def without_commands(message: str) -> str:
    """As `tr_message`, for people who never open a terminal."""
    advice = _ADVICE.search(message)
    if not advice or advice[1] not in _remedies():
        return tr_message(message)
    return f"{tr_message(message[: advice.start()].rstrip())} {_remedies()[advice[1]]}".strip()


def _remedies() -> dict[str, str]:
    return {
        "models get": tr("Download one under Models, then try again."),
        "models list": tr("Download or choose a model under Models. Typing works without one."),
        "models add": tr("Try again later, or get the model another way and choose “Add from a folder”."),
        "models remove": tr("Remove it under Models or delete its folder, then download it again."),
        "listen --list-devices": tr("Choose a microphone under Settings. Typing works without one."),
        "translate --json": tr("Translate a shorter part to see its doubts."),
    }
