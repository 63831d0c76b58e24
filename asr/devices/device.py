"""What the two ways of reaching a device have in common."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from asr.errors import DeviceError, DeviceLostError

BLOCK_SECONDS = 0.064  # most of the cost of idle listening is per block
WATCH_SECONDS = 0.5
OUTPUT_BUFFER_SECONDS = 0.12  # enough to ride out a busy moment, and little enough to stop at once

Deliver = Callable[[np.ndarray, float], None]  # takes a (frames, channels) block and its rate, and must not wait


@dataclass(frozen=True)
class Device:
    id: str
    name: str
    loopback: bool = False  # whether it is the computer's own sound

    def lost(self) -> DeviceLostError:
        return DeviceLostError(f"{self.name} was disconnected. Plug it in again, or choose another source.")

    def refused(self, reason: Exception) -> DeviceError:
        return DeviceError(
            f"{self.name} would not open ({reason}). Close any program that is using it, "
            "and check that the system's privacy settings let Kouyi use the microphone."
        )


def speaker_failed(reason: Exception) -> DeviceError:
    return DeviceError(f"The speaker cannot be used ({reason}). Connect one, or choose another in the settings.")
