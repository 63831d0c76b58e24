"""How long the text pipeline takes to load, for a usual sentence, and as awkward lines grow tenfold.

python -m benchmarks.prepare SENTENCES.tsv [--text FOLDER]
"""

import argparse
import itertools
import re
import time
from pathlib import Path

from smt.corpus import read_pairs
from smt.text.prepare import Preparer

REPEATED = ("王", "嗯", "斯·", "“", "(a", "{", "a ", "a.", "1,", "😀", "<a b=c ", "http://a/北", "北京市", "科技", " ")


def seconds(preparer: Preparer, lines: list[str]) -> float:
    began = time.process_time()
    for line in lines:
        preparer.sentences(line)
    return time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sentences", type=Path)
    parser.add_argument("--text", type=Path, default=Path("models/zh-en/text"))
    options = parser.parse_args()

    began = time.process_time()
    preparer = Preparer(options.text)
    preparer.sentences("你好")
    print(f"loading and a first sentence: {(time.process_time() - began) * 1e3:.0f} ms")

    lines = [chinese for chinese, _ in read_pairs(options.sentences)]
    bare = [re.sub(r"\W", "", line) for line in lines]
    for name, sample in (("as written", lines), ("without punctuation", bare)):
        print(f"a sentence {name}: {seconds(preparer, sample) / len(sample) * 1e6:.0f} µs")

    for name, unit in (("run-on text", "".join(bare)), *((repr(unit), unit) for unit in REPEATED)):
        line = "好" + "".join(itertools.islice(itertools.cycle(unit), 100_000)) + "好"
        short, long = seconds(preparer, [line[:10_000]]), seconds(preparer, [line])
        print(f"{name}: {short * 1e3:.0f} ms for 10,000 characters, {long * 1e3:.0f} ms for 100,000")


if __name__ == "__main__":
    main()
