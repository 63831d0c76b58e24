"""How often the names that rules find are in a corpus's own English, and how many of its names they find.

python -m benchmarks.names CORPUS.tsv ... [--text FOLDER] [--sample N] [--show]

A rendering is right when the English holds it or a variant, ignoring case, spaces and accents. It is near when each
of its words is like a capitalised word of the English (Stuart for Stewart). Recall is over the capitalised words
inside an English sentence that the corpus never writes in lower case, and that are too rare for the grammar to learn.
"""

import argparse
import random
import re
import time
import unicodedata
from collections import Counter
from difflib import get_close_matches
from pathlib import Path

from smt.corpus import read_pairs
from smt.text.names.evidence import WELL_KNOWN_COUNT
from smt.text.normalise import normalise
from smt.text.prepare import Preparer
from smt.text.tokens import Slot

CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")


def letters(english: str) -> str:
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFD", english).lower())


def is_near(name: str, english: str) -> bool:
    capitalised = [letters(word) for word in re.findall(r"\w+", english) if word[0].isupper()]
    return all(get_close_matches(letters(word), capitalised, cutoff=0.5) for word in name.split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--text", type=Path, default=Path("models/zh-en/text"))
    parser.add_argument("--sample", type=int, default=40_000)
    parser.add_argument("--show", action="store_true", help="print each name found or missed")
    options = parser.parse_args()

    pairs = [pair for path in options.corpora for pair in read_pairs(path)]
    words = Counter(re.findall("[A-Za-z]+", " ".join(english for _, english in pairs)))
    sample = random.Random(0).sample(pairs, min(options.sample, len(pairs)))
    preparer = Preparer(options.text)
    texts = [normalise(chinese) for chinese, _ in sample]
    began = time.process_time()
    all_spans = [preparer.spans(text) for text in texts]
    print(f"spans: {(time.process_time() - began) / len(sample) * 1e6:.0f} µs a sentence")

    found: Counter[str] = Counter()
    right: Counter[str] = Counter()
    near: Counter[str] = Counter()
    for text, spans, (_, english) in zip(texts, all_spans, sample, strict=True):
        names = [span for span in spans if span.slot in (Slot.PERSON, Slot.PLACE)]
        for span in names:
            band = f"precision, {span.slot.name.lower()}, {'certain' if span.certain else 'offered'}"
            band += ", flagged as a guess" if span.doubt else ""
            holds = any(letters(form) in letters(english) for form in (span.english, *span.variants))
            found[band] += 1
            right[band] += holds
            holds = holds or is_near(span.english, english)
            near[band] += holds
            if options.show:
                print(band, holds, text.text[span.start : span.end], span.english, text.text, english, sep="\t")
        for word in CAPITALISED.findall(english):
            if words[word] < WELL_KNOWN_COUNT and not words[word.lower()] and word not in text.original:
                holds = any(letters(word) in letters(span.english) for span in names)
                found["recall"] += 1
                right["recall"] += holds
                holds = holds or any(is_near(word, span.english) for span in names)
                near["recall"] += holds
                if options.show and not holds:
                    print("missed", word, text.text, english, sep="\t")
    for band, total in sorted(found.items()):
        print(f"{band}: {right[band] / total:.1%} right, {near[band] / total:.1%} right or near, of {total}")


if __name__ == "__main__":
    main()
