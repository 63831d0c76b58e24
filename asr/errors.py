"""Errors whose messages are written for the user. All are failures to read something, hence OSError."""


class DeviceError(OSError):
    """A microphone or speaker that is missing, or will not open."""


class DeviceLostError(DeviceError):
    """A device that was working and has gone."""


class RecordingError(OSError):
    """A file whose sound cannot be read."""


class ModelError(OSError):
    """A speech model that cannot be loaded."""


class Interrupted(OSError):
    """Recognition that its caller gave up."""
