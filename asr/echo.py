"""Takes Kouyi's own voice out of what the microphone hears, and leaves whoever talks over it.

A call's echo canceller must answer within 10 ms, so it mutes both voices while it is unsure. Here the sound may wait
for a second, which is enough to fit the room to the very stretch being cleaned: first the delay, then a
short filter for each frequency by reweighted least squares, which the other voice barely disturbs because two voices
seldom share a time and a frequency.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from asr.echo_delay import LONGEST_DELAY, delays_by_sample

_WINDOW, _HOP = 1024, 256
_TAPER = np.sqrt(np.hanning(_WINDOW + 1)[:-1] / 2).astype(np.float32)

_BLOCK = 24 * _HOP  # cleaned at a time
_AHEAD = 36 * _HOP  # heard after a block before it is cleaned
_BEHIND = 176 * _HOP  # heard before it, and fitted with it
_TAPS, _EARLY_TAPS = 20, 2  # frames of the room's response, and how many of them precede its strongest path
_RING = _TAPS * _HOP

_PRIOR = np.diag(np.geomspace(0.2, 6, _TAPS)).astype(np.float32)  # later taps are expected to be weaker
_FITS = 3
_MISSED = (0.05, 0.1)  # a frame with less than this share of the echo's power left in it is only echo


class EchoCanceller:
    """Takes what was heard and what was played, sample for sample, and returns the heard sound a little later."""

    def __init__(self) -> None:
        self._heard = np.zeros(_BEHIND, np.float32)
        self._played = np.zeros(LONGEST_DELAY + _RING + _BEHIND, np.float32)  # both end at the present

    def feed(self, heard: np.ndarray, played: np.ndarray) -> np.ndarray:
        self._heard = np.concatenate([self._heard, heard])
        self._played = np.concatenate([self._played, played])
        if not self._played[_BEHIND:].any():
            return self._release(self._heard[_BEHIND:])
        blocks = [np.zeros(0, np.float32)]
        while len(self._heard) >= _BEHIND + _BLOCK + _AHEAD:
            blocks.append(self._release(self._cleaned(_BEHIND + _BLOCK + _AHEAD)[_BEHIND:][:_BLOCK]))
        return np.concatenate(blocks)

    def finish(self) -> np.ndarray:
        return self._release(self._cleaned(len(self._heard))[_BEHIND:])

    def _release(self, samples: np.ndarray) -> np.ndarray:
        self._heard, self._played = self._heard[len(samples) :], self._played[len(samples) :]
        return samples

    def _cleaned(self, length: int) -> np.ndarray:
        heard, played = self._heard[:length], self._played[: LONGEST_DELAY + _RING + length]
        delays = delays_by_sample(heard, played[_RING:])
        if delays is None:
            return heard
        before, after = (_TAPS - 1 - _EARLY_TAPS) * _HOP, _EARLY_TAPS * _HOP
        sources = np.arange(-before, length + after) - np.pad(delays, (before, after), mode="edge")
        aligned = np.pad(played, (0, after))[LONGEST_DELAY + _RING + sources]
        return _waveform(_without_echo(_spectra(heard), _spectra(aligned)))[:length]


def _without_echo(heard: np.ndarray, played: np.ndarray) -> np.ndarray:
    """Both are shaped (frequencies, frames); `played` has a frame more for each tap after the first."""
    recent = np.ascontiguousarray(sliding_window_view(played, _TAPS, axis=1))
    rest = heard
    heard_power, played_power = (np.mean(np.abs(side) ** 2, axis=1, keepdims=True) + 1e-9 for side in (heard, played))
    prior = (played_power / heard_power)[..., np.newaxis] * _PRIOR
    for _ in range(_FITS):
        weights = 1 / (_smooth(np.abs(rest) ** 2) + 0.03 * heard_power)
        weighted = (recent.conj() * weights[..., np.newaxis]).transpose(0, 2, 1)
        echo = (recent @ np.linalg.solve(weighted @ recent + prior, weighted @ heard[..., np.newaxis]))[..., 0]
        rest = heard - echo
    rest = np.where(_smooth(np.abs(rest) ** 2) > 2 * _smooth(np.abs(heard) ** 2), heard, rest)  # a bad fit adds sound
    return rest * _gain(_smooth(np.abs(rest) ** 2) + 1e-12, _ringing(_smooth(np.abs(echo) ** 2)) + 1e-12)


def _gain(rest: np.ndarray, echo: np.ndarray) -> np.ndarray:
    """Turns down what the filter missed (a loudspeaker's distortion, a long ring), given the two powers."""
    loudness = echo.sum(axis=0)
    ratios = rest.sum(axis=0) / loudness
    # Everyone pauses between syllables, so the best frames show how much of the echo is being missed.
    missed = np.clip(10 * np.quantile(ratios[loudness >= 0.2 * loudness.max()], 0.15), *_MISSED)
    return np.clip(1 - 0.07 * missed * echo / rest, 0, 1) * (ratios > missed)


def _ringing(power: np.ndarray) -> np.ndarray:
    """Each frame's power or, if more, what is left of the frames before it in a lively room."""
    held = power.copy()
    for frame in range(1, held.shape[1]):
        np.maximum(held[:, frame], 0.75 * held[:, frame - 1], out=held[:, frame])
    return held


def _smooth(power: np.ndarray) -> np.ndarray:
    padded = np.pad(power, 1, mode="edge")
    across = padded[:-2] + padded[1:-1] + padded[2:]
    return (across[:, :-2] + across[:, 1:-1] + across[:, 2:]) / 9


def _spectra(samples: np.ndarray) -> np.ndarray:
    padded = np.pad(samples, (_WINDOW - _HOP, _WINDOW))
    return np.fft.rfft(sliding_window_view(padded, _WINDOW)[::_HOP] * _TAPER).T


def _waveform(spectra: np.ndarray) -> np.ndarray:
    frames = (np.fft.irfft(spectra.T) * _TAPER).reshape(spectra.shape[1], -1, _HOP)
    overlap = _WINDOW // _HOP
    hops = sum(frames[overlap - 1 - part : len(frames) - part, part] for part in range(overlap))
    return np.ravel(hops).astype(np.float32)
