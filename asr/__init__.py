"""Sound to Chinese text. Inside this package, sound is mono float32 at RATE."""

RATE = 16_000
