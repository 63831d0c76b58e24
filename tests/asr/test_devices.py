import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pytest

from asr import RATE, devices
from asr.capture import Playback, capture
from asr.devices import portaudio
from asr.errors import DeviceError, DeviceLostError
from tests.support.sound import silence, wait_until

TONE = (0.3 * np.sin(2 * np.pi * 1000 * np.arange(RATE // 2) / RATE)).astype(np.float32)


@contextmanager
def capturing(source):
    blocks, stop = [], threading.Event()

    def run():
        for heard, _ in capture(devices.find_source(source), stop, Playback()):
            blocks.append(heard)

    with ThreadPoolExecutor() as pool:
        running = pool.submit(run)
        try:
            wait_until(lambda: blocks or (running.done() and running.result()), "the first sound")
            yield blocks, running
        finally:
            stop.set()


def assert_holds_tone(blocks):
    sound = np.concatenate(blocks)
    assert np.abs(np.fft.rfft(sound)).argmax() * RATE / len(sound) == pytest.approx(1000, abs=3)
    assert np.sum(sound**2) == pytest.approx(np.sum(TONE**2), rel=0.25)


@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (8000, 2), (44100, 1), (44100, 2), (48000, 1), (48000, 2)])
def test_any_rate_and_channels_by_name_and_as_the_default(sound_server, rate, channels):
    name = f"usb{rate}x{channels}"
    sound_server.add_microphone(name, rate, channels)
    sound_server.pactl("set-default-source", name)
    try:
        with capturing(name) as (by_name, _), capturing("") as (by_default, _):
            sound_server.play(np.concatenate([silence(0.1), TONE, silence(0.1)]), name)
    finally:
        sound_server.unplug(name)
        sound_server.pactl("set-default-source", "mic")
    assert_holds_tone(by_name)
    assert_holds_tone(by_default)


def test_the_computers_own_sound_is_listed_last_and_recorded(sound_server):
    sources = devices.sources()
    assert not sources[0].loopback
    assert devices.Device("spk.monitor", "Monitor of spk", loopback=True) in sources
    with capturing(devices.source_named("of SPK").id) as (blocks, _):
        sound_server.play(TONE, speaker="spk")
    assert_holds_tone(blocks)


@pytest.mark.parametrize("source", ["", "mic"])
def test_an_unplugged_microphone_is_reported_within_two_seconds_and_can_be_used_again(sound_server, source):
    with capturing(source) as (blocks, running):
        sound_server.unplug("mic")
        captured = sum(map(len, blocks))
        try:
            with pytest.raises(DeviceLostError, match="disconnected"):
                running.result(60)
        finally:
            sound_server.add_microphone("mic")
    assert sum(map(len, blocks)) - captured < 2 * RATE  # by the sound's clock, which a busy machine does not stretch
    with capturing(source) as (blocks, _):
        sound_server.play(TONE)
    assert_holds_tone(blocks)


def test_a_device_that_just_goes_quiet_is_reported(sound_server):
    with capturing("mic") as (_, running):
        sound_server.pactl("suspend-sink", "mic_feed", "1")
        try:
            with pytest.raises(DeviceLostError):
                running.result(60)
        finally:
            sound_server.pactl("suspend-sink", "mic_feed", "0")


def test_the_speakers_monitor_is_never_taken_for_the_default_microphone(sound_server):
    sound_server.pactl("set-default-source", "spk.monitor")
    try:
        found = devices.find_source("")
    finally:
        sound_server.pactl("set-default-source", "mic")
    assert found.id
    assert not found.loopback


@pytest.mark.parametrize(("name", "message"), [("trombone", "is not connected.*“mic”"), ("monitor", "matches several")])
def test_a_wrong_name_gets_the_choices(sound_server, name, message):
    with pytest.raises(DeviceError, match=message):
        devices.source_named(name)


def test_a_source_that_has_gone_is_not_replaced_by_one_with_a_similar_name(sound_server):
    with pytest.raises(DeviceError, match="is not connected"):
        devices.find_source("spk")


def test_portaudio_lists_and_plays_as_it_does_where_there_is_no_sound_server(sound_server):
    assert "pulse" in [device.id for device in portaudio.outputs()]
    with sound_server.recording() as heard, portaudio.open_output("", RATE) as write:
        write(np.tile(TONE, 4))
        heard.wait_for_sound(0.5)
    assert np.abs(np.fft.rfft(heard.samples, 8 * RATE)).argmax() / 8 == pytest.approx(1000, abs=10)


def test_playback_forgets_what_has_been_played_while_nobody_listened():
    playback = Playback()
    playback.add(np.ones(RATE // 100, np.float32))
    time.sleep(0.02)
    playback.catch_up()
    assert not playback.take(RATE).any()
