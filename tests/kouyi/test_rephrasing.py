import pytest

from kouyi import Translator
from kouyi.rephrasing import rephrase_part, rephrase_text
from smt.text.english import join_words


@pytest.fixture
def translator():
    return Translator()


def test_other_translations_differ_from_the_one_shown_and_from_each_other(translator):
    translation = translator.translate("我想喝水。")
    others = [other.english for other in rephrase_text(translator, translation, 4)]
    assert len({translation.english, *others}) == 5


@pytest.mark.parametrize("sentence", [0, 1])
def test_only_the_chosen_phrase_of_the_chosen_sentence_changes(translator, sentence):
    translation = translator.translate("我的朋友在北京学中文。我的朋友在北京学中文。")
    tree = translation.derivations[sentence]
    node = list(tree.walk())[-1]
    first, last = node.english_range
    others = rephrase_part(translator, translation, sentence, node, 3)
    assert others
    for other in others:
        expected = [each.english for each in translation.derivations]
        expected[sentence] = join_words([*tree.english_words[:first], other.wording, *tree.english_words[last:]])
        assert other.english.lower() == " ".join(expected).lower() != translation.english.lower()


def test_every_clause_of_a_sentence_that_was_cut_has_other_translations(translator):
    clauses = ["我的朋友每天早上都在学校附近的公园里跑步", "然后再去火车站接从上海来的同事", "因为他不知道怎么去酒店"]
    translation = translator.translate("，".join(clauses * 3) + "。")
    assert len(translation.derivations) > 1
    for sentence, tree in enumerate(translation.derivations):
        (other,) = rephrase_part(translator, translation, sentence, tree, 1)
        expected = [each.english for each in translation.derivations]
        expected[sentence] = other.wording
        assert other.english.lower() == " ".join(expected).lower()
