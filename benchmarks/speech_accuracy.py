"""Character errors, and chrF from sound to English beside Whisper small's own translation.

    python -m benchmarks.speech_accuracy [--live]

Whisper's work is cached outside the repository, keyed by the code in asr/, so scoring a new pack takes seconds.
"""

import argparse
import hashlib
import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
import platformdirs
import sacrebleu
from tokenizers import Tokenizer
from tqdm import tqdm

import asr
from asr.audio_file import read_recording
from asr.recogniser import Heard
from asr.whisper.features import log_mel
from asr.whisper.recogniser import WhisperRecogniser
from benchmarks.speech_clips import Clip, error_rate, read_clips
from kouyi import Translator
from kouyi.downloads.store import ModelStore
from kouyi.live.interpret import interpret
from kouyi.live.recording import transcribe
from kouyi.settings import Settings

SETS = ("everyday", "covost2", "fleurs")
CACHE = platformdirs.user_cache_path("kouyi-benchmarks")
MODELS = ModelStore.chosen(Settings()).folder
_ASR = Path(asr.__file__).parent
_RECOGNITION_CODE = [_ASR / "vad.py", _ASR / "segmenter.py", *sorted(_ASR.glob("whisper/*.py"))]


def cached(name: str, clips: list[Clip], compute: Callable[[Clip], Any]) -> dict[Clip, Any]:
    path = CACHE / f"{name}.json"
    known = json.loads(path.read_bytes()) if path.exists() else {}
    CACHE.mkdir(parents=True, exist_ok=True)
    for clip in tqdm([clip for clip in clips if clip.path.name not in known], desc=name, disable=None):
        known[clip.path.name] = compute(clip)
        path.write_text(json.dumps(known))
    return {clip: known[clip.path.name] for clip in clips}


def transcripts(model: str, clips: list[Clip], live: bool) -> dict[Clip, list[Heard]]:
    code = hashlib.sha256(b"".join(path.read_bytes() for path in _RECOGNITION_CODE))
    recogniser = cache(lambda: WhisperRecogniser(MODELS / model, unhurried=not live))

    def hear(clip: Clip) -> list[Any]:
        return [(heard.text, heard.is_english, heard.doubts) for _, heard in transcribe(clip.path, recogniser(), [])]

    rows = cached(f"{model}-{'live' if live else 'recording'}-{code.hexdigest()[:12]}", clips, hear)
    return {clip: [Heard(text, english, tuple(doubts)) for text, english, doubts in rows[clip]] for clip in clips}


def whispers_translations(clips: list[Clip]) -> dict[Clip, str]:
    """As Whisper is usually run: the whole clip in a 30 s window, with a beam of 5."""
    folder = MODELS / "whisper-small"
    model = cache(lambda: ctranslate2.models.Whisper(str(folder), compute_type="int8"))
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
    task = ["<|startoftranscript|>", "<|zh|>", "<|translate|>", "<|notimestamps|>"]

    def translate(clip: Clip) -> str:
        sound = np.concatenate([block for block, _ in read_recording(clip.path)])
        features = ctranslate2.StorageView.from_array(log_mel(sound, 30, 80))
        (result,) = model().generate(features, [task], beam_size=5, max_length=200)
        return str(tokenizer.decode(result.sequences_ids[0])).strip()

    return cached("whisper-small-translations", clips, translate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="whisper-small")
    parser.add_argument("--pack", type=Path)
    parser.add_argument("--live", action="store_true", help="with the settings for a microphone, not a recording")
    args = parser.parse_args()
    sets = {name: read_clips(name) for name in SETS}
    everything = sets["all"] = [clip for clips in sets.values() for clip in clips]
    heard, peer = transcripts(args.model, everything, args.live), whispers_translations(everything)
    translator = Translator(args.pack, home=CACHE / "no-glossary")
    chinese = {clip: "".join(part.text for part in parts) for clip, parts in heard.items()}
    english = {
        clip: " ".join(interpret(part, 0, 0, translator).english for part in parts) for clip, parts in heard.items()
    }
    sets["doubted"] = [clip for clip in everything if any(part.doubts for part in heard[clip])]
    sets["not doubted"] = [clip for clip in everything if clip not in sets["doubted"]]

    print("| clips | count | character errors | chrF, Kouyi | chrF, Whisper small |\n|---|---|---|---|---|")
    for name, clips in sets.items():
        errors = error_rate([clip.chinese for clip in clips], [chinese[clip] for clip in clips])
        references = [[clip.english for clip in clips]]
        ours, theirs = (sacrebleu.corpus_chrf([side[c] for c in clips], references).score for side in (english, peer))
        print(f"| {name} | {len(clips)} | {errors:.1%} | {ours:.1f} | {theirs:.1f} |")


if __name__ == "__main__":
    main()
