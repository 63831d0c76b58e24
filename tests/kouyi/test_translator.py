"""The glossary and corrections, through the real decoder."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from kouyi import Translator
from kouyi.errors import KouyiError
from kouyi.stores.glossary import Term

VISIT = "我明天要去看老舅"


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    return Translator(home=tmp_path_factory.mktemp("translator"))


@pytest.fixture
def translator(loaded):
    yield loaded
    for store in loaded.home.iterdir():
        store.unlink()


@pytest.fixture
def english(translator):
    return lambda chinese: translator.translate(chinese).english


def test_a_term_wins_at_once_and_removing_it_restores_the_output(translator, english):
    before = english("我的电脑坏了")
    translator.glossary.add("電腦", "iWidget PRO")
    assert "iWidget PRO" in english("我的电脑坏了") and "iWidget PRO" in english("我的電腦壞了")
    assert english("电脑很贵").count("iWidget PRO") == 1
    assert translator.glossary.remove("电脑")
    assert english("我的电脑坏了") == before


def test_a_term_keeps_its_own_capitals_at_the_start_of_a_sentence(translator, english):
    translator.glossary.add("易贝", "eBay")
    assert english("易贝").startswith("eBay")


def test_a_term_is_not_found_inside_another_word(translator, english):
    translator.glossary.add("马", "Dobbin")
    assert "Dobbin" in english("这是我的马。") and "Dobbin" not in english("我马上来。")


def test_a_name_is_one_word_to_the_glossary(translator, english):
    translator.glossary.add_all([Term("王伟", "David"), Term("张总", "Ms. Zhang")])
    assert "David" in english("王伟先生来了。") and "David" not in english("王伟明来了。")
    assert "Ms. Zhang" in english("张总是我的老板。")


def test_a_corrected_sentence_does_not_run_into_the_next(translator, english):
    translator.correct(VISIT, "Off to Bo's")
    assert english(VISIT + "。") == "Off to Bo's"
    assert english(VISIT + "。我很高兴。").startswith("Off to Bo's. I")


def test_the_sentence_round_a_term_is_still_reordered(translator, english):
    translator.glossary.add_all([Term("星辰", "Star"), Term("星辰科技", "StarTech")])
    result = english("我在星辰科技工作。")
    assert result.index("work") < result.index("StarTech")


def test_another_process_is_seen_at_once(translator, english):
    english(VISIT)
    script = (
        "import pathlib, sys, kouyi.stores.glossary as g; g.Glossary(pathlib.Path(sys.argv[1])).add('老舅', 'Bobo')"
    )
    subprocess.run([sys.executable, "-c", script, translator.home], check=True)
    assert "Bobo" in english(VISIT)


def test_translating_needs_no_home(tmp_path):
    (tmp_path / "file").touch()
    translator = Translator(home=tmp_path / "file" / "home")
    assert "thank" in translator.translate("谢谢").english.lower()
    with pytest.raises(KouyiError, match="Cannot save"):
        translator.correct("谢谢", "Cheers")


def test_threads_share_one_translator(translator, english):
    translator.glossary.add("老舅", "Uncle Bo")
    lines = [f"老舅买了{number}本书。" for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(english, lines)) == list(map(english, lines))


def test_a_corrected_sentence_comes_out_exactly(translator, english):
    translator.correct("好的，我付3.5元。", "okey-dokey , a ¥3.50 it is")
    for same in ("好的，我付3.5元。", "好的我付3.5元", "好的,我付3.5元."):
        assert english(same) == "okey-dokey , a ¥3.50 it is"
    assert "okey-dokey , a ¥3.50 it is" in english("谢谢。好的，我付3.5元。再见。")
    for other in ("好的，我付35元。", "好的，我付3.5元？"):
        assert "¥3.50 it is" not in english(other)


def test_a_correction_teaches_other_sentences_until_it_is_undone(translator, english):
    before = english("老舅喜欢喝茶。")
    correction = translator.correct(VISIT, "I'm going to see Uncle Bo tomorrow")
    assert Term("老舅", "Uncle Bo") in correction.phrases
    assert translator.corrections.all() == [correction]
    assert "Uncle Bo" in english("老舅喜欢喝茶。")
    assert translator.corrections.remove(VISIT + "。")
    assert english("老舅喜欢喝茶。") == before


def test_a_phrase_can_be_forgotten_and_its_sentence_kept(translator, english):
    translator.correct(VISIT, "I'm going to see Uncle Bo tomorrow")
    assert translator.corrections.remove_phrase("老舅")
    assert "Uncle Bo" in english(VISIT) and "Uncle Bo" not in english("老舅喜欢喝茶。")


def test_correcting_again_replaces_what_was_learned(translator, english):
    for name in ("Uncle Bo", "Uncle Max", "Uncle Max"):
        translator.correct(VISIT, f"I'm going to see {name} tomorrow")
    assert "Uncle Max" in english("老舅喜欢喝茶。")
    assert len(translator.corrections.all()) == 1


@pytest.mark.parametrize(
    ("chinese", "corrected", "phrase"),
    [
        ("老舅来了", "Uncle Bo is here.", ("老舅", "Uncle Bo")),
        ("老舅", "Uncle Bo", ("老舅", "Uncle Bo")),
        ("我昨天去看了老舅", "Yesterday she visited Uncle Bo.", ("老舅", "Uncle Bo")),
        ("我的电脑坏了", "My rig is broken.", ("电脑", "rig")),
        ("我们在公司见面吧", "Let's meet at Acme Corp.", ("公司", "Acme Corp")),
        ("我想吃饺子", "I want to eat potstickers.", ("饺子", "potstickers")),
        ("我有三辆自行车", "I have three pushbikes.", ("自行车", "pushbike")),
        ("我们去吃麻辣烫吧", "Let's go get malatang", ("麻辣烫", "malatang")),
        ("我喜欢粥", "I like jook.", ("粥", "jook")),
        ("我明天要去看二姨", "I'm going to see Auntie May tomorrow", ("二姨", "Auntie May")),
        ("老舅和小明去了北京", "Uncle Bo and Simon went to Beijing", ("老舅", "Uncle Bo")),
        ("王小明是我的朋友", "Simon Wong is my friend.", ("王小明", "Simon Wong")),
    ],
)
def test_the_part_that_changed_is_learned(translator, chinese, corrected, phrase):
    assert Term(*phrase) in translator.correct(chinese, corrected).phrases


def test_a_sentence_put_another_way_teaches_nothing_about_common_words(translator):
    assert translator.correct("对不起，这个多少钱？", "Excuse me, what do you charge?").phrases == ()


def test_many_corrections_bring_the_users_wording_forward(translator, english):
    sentences = ["我想要一杯咖啡。", "洗手间在哪里？", "请给我看看菜单。", "这个房间太小了。", "我可以用信用卡吗？"]
    runners_up = [translator.alternatives(sentence, 2)[1].english for sentence in sentences]
    before = list(map(english, sentences))
    for number, wording in enumerate(runners_up * 4):
        translator.corrections.add(f"第{number}句", wording, [])
    after = list(map(english, sentences))
    assert after != before and set(after) & set(runners_up)
    assert after == [translator.alternatives(sentence, 3)[0].english for sentence in sentences]


@pytest.mark.parametrize(
    ("chinese", "corrected"),
    [
        ("他是医生", "She is a doctor."),
        ("他是医生", "Tom is a doctor."),
        ("妈妈在家", "She is at home."),
        ("我去学校", "I went to school."),
        ("我学习中文", "I studied Chinese."),
        ("我购买了手机", "I procured a phone."),
        ("我喜欢咖啡", "I don't like coffee."),
        ("我不喜欢咖啡", "I loathe coffee."),
        ("我三月回国", "I go home in April."),
        ("他五月到上海", "He reaches Shanghai in June."),
        ("我跟不上", "I can't follow."),
        ("这是可能的", "This is impossible."),
        ("我有三个苹果", "I have four apples."),
        ("我有一个孩子", "I have children."),
        ("我们明天见面", "We met yesterday."),
    ],
)
def test_a_change_of_pronoun_tense_negation_or_number_is_not_generalised(translator, english, chinese, corrected):
    assert translator.correct(chinese, corrected).phrases == ()
    assert english(chinese) == corrected


@pytest.mark.parametrize(
    ("chinese", "corrected"), [("Hello", "你好"), ("你好", " "), ("你好", "您好"), ("好" * 1001, "Good"), ("好", "a\0")]
)
def test_a_correction_that_makes_no_sense_is_refused(translator, chinese, corrected):
    with pytest.raises(KouyiError):
        translator.correct(chinese, corrected)
    assert translator.corrections.all() == []
