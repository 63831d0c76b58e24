"""Scores the extracted rules, drops the unsafe ones, and writes the grammar."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.pack.grammar import MAX_SOURCE_SYMBOLS, MAX_TARGET_SYMBOLS, Rules, write_grammar
from smt.pack.vocabulary import FIRST_SLOT, FIRST_WORD, Vocabulary
from smt.text.checks.negation import changed_negations, chinese_negations, english_negations
from smt.text.english import is_word
from smt.text.normalise import has_chinese
from smt.train.lexicon import NOTHING, Lexicon

_BATCH = 100_000
_DISCOUNT = 0.75  # taken from each count, as in Kneser-Ney
_SPEECH_PRIOR = 3.0  # sightings in close corpora that count for as much as all the rest
_FUNCTION_WORD = 0.2  # the share of a word's uses that are unlinked, above which it needs no translation
_FREELY_DROPPED = 0.5  # the same share, above which losing the word costs nothing
_ACCOUNTED_FOR = 0.05  # the least probability with which the other side must translate a content word
_MIN_DELETION_SIGHTINGS = 200
_REVERSAL = 4  # changed negations that a word's opposite counts as, since no later check can see it
_FLOOR = 1e-7


def score_rules(folder: Path, encoded: Path, extracted: Path, links: Path) -> None:
    chinese, english = Vocabulary.read(encoded / "chinese.txt"), Vocabulary.read(encoded / "english.txt")
    lexicon = Lexicon(links)
    with np.load(extracted / "rules.npz") as found:
        deletions = _deletions(lexicon, chinese)
        table = {name: np.concatenate([found[name], deletions[name].astype(found[name].dtype)]) for name in found}
    source, target = table["source"], table["target"]
    batches = [slice(start, start + _BATCH) for start in range(0, len(source), _BATCH)]
    marks = np.array([at >= FIRST_WORD and not is_word(word) for at, word in enumerate(english.words)])
    by_word = [word_scores(source[rows], target[rows], table["links"][rows], lexicon, marks) for rows in batches]
    scores = count_scores(table) | {name: np.concatenate([part[name] for part in by_word]) for name in by_word[0]}
    # A loss that most translators agree on (对 X 来说 is "for X") is no loss.
    scores["dropped_words"] = np.round(scores["dropped_words"] * (1 - table["weight"] / table["source_weight"]) * 5) / 5
    negates = np.array([english_negations([word]) > 0 for word in english.words])[target].any(axis=1)
    reversed_meaning = _link_opposites(source, target, table["links"], lexicon) & ~negates
    changed = _changed_negation(source, target, negates, chinese, english)
    scores["changed_negation"] = np.where(reversed_meaning, _REVERSAL, changed)
    rules = Rules(source, target, table["links"], scores)
    write_grammar(folder, rules.select(_are_safe(rules, chinese, english, marks)), chinese, english)


def count_scores(counts: Mapping[str, NDArray]) -> dict[str, NDArray]:
    sightings = counts["sightings"]
    discounted = counts["weight"] * (1 - _DISCOUNT / sightings)
    forward = discounted / counts["source_weight"]
    close = np.maximum(counts["close"] - _DISCOUNT, 0)
    return {
        "english_given_chinese": np.log10(forward),
        "chinese_given_english": np.log10(discounted / counts["target_weight"]),
        "english_given_speech": np.log10((close + _SPEECH_PRIOR * forward) / (counts["source_close"] + _SPEECH_PRIOR)),
        "sightings": np.minimum(np.log2(sightings).round(), 7) * np.log10(2),
        "seen_once": sightings == 1,
        "dictionary": counts["dictionary"],
    }


def word_scores(
    source: NDArray, target: NDArray, links: NDArray, lexicon: Lexicon, marks: NDArray
) -> dict[str, NDArray]:
    """Lexical weights (Koehn et al. 2003), and the content words that the other side does not explain.

    `marks` says which English ids are punctuation.
    """
    is_source, is_target = source >= FIRST_SLOT, target >= FIRST_SLOT
    rule, at, english_at = (is_source[:, :, None] & is_target[:, None, :]).nonzero()
    counts = np.zeros((len(source), MAX_SOURCE_SYMBOLS, MAX_TARGET_SYMBOLS), np.float32)
    counts[rule, at, english_at] = lexicon.counts(source[rule, at], target[rule, english_at])
    linked = links[:, None, :] >> np.arange(MAX_SOURCE_SYMBOLS, dtype=np.uint8)[:, None] & 1
    source_totals, target_totals = lexicon.chinese_totals[source], lexicon.english_totals[target]
    forward, backward = counts / source_totals[:, :, None], counts / target_totals[:, None, :]
    lone_source = lexicon.counts(np.arange(len(lexicon.chinese_totals)), NOTHING)[source]
    lone_target = lexicon.counts(NOTHING, np.arange(len(lexicon.english_totals)))[target]

    def weight(probabilities: NDArray, axis: int, unlinked: NDArray, words: NDArray) -> NDArray:
        partners = linked.sum(axis)
        mean = np.where(partners, (probabilities * linked).sum(axis) / np.maximum(partners, 1), unlinked)
        return (np.log10(np.maximum(mean, _FLOOR)) * words).sum(axis=1).astype(np.float32)

    either = np.maximum(forward, backward)
    # A mark accounts for another mark, with which it is nearly always linked, but not for a word.
    accounted = np.where(marks[target][:, None, :] & (forward < _FREELY_DROPPED), 0, either).sum(axis=2)
    needed = np.clip(np.log10(_FREELY_DROPPED * source_totals / (lone_source + 0.1)), 0, 1)
    added = is_target & (lone_target < _FUNCTION_WORD * target_totals) & (either.sum(axis=1) < _ACCOUNTED_FOR)
    return {
        "lexical_english": weight(forward, 1, lone_target / lexicon.chinese_totals[NOTHING], is_target),
        "lexical_chinese": weight(backward, 2, lone_source / lexicon.english_totals[NOTHING], is_source),
        "dropped_words": (needed * (is_source & (accounted < _ACCOUNTED_FOR))).sum(axis=1),
        "added_words": np.minimum(added.sum(axis=1), 3),
    }


def _deletions(lexicon: Lexicon, chinese: Vocabulary) -> dict[str, NDArray]:
    """Rules with no English, for the particles and measure words that often have none."""
    lone = lexicon.counts(np.arange(len(chinese)), NOTHING)
    often = (lone >= _MIN_DELETION_SIGHTINGS) & (lone > _FUNCTION_WORD * lexicon.chinese_totals)
    words = np.array([at for at in np.flatnonzero(often).tolist() if _may_vanish(chinese.words[at])], np.uint32)
    nothing = np.zeros((len(words), MAX_TARGET_SYMBOLS))
    return {
        "source": np.pad(words[:, None], [(0, 0), (0, MAX_SOURCE_SYMBOLS - 1)]),
        "target": nothing,
        "links": nothing,
        "dictionary": np.zeros(len(words)),
        "target_weight": np.full(len(words), lexicon.english_totals[NOTHING]),
        **dict.fromkeys(("sightings", "weight", "close"), lone[words]),
        **dict.fromkeys(("source_weight", "source_close"), lexicon.chinese_totals[words]),
    }


def _may_vanish(word: str) -> bool:
    return word == "," or (has_chinese(word) and not chinese_negations([word]))


def _link_opposites(source: NDArray, target: NDArray, links: NDArray, lexicon: Lexicon) -> NDArray:
    found = np.zeros(len(source), bool)
    for at in range(MAX_SOURCE_SYMBOLS):
        rule, english_at = (links >> at & 1).nonzero()
        found[rule[lexicon.are_opposites(source[rule, at], target[rule, english_at])]] = True
    return found


def _changed_negation(
    source: NDArray, target: NDArray, negates: NDArray, chinese: Vocabulary, english: Vocabulary
) -> NDArray:
    negates_chinese = np.array([chinese_negations([word]) > 0 for word in chinese.words])
    changed = np.zeros(len(source), bool)
    for rule in np.flatnonzero(negates_chinese[source].any(axis=1) | negates):
        left = [chinese.words[word] for word in source[rule].tolist() if word]
        right = [english.words[word] for word in target[rule].tolist() if word]
        # Counting is quick, but only the full check knows that 不好 may be "bad".
        changed[rule] = chinese_negations(left) != english_negations(right) and changed_negations(left, right) > 0
    return changed


def _are_safe(rules: Rules, chinese: Vocabulary, english: Vocabulary, marks: NDArray) -> NDArray:
    """A rule must keep a sentence's end, ask only if the Chinese does, and give a word for a word."""

    def has(side: NDArray, vocabulary: Vocabulary, words: str) -> NDArray:
        ids = [vocabulary.ids[word] for word in words.split() if word in vocabulary.ids]
        return np.asarray(np.isin(side, ids).any(axis=1))

    source, target = rules.source, rules.target
    ends, pauses = has(source, chinese, "。 ? !"), has(source, chinese, ", ; : …")
    asks, english_asks = has(source, chinese, "?"), has(target, english, "?")
    english_ends = has(target, english, ". ? !")
    keeps_end = np.where(pauses, english_ends | ~ends, english_ends == ends)
    keeps_mood = np.where(asks, english_asks, ~english_asks | (pauses & ~ends))
    chinese_word = np.array([at >= FIRST_WORD and has_chinese(word) for at, word in enumerate(chinese.words)])
    one_word = chinese_word[source[:, 0]] & (source[:, 1] == 0)
    one_mark = marks[target[:, 0]] & (target[:, 1] == 0)
    return keeps_end & keeps_mood & ~(one_word & one_mark)
