from dataclasses import replace

import numpy as np
import pytest

from kouyi.paths import SHIPPED_PACK
from smt.engine import Engine
from smt.evaluate.experiment import Experiment, Result, Row, comparison, markdown_table
from smt.evaluate.metrics import BleuCounter, score
from smt.evaluate.references import ReferenceSet
from smt.pack.folder import Pack
from smt.systems import SYSTEMS

PAIRS = {
    "我想买一张去北京的票。": "I want to buy a ticket to Beijing.",
    "请问洗手间在哪里？": "Excuse me, where is the restroom?",
    "他每天早上都喝咖啡。": "He drinks coffee every morning.",
}
SENTENCES = ReferenceSet("sentences", list(PAIRS), [[english] for english in PAIRS.values()])


def test_a_row_is_scored_as_sacrebleu_scores_it_and_only_once(tmp_path):
    pack = Pack(SHIPPED_PACK)
    experiment = Experiment(tmp_path / "results", [(SENTENCES, 1.0)], rounds=1)
    row = Row("hiero", lambda: pack, SYSTEMS["hiero"], pack.manifest.weights["hiero"])
    engine = Engine(pack, row.system, experiment.weights(row, 0))
    expected = score([engine.translate(line).english for line in SENTENCES.sources], SENTENCES).bleu
    assert experiment.run(row, [SENTENCES]).bleu(["sentences"]) == pytest.approx(expected)

    experiment.run(row, [replace(SENTENCES.part(slice(2)), name="later")])
    without_a_pack = replace(row, pack=lambda: pytest.fail("a finished row was computed again"))
    assert experiment.run(without_a_pack, [SENTENCES]).bleu(["sentences"]) == pytest.approx(expected)


def test_a_table_compares_each_row_with_the_baseline():
    counter, english = BleuCounter(SENTENCES), list(PAIRS.values())
    perfect, cut_short = (counter.table(lines) for lines in (english, [line[:-9] for line in english]))
    baseline, better = Result({"a": np.array([cut_short, cut_short])}), Result({"a": np.array([perfect, cut_short])})
    low = baseline.bleu(["a"])
    assert markdown_table([comparison(result, baseline, ["a"]) for result in (baseline, better)]).splitlines() == [
        "| a | mean | gain | p |",
        "| --- | --- | --- | --- |",
        f"| {low:.2f} | {low:.2f} |  |  |",
        f"| {(100 + low) / 2:.2f} | {(100 + low) / 2:.2f} | +{(100 - low) / 2:.2f} | 0.001 |",
    ]
