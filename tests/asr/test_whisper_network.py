"""Whisper as ONNX Runtime runs it here, against CTranslate2 on the same file and against plainer ways to the same."""

import itertools
import struct

import ctranslate2
import numpy as np
import pytest

from asr import RATE
from asr.errors import Interrupted
from asr.whisper.features import log_mel
from asr.whisper.model import Model
from asr.whisper.search import log_softmax, search
from asr.whisper.weights import Weights
from asr.whisper.window import Window, window
from tests.support.sound import espeak

TASK = [50258, 50259, 50359, 50363]  # start, English, transcribe, no timestamps


@pytest.fixture(scope="module")
def model(whisper_model):
    return Model(whisper_model)


@pytest.fixture(scope="module")
def speech():
    return espeak("Good morning, doctor.")


@pytest.fixture(scope="module")
def sound(model, speech):
    return model.encode(speech, 0.5)


def chances(logits):
    return np.exp(log_softmax(logits))


def test_it_agrees_with_ctranslate2(model, whisper_model, speech):
    features, frames = log_mel(speech, 6 * RATE, 80), np.arange(300)
    sound = model.network.encode(Window(features, frames, frames, np.ones(300)))
    oracle = ctranslate2.models.Whisper(str(whisper_model), compute_type="int8")
    encoded = oracle.encode(ctranslate2.StorageView.from_array(features))
    assert model.chances(sound, "en") == [pytest.approx(dict(oracle.detect_language(encoded)[0])["<|en|>"], abs=0.1)]
    (expected,) = oracle.generate(encoded, [TASK], beam_size=1, max_length=8, return_no_speech_prob=True)
    tokens = expected.sequences_ids[0][:2]
    logits, _ = model.network.begin(sound, TASK + tokens[:1], [3, 4])
    assert logits.argmax(axis=1).tolist() == tokens
    assert model.decode(sound, "en", "", "", 1).no_speech == pytest.approx(expected.no_speech_prob, abs=0.05)


def test_a_frame_that_stands_for_several_is_as_good_as_its_copies(model, speech):
    merged = window(speech[:RATE], 80, 0)
    weights = np.minimum(merged.weights, 4)
    frames, places = (np.repeat(part, weights) for part in (merged.frames, merged.places))
    windows = (
        Window(merged.features, merged.frames, merged.places, weights),
        Window(merged.features, frames, places, np.ones(len(frames))),
        Window(merged.features, merged.frames, merged.places, np.ones(len(weights))),
    )
    weighted, copied, unweighted = (model.network.encode(each)["sound_23"][:, :50] for each in windows)
    assert np.linalg.norm(weighted - copied) < 0.5 * np.linalg.norm(unweighted - copied)


@pytest.mark.parametrize("seconds", [0.01, 3, 25, 29.5])
def test_a_window_stands_for_thirty_seconds_and_keeps_every_frame_of_speech(seconds):
    made = window(np.ones(round(seconds * RATE), np.float32), 80, 0.5)
    spoken = int(seconds * 50)
    assert made.weights.sum() == 1500
    assert made.frames[:spoken].tolist() == made.places[:spoken].tolist() == list(range(spoken))
    assert len(made.frames) <= spoken + 76
    assert made.frames.max() < made.features.shape[2] // 2 - 1


def test_branches_that_share_a_cache_get_what_each_would_alone(model, sound):
    network, histories = model.network, [TASK]
    _, branches = network.begin(sound, TASK, [3])
    for rows, tokens in [([0, 0, 0], [2205, 2425, 440]), ([0, 1, 1], [2446, 11, 13]), ([2, 2], [2205, 11])]:
        histories = [[*histories[row], token] for row, token in zip(rows, tokens, strict=True)]
        logits, branches = network.extend(sound, branches.chosen(np.array(rows)), np.array(tokens))
    assert branches.holds.shape[1] < len(TASK) + 8  # the dead branches have left the cache
    for history, shared in zip(histories, logits, strict=True):
        (alone,), _ = network.begin(sound, history, [len(history) - 1])
        assert np.abs(chances(shared) - chances(alone)).max() < 0.05


@pytest.mark.parametrize("seed", range(5))
def test_a_wide_beam_finds_what_trying_everything_does(seed):
    """A toy model of two words and an end, which must come after the third word."""
    table = np.random.default_rng(seed).normal(0, 0.3, (3, 3, 3, 3)).astype(np.float32)

    def logits(words):
        return table[(*words, 2, 2, 2)[:3]] + (0 if len(words) < 3 else np.array([-99, -99, 0]))

    class Histories(list):
        def chosen(self, rows):
            return [self[row] for row in rows]

    def extend(histories, tokens):
        longer = Histories((*history, token) for history, token in zip(histories, tokens, strict=True))
        return np.array([logits(words) for words in longer]), longer

    def mean(words):
        return sum(log_softmax(logits(words[:at]))[word] for at, word in enumerate((*words, 2))) / max(1, len(words))

    everything = [words for length in range(4) for words in itertools.product((0, 1), repeat=length)]
    found = search(logits(())[np.newaxis], Histories([()]), extend, end=2, beam=50, longest=9)
    assert found.tokens == max(everything, key=mean)
    assert found.mean == pytest.approx(mean(found.tokens), abs=1e-4)


def test_an_interrupted_network_stops_until_it_is_resumed(model, sound):
    model.network.interrupt()
    with pytest.raises(Interrupted):
        model.chances(sound, "en")
    model.network.resume()
    assert model.chances(sound, "en")[0] > 0.5


def test_half_precision_weights_are_quantised_as_they_are_read(tmp_path):
    def text(string):
        return struct.pack("<H", len(string) + 1) + string.encode() + b"\0"

    matrix = np.random.default_rng(0).normal(size=(3, 5)).astype("<f2")
    head = struct.pack("<I", 6) + text("WhisperSpec") + struct.pack("<II", 3, 1)
    variable = text("weight") + struct.pack("<BIIBI", 2, 3, 5, 4, matrix.nbytes) + matrix.tobytes()
    (tmp_path / "model.bin").write_bytes(head + variable + struct.pack("<I", 1) + text("alias") + text("weight"))
    values, scales = Weights(tmp_path / "model.bin").quantised("alias")
    assert np.allclose(values * scales[:, np.newaxis], matrix, atol=0.02)
