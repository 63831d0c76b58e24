"""`kouyi evaluate`: score systems on a test set."""

import argparse
from pathlib import Path

from tqdm import tqdm

from kouyi.paths import SHIPPED_PACK
from smt.engine import Engine
from smt.evaluate.metrics import BOOTSTRAP_SAMPLES, BOOTSTRAP_SEED, BleuCounter, paired_bootstrap, score
from smt.evaluate.references import ReferenceSet
from smt.pack.folder import Pack


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("test", type=Path, metavar="TEST.tsv", help="Chinese, then one or more references, to a row")
    parser.add_argument(
        "--system", nargs="+", action="extend", metavar="NAME", help="each after the first is compared with the first"
    )
    parser.add_argument("--pack", type=Path, default=SHIPPED_PACK, metavar="DIR")


def run(args: argparse.Namespace) -> int:
    """The user's glossary and corrections play no part."""
    test, pack = ReferenceSet.read(args.test), Pack(args.pack)
    engines = [Engine(pack, name) for name in args.system or [None]]
    counter, baseline = BleuCounter(test), None
    print(f"{'system':8} {'BLEU':>6} {'chrF':>6} {'length':>7} {'p':>6}")
    for engine in engines:
        output = [engine.translate(line).english for line in tqdm(test.sources, engine.name, leave=False, disable=None)]
        scores, counts = score(output, test), [counter.table(output)]
        chance = f"{paired_bootstrap(baseline, counts):.3f}" if baseline else "-"
        baseline = baseline or counts
        print(f"{engine.name:8} {scores.bleu:6.2f} {scores.chrf:6.2f} {scores.length_ratio:7.3f} {chance:>6}")
    print(f"\nBLEU: {scores.bleu_signature}\nchrF: {scores.chrf_signature}")
    if len(engines) > 1:
        print(
            f"p: the share of {BOOTSTRAP_SAMPLES:,} paired resamples (seed {BOOTSTRAP_SEED}) "
            f"in which a system's BLEU is no better than {engines[0].name}'s"
        )
    if test.spells_numbers:
        print("The references have no digits, so the output's numbers were spelt out.")
    return 0
