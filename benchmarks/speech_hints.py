"""Whether glossary terms help Whisper where they were said, and whether they intrude where they were not.

python -m benchmarks.speech_hints
"""

import lzma
import random

from asr.whisper.hints import misheard_terms
from asr.whisper.recogniser import WhisperRecogniser
from benchmarks.speech_accuracy import MODELS
from benchmarks.speech_clips import SPEECH, error_rate, read_clips
from kouyi.live.recording import transcribe


def dictionary_words() -> list[str]:
    (path,) = (SPEECH.parent / "terms").glob("*cedict*")
    with lzma.open(path, "rt", encoding="utf-8") as entries:
        words = {line.split()[1] for line in entries if not line.startswith("#")}
    return sorted(word for word in words if 2 <= len(word) <= 4)


def main() -> None:
    clips = read_clips("aishell") + read_clips("everyday")
    said, words = " ".join(clip.chinese for clip in clips), dictionary_words()
    glossaries = {
        "none": [],
        "the dictionary words in the clips": [word for word in words if word in said],
        "other dictionary words": random.Random(0).sample([word for word in words if word not in said], 2000),
    }
    whisper = WhisperRecogniser(MODELS / "whisper-small")
    heard = {name: [""] * len(clips) for name in glossaries}
    for number, clip in enumerate(clips):
        for speech, plain in transcribe(clip.path, whisper, []):
            for name, terms in glossaries.items():
                hinted = whisper.hear(speech.samples, "", terms) if misheard_terms(plain.text, terms) else plain
                heard[name][number] += hinted.text
    print("| glossary | terms | character errors |\n|---|---|---|")
    for name, terms in glossaries.items():
        print(f"| {name} | {len(terms)} | {error_rate([clip.chinese for clip in clips], heard[name]):.1%} |")


if __name__ == "__main__":
    main()
