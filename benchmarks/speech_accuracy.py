"""Character errors, and chrF from sound to English beside Whisper small's own translation.

    python -m benchmarks.speech_accuracy

Whisper's work is cached outside the repository, keyed by the code in asr/, so scoring a new pack takes seconds.
"""

import argparse
import hashlib
import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs
import sacrebleu
from tqdm import tqdm

import asr
from asr.recogniser import Heard
from asr.whisper.recogniser import WhisperRecogniser
from benchmarks.speech_clips import Clip, error_rate, read_clips
from benchmarks.speech_peer import WhisperTranslator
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


def transcripts(model: str, clips: list[Clip]) -> dict[Clip, list[Heard]]:
    code = hashlib.sha256(b"".join(path.read_bytes() for path in _RECOGNITION_CODE))
    recogniser = cache(lambda: WhisperRecogniser(MODELS / model))

    def hear(clip: Clip) -> list[Any]:
        return [(heard.text, heard.is_english, heard.doubts) for _, heard in transcribe(clip.path, recogniser(), [])]

    rows = cached(f"{model}-{code.hexdigest()[:12]}", clips, hear)
    return {clip: [Heard(text, english, tuple(doubts)) for text, english, doubts in rows[clip]] for clip in clips}


def whispers_translations(clips: list[Clip]) -> dict[Clip, str]:
    peer = cache(lambda: WhisperTranslator(MODELS / "whisper-small"))
    return cached("whisper-small-translations", clips, lambda clip: peer().translate(clip.path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="whisper-small")
    parser.add_argument("--pack", type=Path)
    args = parser.parse_args()
    sets = {name: read_clips(name) for name in SETS}
    everything = sets["all"] = [clip for clips in sets.values() for clip in clips]
    heard, peer = transcripts(args.model, everything), whispers_translations(everything)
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
