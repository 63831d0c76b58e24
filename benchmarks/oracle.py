"""The BLEU that a perfect choice from `full`'s best translations would score.

python -m benchmarks.oracle TUNE.tsv ...
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kouyi.paths import SHIPPED_PACK
from smt.evaluate.experiment import markdown_table
from smt.evaluate.metrics import bleu_of
from smt.evaluate.references import ReferenceSet
from smt.pack.folder import Pack
from smt.search.decoder import Decoder
from smt.systems import SYSTEMS
from smt.train.pool import Pool

LENGTHS = (1, 10, 30, 100)


def oracle(lists: list[NDArray]) -> float:
    """Each line takes the translation that does most for the whole set, with the other lines' first ones."""
    firsts = np.sum([counts[0] for counts in lists], axis=0)
    return float(bleu_of(np.sum([each[bleu_of(firsts - each[0] + each).argmax()] for each in lists], axis=0)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", type=Path, nargs="+")
    paths = parser.parse_args().sets
    pack, rows = Pack(SHIPPED_PACK), []
    decoder = Decoder(pack, SYSTEMS["full"])
    for path in paths:
        pool = Pool(decoder, ReferenceSet.read(path), 1.0)
        pool.decode(decoder.weight_vector(pack.manifest.weights["full"]), max(LENGTHS))
        lists = pool.lists()
        counts = np.split(lists.counts.astype(np.float64), lists.starts[1:])
        rows.append({"best of": pool.name} | {str(k): f"{oracle([each[:k] for each in counts]):.1f}" for k in LENGTHS})
    print(markdown_table(rows))


if __name__ == "__main__":
    main()
