"""What each of the base system's features adds: `hiero` is tuned again without it.

python -m benchmarks.remedies HELD_BACK.tsv TUNE.tsv ...

HELD_BACK.tsv is prepare/held-back.tsv in training's work folder, of which every second pair is used.
"""

import argparse
from pathlib import Path

import numpy as np

from kouyi.paths import SHIPPED_PACK
from smt.engine import Engine
from smt.evaluate.experiment import markdown_table
from smt.evaluate.metrics import BleuCounter, bleu_of, paired_bootstrap
from smt.evaluate.references import ReferenceSet
from smt.pack.folder import Pack
from smt.search.decoder import Decoder
from smt.systems import SYSTEMS
from smt.train.tune import tune

ROUNDS = 1
LEFT_OUT = {
    "nothing": (),
    "the word-class language model": ("class_model",),
    "rule scores from the corpora close to speech": ("english_given_speech",),
    "how often a rule was seen": ("sightings", "seen_once"),
    "dropped and added words": ("dropped_words", "added_words"),
    "changed negation": ("changed_negation",),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("held_back", type=Path)
    parser.add_argument("tune", type=Path, nargs="+")
    options = parser.parse_args()

    pack, system = Pack(SHIPPED_PACK), SYSTEMS["hiero"]
    sets = [(ReferenceSet.read(path), 1.0) for path in options.tune]
    held_back = ReferenceSet.read(options.held_back).part(slice(None, None, 2))
    counter, rows, whole = BleuCounter(held_back), [], None
    for name, features in LEFT_OUT.items():
        tuned = tune(Decoder(pack, system), sets, ROUNDS, pack.manifest.weights["hiero"], without=features)
        engine = Engine(pack, system, tuned.weights)
        counts = [counter.table([engine.translate(line).english for line in held_back.sources])]
        rows.append(
            {
                "left out": name,
                "tuning sets": f"{np.mean(list(tuned.bleu.values())):.2f}",
                "held back": f"{bleu_of(counts[0].sum(axis=0)):.2f}",
                "p": f"{paired_bootstrap(counts, whole):.3f}" if whole else "",
            }
        )
        whole = whole or counts
    print(markdown_table(rows))


if __name__ == "__main__":
    main()
