"""How late a played sound reaches the microphone, by GCC-PHAT (Knapp and Carter 1976).

Throughout, `played` begins LONGEST_DELAY samples before `heard`, and they end together.
"""

import numpy as np

from asr import RATE

LONGEST_DELAY = round(1.28 * RATE)  # allows for Bluetooth, and for the devices' buffers
_CLEAR_PEAK = 9.0  # standard deviations; below this there is no echo, as with headphones
_EDGE = RATE // 2
_DRIFT = 4  # samples; two devices' clocks differ a little
_DECISIVE, _BEYOND_CHANCE = 3.0, 6.0


def delays_by_sample(heard: np.ndarray, played: np.ndarray) -> np.ndarray | None:
    """None if there is no echo. The delay may jump once, as it does when a busy computer lets a buffer run dry."""
    usual = _delay(heard, played)
    if usual is None:
        return None
    first = _delay(heard[: 2 * _EDGE], played[: LONGEST_DELAY + 2 * _EDGE])
    last = _delay(heard[-_EDGE:], played[-_EDGE - LONGEST_DELAY :])
    for before, after in ((usual, last), (first, usual)):
        if before is None or after is None or abs(before - after) <= _DRIFT:
            continue
        if jump := _jump(heard, played, before, after):
            return np.where(np.arange(len(heard)) < jump, before, after)
    return np.full(len(heard), usual)


def _delay(heard: np.ndarray, played: np.ndarray) -> int | None:
    size = 1 << len(played).bit_length()
    cross = np.fft.rfft(played, size) * np.fft.rfft(heard, size).conj()
    if not cross.any():
        return None
    strength = np.abs(cross)
    match = np.abs(np.fft.irfft(cross / (strength + 0.01 * strength.mean()), size)[LONGEST_DELAY::-1])
    return int(match.argmax()) if match.max() > _CLEAR_PEAK * np.sqrt(np.mean(match**2)) else None


def _jump(heard: np.ndarray, played: np.ndarray, before: int, after: int) -> int | None:
    """Where one delay gives way to the other. None if both hold throughout, as a wall's reflection does."""
    heard, played = _whitened(heard), _whitened(played)
    old, new = (heard * played[LONGEST_DELAY - delay :][: len(heard)] for delay in (before, after))
    at = int((np.abs(np.cumsum(old)) + np.abs(new.sum() - np.cumsum(new))).argmax())
    return at if _prevails(old[:at], new[:at]) and _prevails(new[at:], old[at:]) else None


def _prevails(products: np.ndarray, rival: np.ndarray) -> bool:
    return bool(abs(products.sum()) > max(_DECISIVE * abs(rival.sum()), _BEYOND_CHANCE * np.linalg.norm(products)))


def _whitened(samples: np.ndarray) -> np.ndarray:
    size = 1 << len(samples).bit_length()
    spectrum = np.fft.rfft(samples, size)
    envelope = np.convolve(np.abs(spectrum), np.hanning(255), "same")
    return np.fft.irfft(spectrum / (envelope + 0.01 * envelope.mean()), size)[: len(samples)]
