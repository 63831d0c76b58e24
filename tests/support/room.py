"""What a room does to a loudspeaker's sound on its way to the microphone."""

import numpy as np

from asr import RATE


def room_response(delay, ring=0.4):
    """A direct sound `delay` seconds late, and as much energy again that dies by 60 dB in `ring` seconds."""
    times = np.arange(round(ring * RATE)) / RATE
    response = np.random.default_rng(0).standard_normal(len(times)) * 10 ** (-3 * times / ring)
    response /= np.linalg.norm(response)
    response[0] = 1
    return np.pad(0.4 * response, (round(delay * RATE), 0)).astype(np.float32)


def convolve(samples, response):
    length = len(samples) + len(response) - 1
    size = 1 << length.bit_length()
    return np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size))[:length].astype(np.float32)
