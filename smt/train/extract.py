"""Extracts the corpus's rules, counts them on disk, and keeps those likeliest to be of use."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from smt.pack.grammar import MAX_RULE_SPAN
from smt.search import _kernel
from smt.train.encoded import Corpus
from smt.train.pairs import DICTIONARY
from smt.train.workshop import database, progress

_CHUNK = 10_000
_MAX_TRANSLATIONS = 20

# A rule seen once is kept in the running only if it is short enough to be met again.
_COUNT = """
CREATE TABLE counted AS
SELECT source, target, min(words) AS words, min(gaps) AS gaps, avg(splits)::FLOAT AS splits,
       count(*)::INT AS sightings, sum(weight)::FLOAT AS weight, count_if(weight >= 1)::INT AS close,
       max(dictionary) AS dictionary
FROM seen GROUP BY source, target
HAVING count(*) > 1 OR max(dictionary) OR (min(gaps) = 0 AND min(words) <= 3);

CREATE TABLE sources AS
SELECT source, sum(weight)::FLOAT AS source_weight, count_if(weight >= 1)::INT AS source_close
FROM seen SEMI JOIN counted USING (source) GROUP BY source;
"""
# A rule's worth is about how often it will be right in new text, less what smaller rules would do as well.
_CHOOSE = """
CREATE TABLE chosen AS
WITH ranked AS (
    SELECT *, weight / source_weight AS share, words = 1 AND gaps = 0 AS one_word,
           row_number() OVER (PARTITION BY source ORDER BY weight + dictionary::INT DESC, target) AS place
    FROM counted JOIN sources USING (source)
)
SELECT * FROM ranked
WHERE place <= $translations AND (place = 1 OR share > 0.003)
ORDER BY (one_word AND place = 1) OR (dictionary AND share > 0.03) DESC,
         weight * (1 - 0.8 / sightings) * pow(share, 0.4) * (1 - 0.6 * splits) * pow(0.55, gaps)
             * CASE WHEN one_word THEN 8 WHEN words + gaps = 2 THEN 2 ELSE 1 END DESC,
         source, target
LIMIT $rules
"""
_READ = """
WITH targets AS (
    SELECT target >> 1 AS english, sum(weight)::FLOAT AS target_weight
    FROM seen WHERE target >> 1 IN (SELECT target >> 1 FROM chosen) GROUP BY english
)
SELECT xor(source, target) AS key, sightings, weight, close, dictionary, source_weight, source_close, target_weight
FROM chosen JOIN targets ON target >> 1 = english ORDER BY place, key
"""


def extract_rules(folder: Path, encoded: Path, alignment: Path, limit: int) -> None:
    """Writes rules.npz: both sides and the links of each rule, with its counts. Commoner translations come first."""
    corpus = Corpus(encoded, alignment)
    with database(folder) as counts:
        counts.execute(
            "CREATE TABLE seen (source UBIGINT, target UBIGINT, words UTINYINT, gaps UTINYINT, splits UTINYINT,"
            " weight FLOAT, dictionary BOOLEAN)"
        )
        for chunk, pairs in _chunks(corpus):
            columns = pairs.hash_rules(MAX_RULE_SPAN)
            origins = columns.pop("pair") + chunk.start
            columns |= {"weight": corpus.weights[origins], "dictionary": corpus.origins[origins] == DICTIONARY}
            counts.register("chunk", columns)
            counts.execute("INSERT INTO seen BY NAME FROM chunk")
        counts.execute(_COUNT)
        counts.execute(_CHOOSE, {"translations": _MAX_TRANSLATIONS, "rules": limit})
        chosen: dict[str, Any] = counts.execute(_READ).fetchnumpy()
    collector = _kernel.RuleCollector(np.asarray(chosen.pop("key")))
    for _, pairs in _chunks(corpus):
        collector.add(pairs, MAX_RULE_SPAN)
    source, target, links = collector.rules()
    np.savez(folder / "rules.npz", source=source, target=target, links=links, **chosen)


def _chunks(corpus: Corpus) -> Iterator[tuple[range, "_kernel.AlignedPairs"]]:
    for chunk in progress(list(corpus.chunks(_CHUNK)), "batches"):
        offsets = (each[chunk.start : chunk.stop + 1] for each in (corpus.source_offsets, corpus.target_offsets))
        yield chunk, _kernel.AlignedPairs(corpus.source, corpus.target, corpus.links, *offsets)
