"""What each feature means, for people who are not programmers. Related features share a meaning."""

from typing import NamedTuple


class Meaning(NamedTuple):
    english: str
    chinese: str


_MEANINGS = {
    Meaning("Reads like English", "英文是否通顺"): "language_model class_model",
    Meaning("Usual translation of the phrase", "短语的常见译法"): (
        "english_given_chinese chinese_given_english english_given_speech"
    ),
    Meaning("Usual translation of its words", "各个词的常见译法"): "lexical_english lexical_chinese dictionary",
    Meaning("How often it has been seen", "见过的次数"): "sightings seen_once",
    Meaning("Words left out or added", "漏掉或添加的词"): "dropped_words added_words deletions",
    Meaning("Negation kept", "否定是否保留"): "changed_negation",
    Meaning("Length", "长度"): "words",
    Meaning("How the pieces are joined", "片段的拼接方式"): "phrases one_gap two_gaps glue straight",
    Meaning("Word order changed", "语序的调整"): "swapped_gaps inverted",
    Meaning("Clauses kept apart", "分句是否分开"): "mark_in_gap swap_across_mark",
    Meaning("Read as a name or number", "当作名称或数字"): "offered_names offered_numbers offered_words",
    Meaning("Word order suits the words", "语序是否合乎用词"): "merge_order",
    Meaning("Word order suits the grammar", "语序是否合乎句法"): (
        "annotated_merge_order annotated_gap_order merge_inversion rule_inversion inverting_rules"
    ),
    Meaning("Usual translation in this role", "短语在此句法位置的译法"): (
        "english_given_annotated annotated_given_english annotation_seen"
    ),
    Meaning("How the Chinese words group", "中文词语的组合方式"): "word_topology",
    Meaning("Suits the surrounding words", "是否符合上下文"): "word_choice word_insertion word_omission",
    Meaning("The wording one would expect", "是否为预期的措辞"): "draft_words draft_pairs",
    Meaning("The whole sentence makes sense", "整句是否达意"): "neural neural_unknown",
}
_BY_NAME = {name: meaning for meaning, names in _MEANINGS.items() for name in names.split()}


def describe(name: str) -> Meaning:
    return _BY_NAME.get(name, Meaning(name, name))
