"""The session's problems, with the remedies that the window has."""

from gui.adapters.models import Models
from gui.language import tr
from gui.language.remedies import without_commands
from kouyi.live.events import Problem, Trouble


def trouble_text(problem: Problem, models: Models) -> str:
    match problem.kind:
        case Trouble.NO_DEVICE:
            return tr(
                "Kouyi cannot open a microphone. Plug one in or choose another, then try again. Typing still works."
            )
        case Trouble.UNPLUGGED:
            return tr("The microphone was unplugged. Plug it back in or choose another, then try again.")
        case Trouble.SILENT:
            return tr(
                "No sound is coming in. Check that the microphone is not muted and that Kouyi may use it, "
                "or choose another. Typing still works."
            )
        case Trouble.NO_MODEL if models.recogniser is None and models.downloads:
            return tr("The speech model is still downloading. Typing works meanwhile.")
        case Trouble.NO_MODEL if models.recogniser is None:
            return tr("Kouyi needs a speech model before it can listen. Typing works without one.")
    return without_commands(problem.message)
