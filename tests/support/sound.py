"""A private PulseAudio with a virtual microphone (`mic`) and speaker (`spk`)."""

import os
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr

from asr import RATE
from tests.support.room import convolve, room_response

_RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]


def wait_until(condition, what="the condition", timeout=120):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.02)
    return result


def read_samples(path):
    samples, rate = soundfile.read(path, dtype="float32")
    return soxr.resample(samples, rate, RATE)


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def espeak(text, voice="en-us"):
    """Synthetic speech, with no silence around it. Its Mandarin is too poor for Whisper."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["espeak-ng", "-v", voice, "-w", f"{folder}/said.wav", "--", text], check=True)
        return np.trim_zeros(read_samples(f"{folder}/said.wav").round(4))


class Recording:
    def __init__(self, stream):
        self._data = bytearray()
        threading.Thread(target=self._read, args=(stream,), daemon=True).start()

    @property
    def samples(self):
        data = bytes(self._data)
        return np.frombuffer(data, "<f4", len(data) // 4)

    def seconds_of_sound(self):
        samples = self.samples
        frames = samples[: len(samples) // 160 * 160].reshape(-1, 160)
        return int((np.abs(frames).max(axis=1, initial=0) > 0.01).sum()) / 100

    def wait_for_sound(self, seconds=0.2):
        wait_until(lambda: self.seconds_of_sound() >= seconds, "sound at the speaker")

    def wait_for_more(self, seconds):
        length = len(self._data) + 4 * seconds * RATE
        wait_until(lambda: len(self._data) >= length, "the recording to go on")

    def _read(self, stream):
        with suppress(ValueError):  # the recording's end closes the stream
            while chunk := stream.read1():
                self._data += chunk


class SoundServer:
    def __init__(self, folder):
        self.environment = {
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_RUNTIME_PATH": str(folder),
            "PULSE_STATE_PATH": str(folder),
        }
        self._modules = {}
        options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes"]
        protocol = f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1"
        self._environment = os.environ | self.environment | {"HOME": str(folder)}
        self._process = subprocess.Popen(
            ["pulseaudio", *options, "-L", protocol], env=self._environment, stderr=subprocess.DEVNULL
        )
        wait_until(Path(folder, "socket").exists, "PulseAudio")
        self.add_speaker("spk")
        self.add_microphone("mic")
        self.pactl("set-default-sink", "spk")
        self.pactl("set-default-source", "mic")

    def pactl(self, *arguments):
        command = ["pactl", *arguments]
        return subprocess.run(command, env=self._environment, check=True, capture_output=True, text=True).stdout

    def add_speaker(self, name, rate=48000, channels=2):
        shape = [f"rate={rate}", f"channels={channels}", f"sink_properties=device.description={name}"]
        # Without norewinds, capture starts up to 2 s late.
        self._modules[name] = self.pactl("load-module", "module-null-sink", f"sink_name={name}", "norewinds=1", *shape)

    def add_microphone(self, name, rate=48000, channels=2):
        """Also plugs in again one that was unplugged."""
        if f"{name}_feed" not in self._modules:
            self.add_speaker(f"{name}_feed", rate, channels)
        naming = [f"source_name={name}", f"source_properties=device.description={name}"]
        self._modules[name] = self.pactl("load-module", "module-remap-source", f"master={name}_feed.monitor", *naming)
        if name == "mic":
            self.pactl("set-default-source", name)

    def unplug(self, name):
        self.pactl("unload-module", self._modules.pop(name).strip())

    def play(self, sound, microphone="mic", *, speaker=None):
        """Plays a file or samples into a microphone, or else a speaker, and returns when they have been heard."""
        samples = sound if isinstance(sound, np.ndarray) else read_samples(sound)
        command = ["pacat", *_RAW, "--latency-msec=500", "-d", speaker or f"{microphone}_feed"]
        subprocess.run(command, input=samples.astype("<f4").tobytes(), env=self._environment, check=True)

    @contextmanager
    def recording(self, speaker="spk"):
        command = ["parec", *_RAW, "--latency-msec=30", "-d", f"{speaker}.monitor"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=self._environment) as recorder:
            try:
                recording = Recording(recorder.stdout)
                recording.wait_for_more(0.05)
                yield recording
            finally:
                recorder.kill()

    @contextmanager
    def room(self, delay):
        """Feeds the speaker back into the microphone, with reverberation and about `delay` seconds late."""
        buffered = 0.3
        response = room_response(delay - buffered)
        hear = ["parec", *_RAW, "--latency-msec=30", "-d", "spk.monitor"]
        play = ["pacat", *_RAW, f"--latency-msec={buffered * 1000:.0f}", "-d", "mic_feed"]
        source = subprocess.Popen(hear, stdout=subprocess.PIPE, env=self._environment)
        sink = subprocess.Popen(play, stdin=subprocess.PIPE, env=self._environment)

        def reflect():
            ringing = np.zeros(len(response) - 1, np.float32)
            with sink:
                while data := source.stdout.read(4 * RATE // 20):
                    block = np.frombuffer(data, "<f4")
                    sound = convolve(block, response)
                    sound[: len(ringing)] += ringing
                    ringing = sound[len(block) :]
                    sink.stdin.write(sound[: len(block)].tobytes())
                    sink.stdin.flush()

        reflecting = threading.Thread(target=reflect, daemon=True)
        reflecting.start()
        with source:
            try:
                yield
            finally:
                source.kill()
                reflecting.join()

    def close(self):
        self._process.kill()
        self._process.wait()


@pytest.fixture(scope="session")
def sound_server():
    """One for the whole run, because the audio libraries connect once. Leave `mic` and `spk` as you found them."""
    with tempfile.TemporaryDirectory(prefix="pulse-") as folder, pytest.MonkeyPatch.context() as patch:
        server = SoundServer(folder)
        for name, value in server.environment.items():
            patch.setenv(name, value)
        yield server
        server.close()
