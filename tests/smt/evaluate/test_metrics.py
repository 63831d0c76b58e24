import subprocess
import sys
from random import Random

import pytest

from smt.errors import InputError
from smt.evaluate.metrics import BleuCounter, bleu_of, paired_bootstrap, score
from smt.evaluate.references import ReferenceSet

WORDS = ["the", "The", "cat", "sat", "don't", "3.5", ",", "mat."]


def random_lines(random, count):
    return [" ".join(random.choices(WORDS, k=random.randint(1, 14))) for _ in range(count)]


def random_set(random, count=150):
    return ReferenceSet("random", ["甲"] * count, [random_lines(random, random.randint(1, 4)) for _ in range(count)])


@pytest.mark.parametrize("seed", range(4))
def test_summed_counts_give_sacrebleus_score(seed):
    test, output = random_set(Random(seed)), random_lines(Random(seed + 9), 150)
    assert bleu_of(BleuCounter(test).table(output).sum(axis=0)) == pytest.approx(score(output, test).bleu)


def test_the_bootstrap_tells_a_real_gain_from_none():
    test = random_set(Random(0))
    counter, noise = BleuCounter(test), random_lines(Random(1), 150)
    better = [references[0] for references in test.references[:40]] + noise[40:]
    before, after = [counter.table(noise)], [counter.table(better)]
    assert paired_bootstrap(before, after) < 0.01
    assert paired_bootstrap(after, before) > 0.99
    assert paired_bootstrap(before, before) == 1


def test_digits_are_spelt_out_only_where_no_reference_has_any():
    english = "Room 021, the 21st, 1,105 yuan, 30% at 3:00 or 4:15"
    assert ReferenceSet("", ["甲"], [["five"]]).as_scored(english) == (
        "Room zero two one, the twenty-first, one thousand one hundred five yuan, "
        "thirty percent at three or four fifteen"
    )
    assert ReferenceSet("", ["甲"], [["5"]]).as_scored(english) == english


def test_a_set_is_read_as_people_save_it(tmp_path):
    path = tmp_path / "set.tsv"
    path.write_bytes(
        '我的测试\r\nChinese\tEnglish\r\n\r\n你好\tHello\tHi\r\n“走”\t"Go," I said.\t\r\n'.encode("gb18030")
    )
    assert ReferenceSet.read(path) == ReferenceSet("set", ["你好", "“走”"], [["Hello", "Hi"], ['"Go," I said.']])
    path.write_text("你好\tHello\n谢谢\n", "utf-8")
    with pytest.raises(InputError, match="no reference translation for “谢谢”"):
        ReferenceSet.read(path)


@pytest.mark.parametrize("name", ["btec-iwslt05", "flores"])
def test_scores_agree_with_the_datas_own_scorer(shared_data, name):
    test, output = shared_data / "test" / f"{name}.tsv", shared_data / "peers" / f"{name}.cdec.en"
    printed = subprocess.check_output([sys.executable, shared_data.parent / "score.py", test, output], text=True)
    lines = output.read_text("utf-8").removesuffix("\n").split("\n")
    assert f"{score(lines, ReferenceSet.read(test)).bleu:.1f}" == printed.strip()
