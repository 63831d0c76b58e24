"""Interpolated modified Kneser-Ney (Chen and Goodman 1998), counted on disk and pruned to a size.

A sentence's weight scales its n-grams' counts after discounting; with every weight 1, this is the usual model.
"""

from pathlib import Path

import duckdb
import numpy as np
from numpy.typing import NDArray

from smt.pack.language_model import Ngrams
from smt.pack.vocabulary import BEGIN
from smt.train.workshop import database, progress

_USUAL_DISCOUNTS = (0.5, 1.0, 1.5)  # for text too small to estimate its own


def estimate(sentences: Path, word_map: NDArray, order: int, limit: int, folder: Path) -> list[Ngrams]:
    """`sentences` is as smt.train.english_text writes it; `word_map` takes its ids to the model's."""
    with database(folder) as counts:
        _load(counts, sentences, word_map)
        for n in progress(range(order, 0, -1), "orders counted"):
            _count(counts, n, order)
        _interpolate_unigrams(counts, int(word_map.max()) + 1)
        for n in progress(range(2, order + 1), "orders smoothed"):
            _interpolate(counts, n)
        _prune(counts, order, limit)
        return [_read(counts, n, order) for n in range(1, order + 1)]


def _columns(first: int, last: int, renumber: bool = False) -> str:
    return ", ".join(f"w{i} AS w{i - first + 1}" if renumber else f"w{i}" for i in range(first, last + 1))


def _is_suffix(short: str, long: str, n: int) -> str:
    return " AND ".join(f"{short}.w{i} = {long}.w{i + 1}" for i in range(1, n))


def _load(counts: duckdb.DuckDBPyConnection, sentences: Path, word_map: NDArray) -> None:
    """A sentence counts once however often it is repeated, as discounting assumes."""
    counts.register("word_map", {"word": np.arange(len(word_map)), "mapped": word_map})
    counts.execute(
        """CREATE TABLE sentences AS
        WITH distinct_sentences AS (
            SELECT string_split(ids, ' ')::INT[] AS ids, max(weight) AS weight
            FROM read_csv(?, delim = '\t', header = false, columns = {weight: FLOAT, ids: VARCHAR}) GROUP BY 1
        )
        SELECT list_select((SELECT list(mapped::INT ORDER BY word) FROM word_map), [id + 1 FOR id IN ids]) AS words,
               weight
        FROM distinct_sentences""",
        [str(sentences)],
    )


def _count(counts: duckdb.DuckDBPyConnection, n: int, order: int) -> None:
    """Below the top order, an n-gram's count is that of the different words before it, unless it begins a sentence."""
    ends = f"unnest(range({n}, len(words) + 1))" if n == order else str(n)
    words = ", ".join(f"words[last - {n - i}] AS w{i}" for i in range(1, n + 1))
    query = f"""SELECT {words}, count(*)::INT AS count, avg(weight)::FLOAT AS weight, sum(weight)::FLOAT AS mass
        FROM (SELECT words, weight, {ends} AS last FROM sentences WHERE len(words) >= {n} AND {n} > 1) GROUP BY ALL"""
    if n < order:
        query += f""" UNION ALL SELECT {_columns(2, n + 1, renumber=True)}, count(*)::INT, avg(weight)::FLOAT,
            sum(mass)::FLOAT FROM counts{n + 1} GROUP BY ALL"""
    counts.execute(f"CREATE TABLE counts{n} AS {query}")


def _discount(counts: duckdb.DuckDBPyConnection, n: int) -> str:
    seen = dict(counts.execute(f"SELECT count, count(*) FROM counts{n} WHERE count <= 4 GROUP BY 1").fetchall())
    discounts: tuple[float, ...] = _USUAL_DISCOUNTS
    if len(seen) == 4:
        y = seen[1] / (seen[1] + 2 * seen[2])
        estimated = tuple(k - (k + 1) * y * seen[k + 1] / seen[k] for k in (1, 2, 3))
        discounts = estimated if min(estimated) > 0 else discounts
    return "(CASE count WHEN 1 THEN {:e} WHEN 2 THEN {:e} ELSE {:e} END)".format(*discounts)


def _interpolate_unigrams(counts: duckdb.DuckDBPyConnection, size: int) -> None:
    discount = _discount(counts, 1)
    counts.execute(
        f"""CREATE TABLE model1 AS
        WITH context AS (SELECT sum(count * weight) AS total, sum({discount} * weight) AS spare FROM counts1)
        SELECT w1, CASE w1 WHEN {BEGIN} THEN 1
                   ELSE (coalesce((count - {discount}) * weight, 0) + spare / {size - 1}) / total END AS probability
        FROM (SELECT range::INT AS w1 FROM range({size})) LEFT JOIN counts1 USING (w1), context"""
    )


def _interpolate(counts: duckdb.DuckDBPyConnection, n: int) -> None:
    """An n-gram's worth is the likelihood that the model would lose by backing off instead (Seymore and Rosenfeld)."""
    discount, context = _discount(counts, n), _columns(1, n - 1)
    counts.execute(
        f"""CREATE TABLE model{n} AS
        WITH context AS (
            SELECT {context}, sum(count * weight) AS total, sum({discount} * weight) AS spare
            FROM counts{n} GROUP BY ALL
        ), own AS (
            SELECT *, (count - {discount}) * weight / total AS share FROM counts{n} JOIN context USING ({context})
        )
        SELECT {", ".join(f"own.w{i}" for i in range(1, n + 1))}, shorter.probability AS lower,
               share + spare / total * shorter.probability AS probability,
               (mass * (1 - {discount} / count) * ln(1 + share * total / spare / shorter.probability))::FLOAT AS worth
        FROM own JOIN model{n - 1} AS shorter ON {_is_suffix("shorter", "own", n)};
        DROP TABLE counts{n}"""
    )


def _prune(counts: duckdb.DuckDBPyConnection, order: int, limit: int) -> None:
    """Keeps about `limit` n-grams, together with the prefixes and suffixes that they need."""
    worths = " UNION ALL ".join(f"SELECT worth FROM model{n}" for n in range(2, order + 1))
    bands = counts.execute(
        f"""SELECT max(band) FROM (
            SELECT band, sum(size) OVER (ORDER BY band DESC) AS kept
            FROM (SELECT floor(100 * ln(worth)) AS band, count(*) AS size FROM ({worths}) GROUP BY 1)
        ) WHERE kept > {limit}"""
    ).fetchall()
    least = 0.0 if bands[0][0] is None else float(np.exp((bands[0][0] + 1) / 100))
    for n in range(order, 1, -1):
        needed = "false"
        if n < order:
            parts = f"SELECT {_columns(1, n)} FROM kept{n + 1} UNION SELECT {_columns(2, n + 1)} FROM kept{n + 1}"
            needed = f"({_columns(1, n)}) IN ({parts})"
        counts.execute(f"CREATE TABLE kept{n} AS FROM model{n} WHERE worth >= {least:e} OR {needed}")
    counts.execute("CREATE VIEW kept1 AS FROM model1")


def _read(counts: duckdb.DuckDBPyConnection, n: int, order: int) -> Ngrams:
    """Back-off weights are worked out from what was kept, so that every context still sums to one."""
    words = _columns(1, n)
    query = f"SELECT {words}, probability, 'nan'::DOUBLE AS backoff FROM kept{n}"
    if n < order:
        query = f"""SELECT {words}, probability, coalesce(backoff, 'nan'::DOUBLE) AS backoff FROM kept{n} LEFT JOIN (
            SELECT {words}, greatest(1 - sum(probability), 1e-9) / greatest(1 - sum(lower), 1e-9) AS backoff
            FROM kept{n + 1} GROUP BY ALL) USING ({words})"""
    found = counts.execute(f"{query} ORDER BY {words}" if n == 1 else query).fetchnumpy()
    return Ngrams(
        np.stack([found[f"w{i}"] for i in range(1, n + 1)], axis=1).astype(np.uint32),
        np.log10(found["probability"], dtype=np.float32),
        np.log10(found["backoff"], dtype=np.float32),
    )
