from collections import Counter

import numpy as np
import pytest
from scipy.special import expit

from smt.errors import InputError
from smt.syntax.maxent import Maxent, Templates
from smt.train.labtg.maxent import Fitted, classifier, feature_matrix, fit_maxent, write_maxent

TEMPLATES = ["a", "b", "a b", "a b c"]


@pytest.fixture
def atoms():
    random = np.random.default_rng(0)
    return {"a": random.integers(2, size=3000), "b": random.integers(2, size=3000), "c": random.zipf(1.5, 3000) % 9999}


def test_onnx_gives_the_trainers_probabilities(tmp_path, atoms):
    known, examples = feature_matrix(Templates(TEMPLATES).keys(atoms))
    trainer = classifier().fit(examples, (atoms["a"] + atoms["c"]) % 3 == 0)
    write_maxent(tmp_path, Fitted(known, trainer.coef_[0], trainer.intercept_[0], {}), templates=TEMPLATES)
    np.testing.assert_allclose(expit(Maxent(tmp_path).logits(atoms)), trainer.predict_proba(examples)[:, 1], atol=1e-6)


def test_a_feature_is_a_set_of_values_seen_five_times(atoms):
    seen = Counter(
        (template, *values)
        for template in TEMPLATES
        for values in zip(*(atoms[name] for name in template.split()), strict=True)
    )
    known, examples = feature_matrix(Templates(TEMPLATES).keys(atoms))
    assert len(known) < len(seen)
    assert sorted(examples.sum(axis=0)) == sorted(count for count in seen.values() if count >= 5)


def test_only_joint_features_learn_what_depends_on_both_blocks(atoms):
    inverted = atoms["a"] != atoms["b"]
    assert fit_maxent([(Templates(["a", "b"]).keys(atoms), inverted)], 1).figures["accuracy"] < 0.85
    assert fit_maxent([(Templates(TEMPLATES).keys(atoms), inverted)], 1).figures["accuracy"] == 1


def test_a_corpus_with_one_order_only_is_refused(atoms):
    with pytest.raises(InputError, match="too few training pairs"):
        fit_maxent([(Templates(TEMPLATES).keys(atoms), np.zeros(3000, bool))], 1)


def test_the_bias_makes_up_for_examples_left_out(tmp_path):
    random = np.random.default_rng(0)
    atom = random.integers(2, size=40_000)
    inverted = random.random(len(atom)) < np.where(atom, 0.3, 0.05)
    kept = inverted | (random.random(len(atom)) < 0.2)
    write_maxent(
        tmp_path, fit_maxent([(Templates(["a"]).keys({"a": atom[kept]}), inverted[kept])], 0.2), templates=["a"]
    )
    assert expit(Maxent(tmp_path).logits({"a": np.arange(2)})) == pytest.approx([0.05, 0.3], rel=0.2)
