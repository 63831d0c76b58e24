"""The stages that every system needs: the text models, the grammar and the language models."""

from dataclasses import dataclass

from smt.train.align import align_corpus
from smt.train.encoded import encode_corpus
from smt.train.english_text import encode_english
from smt.train.extract import extract_rules
from smt.train.language_models import train_class_model, train_word_model
from smt.train.lexicon import count_links
from smt.train.pairs import prepare_pairs
from smt.train.recipe import Recipe
from smt.train.rule_scores import score_rules
from smt.train.text_stages import write_glosses, write_names, write_punctuation, write_vocabulary
from smt.train.workshop import Stage, Workshop


@dataclass(frozen=True)
class Base:
    names: Stage  # a folder for smt.text.prepare.Preparer, as the corpus was prepared with it
    prepared: Stage  # for smt.train.pairs.read_prepared; it also holds held-back.tsv
    encoded: Stage  # this and the next are for smt.train.encoded.Corpus
    alignment: Stage
    lexicon: Stage  # for smt.train.lexicon.Lexicon
    parts: dict[str, Stage]  # the pack's subfolders


def train_base(workshop: Workshop, recipe: Recipe) -> Base:
    stage, limits = workshop.stage, recipe.limits
    parallel, people, places = (
        [each.path for each in group] for group in (recipe.parallel, recipe.people, recipe.places)
    )
    glosses = stage("glosses", write_glosses, recipe.cedict)
    words = stage("vocabulary", write_vocabulary, glosses, parallel)
    names = stage("names", write_names, words, people, places, recipe.cedict)
    prepared = stage("prepare", prepare_pairs, names, glosses, recipe.parallel, recipe.terms)
    encoded = stage("encode", encode_corpus, prepared, recipe.parallel)
    alignment = stage("align", align_corpus, encoded)
    lexicon = stage("lexicon", count_links, encoded, alignment)
    rules = stage("extract", extract_rules, encoded, alignment, limits.rules)
    grammar = stage("grammar", score_rules, encoded, rules, lexicon)
    english = stage("english", encode_english, prepared, encoded, recipe.parallel, recipe.english)
    parts = {
        "grammar": grammar,
        "language_model": stage("language_model", train_word_model, encoded, english, limits.ngrams),
        "class_model": stage("class_model", train_class_model, encoded, english, limits.class_ngrams),
        "text": stage("punctuation", write_punctuation, names, prepared),
    }
    return Base(names, prepared, encoded, alignment, lexicon, parts)
